"""Heads over a page's word vectors: classes, predecessors, links and masked tokens."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bros_cli.codec.columns import category_names, class_names, layer_names
from bros_cli.codec.config import EncoderConfig, ModelConfig
from bros_cli.model.encoder import MASKED_SCORE

_WIDTH = 96
_MEASURES = 12

RowNames = dict[str, list[str]]
"""For each layer whose rows stand for labels, what they stand for."""


def _rows_of(tensor: Tensor, indices: Tensor) -> Tensor:
    # Unlike indexing, this sums its gradient in a fixed order, which exact resume needs.
    return functional.embedding(indices, tensor)


def pair_geometry(boxes: Tensor, candidates: Tensor) -> Tensor:
    """[n, k, 2 * _MEASURES]: how each candidate lies to its box, and where it is in the order."""
    own, other = boxes[:, None], boxes[candidates]
    alike = own - other
    facing = own - torch.cat([other[..., 2:], other[..., :2]], dim=-1)
    centres = (alike[..., :2] + alike[..., 2:]) / 2
    step = torch.arange(boxes.shape[0], device=boxes.device)[:, None] - candidates - 1
    rank = torch.arange(candidates.shape[1], device=boxes.device).expand_as(step)
    order = torch.stack([step, rank], dim=-1).to(boxes.dtype)
    measures = torch.cat([alike, facing, centres, order], dim=-1)
    return torch.cat([measures.asinh() / 2, (2 * measures).tanh()], dim=-1)


class PairScorer(nn.Module):
    """Scores "none", then each candidate: a dot product, plus a network over the geometry."""

    def __init__(self, size: int, outputs: int, with_geometry: bool) -> None:
        super().__init__()
        self.own = nn.Linear(size, 2 * _WIDTH)
        self.other = nn.Linear(size, 2 * _WIDTH)
        self.none = nn.Linear(size, outputs)
        self.product = nn.Linear(_WIDTH if with_geometry else 2 * _WIDTH, outputs)
        self.geometry = nn.Linear(2 * _MEASURES, _WIDTH) if with_geometry else None
        if with_geometry:
            self.hidden = nn.Linear(_WIDTH, _WIDTH)
            self.verdict = nn.Linear(_WIDTH, outputs)

    def forward(self, vectors: Tensor, boxes: Tensor, candidates: Tensor) -> Tensor:
        """[n, size], [n, 4] and [n, k] to [n, 1 + k, outputs]. None is its own candidate."""
        own, other = self.own(vectors)[:, None], _rows_of(self.other(vectors), candidates)
        if self.geometry is None:
            scores = self.product(own * other)
        else:
            (own, own_term), (other, other_term) = own.chunk(2, -1), other.chunk(2, -1)
            mixed = own_term + other_term + self.geometry(pair_geometry(boxes, candidates))
            hidden = functional.gelu(self.hidden(functional.gelu(mixed)))
            scores = self.product(own * other) + self.verdict(hidden)
        itself = candidates == torch.arange(boxes.shape[0], device=boxes.device)[:, None]
        scores = scores.masked_fill(itself[..., None], MASKED_SCORE)
        return torch.cat([self.none(vectors)[:, None], scores], dim=1)

    @staticmethod
    def row_names(prefix: str, names: list[str]) -> RowNames:
        return {f"{prefix}.{layer}": names for layer in ("none", "product", "verdict")}


class WordHeads(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        size, schema = config.encoder.hidden_size, config.schema
        columns = [name for group in class_names(config) + category_names(schema) for name in group]
        self.dropout = nn.Dropout(config.encoder.dropout)
        self.classes = nn.Linear(size, len(columns))
        self.previous = None
        if config.decoder == "spade":
            self.previous = PairScorer(size, len(schema.layers), config.heads == "geometry")
        self.row_names = {"classes": columns} | PairScorer.row_names(
            "previous", layer_names(schema)
        )

    def forward(self, vectors: Tensor, boxes: Tensor, candidates: Tensor) -> tuple[Tensor, Tensor]:
        """[words, class and category columns], and predecessors as [words, 1 + k, layers].

        A page's categories are the mean of its words' scores. BIO has no predecessors.
        """
        vectors = self.dropout(vectors)
        if self.previous is None:
            return self.classes(vectors), vectors[:, :1, None] * 0
        return self.classes(vectors), self.previous(vectors, boxes, candidates)


class LinkHead(nn.Module):
    """Links whole entities or, as in the paper, their first words alone."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        size, schema = config.encoder.hidden_size, config.schema
        self.whole_entities = config.heads == "geometry"
        self.dropout = nn.Dropout(config.encoder.dropout)
        if self.whole_entities:
            self.label = nn.Embedding(len(schema.labels), 32)
            size = 2 * size + 32
        self.parents = PairScorer(size, len(schema.links), self.whole_entities)
        self.row_names = {"label": list(schema.by_name)}
        self.row_names |= PairScorer.row_names("parents", list(schema.links))

    def forward(
        self,
        vectors: Tensor,
        members: Tensor,
        labels: Tensor,
        entity_boxes: Tensor,
        parents: Tensor,
    ) -> Tensor:
        """[entities, 1 + k, link labels], with "no parent" first."""
        words = _rows_of(vectors, members)
        entities = self.dropout(words[:, 0])
        if self.whole_entities:
            mean = self.dropout(words.mean(dim=1))
            entities = torch.cat([entities, mean, self.label(labels)], dim=-1)
        scores: Tensor = self.parents(entities, entity_boxes, parents)
        return scores


class MaskedTokenHead(nn.Module):
    """BERT's head, which shares the encoder's token table."""

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.dense = nn.Linear(config.hidden_size, config.hidden_size)
        self.norm = nn.LayerNorm(config.hidden_size, config.norm_eps)
        self.bias = nn.Parameter(torch.zeros(config.vocab_size))

    def forward(self, vectors: Tensor, tokens: Tensor) -> Tensor:
        return functional.linear(self.norm(functional.gelu(self.dense(vectors))), tokens, self.bias)
