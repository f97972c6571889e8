"""The one model that every command shares."""

from torch import Tensor, nn

from bros_cli.codec.config import Graph, ModelConfig
from bros_cli.model.encoder import Encoder
from bros_cli.model.heads import LinkHead, MaskedTokenHead, WordHeads


class Bros(nn.Module):
    """An encoder with heads for the schema's labels or, if it has none, for masked tokens."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config.encoder)
        self.words = WordHeads(config) if config.schema.labels else None
        self.links = LinkHead(config) if config.schema.links else None
        self.masked = None if config.schema.labels else MaskedTokenHead(config.encoder)

    def graphs(self) -> dict[Graph, nn.Module]:
        """The parts that extraction runs, with decoding between them."""
        parts: dict[Graph, nn.Module | None] = {
            "encoder": self.encoder,
            "words": self.words,
            "links": self.links,
        }
        return {name: part for name, part in parts.items() if part is not None}

    def adopt(self, other: Bros) -> None:
        """Takes over every weight that fits. Rows that stand for labels are matched by name."""
        theirs, their_rows, own_rows = other.state_dict(), other._row_names(), self._row_names()
        for name, tensor in self.state_dict().items():
            if name not in theirs or theirs[name].shape[1:] != tensor.shape[1:]:
                continue
            layer = name.rpartition(".")[0]
            if layer in own_rows:
                _copy_named_rows(theirs[name], their_rows[layer], tensor, own_rows[layer])
            elif theirs[name].shape == tensor.shape:
                tensor.copy_(theirs[name])

    def _row_names(self) -> dict[str, list[str]]:
        return {
            f"{prefix}.{layer}": names
            for prefix, head in (("words", self.words), ("links", self.links))
            if head is not None
            for layer, names in head.row_names.items()
        }


def _copy_named_rows(source: Tensor, known: list[str], target: Tensor, wanted: list[str]) -> None:
    for row, name in enumerate(wanted):
        if name in known:
            target[row] = source[known.index(name)]
