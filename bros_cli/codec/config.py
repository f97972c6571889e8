"""A model folder's settings, and the names of its files."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from bros_cli.codec.schema import Label, Schema
from bros_cli.errors import MissingError

FORMAT = "bros.model/1"
BUNDLED = Path(__file__).parents[1] / "bundled"

CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"
TOKENIZER_FILE = "tokenizer.json"

Graph = Literal["encoder", "words", "links"]
GRAPH_FILES: dict[Graph, str] = {
    "encoder": "encoder.onnx",
    "words": "words.onnx",
    "links": "links.onnx",
}
ENCODER_DATA_FILE = "encoder.onnx.data"


class SpecialTokens(NamedTuple):
    pad: int
    start: int
    end: int
    unknown: int
    mask: int


@dataclass(frozen=True)
class EncoderConfig:
    vocab_size: int
    hidden_size: int
    layers: int
    heads: int
    intermediate_size: int
    max_tokens: int = 512
    norm_eps: float = 1e-12
    dropout: float = 0.1
    attention_dropout: float = 0.0
    relative: Literal["corners", "buckets", "none"] = "corners"
    """BROS's four-corner attention, LayoutLMv2's bucketed bias, or neither."""
    absolute: bool = False
    """LayoutLM's embeddings of the box's place on the page."""
    plain: bool = False
    """The released BROS: eight coordinates in page fractions, and no word features.

    Otherwise upright boxes are measured in text heights, and words carry features.
    """

    @property
    def coordinates(self) -> int:
        return 8 if self.plain else 4

    @property
    def frequencies(self) -> list[float]:
        """Radians for each hundredth of a coordinate."""
        if self.plain:
            width = self.hidden_size // 32
            return [10000 ** (-step / width) for step in range(0, width, 2)]
        return [2.5 / 2.6**step for step in range(6)]


@dataclass(frozen=True)
class ModelConfig:
    encoder: EncoderConfig
    special_tokens: SpecialTokens
    schema: Schema = field(default_factory=Schema)
    decoder: Literal["spade", "bio"] = "spade"
    heads: Literal["geometry", "plain"] = "geometry"
    sort_words: bool = True
    calibration: tuple[float, float] = (1.0, 0.0)
    """Slope and offset that turn the logit of an entity's score into that of its confidence."""
    cutoff: float = 0.22
    """The least confidence of a key, a value or a repeating field."""
    name: str = "model"
    started_from: str = ""
    trained_on: tuple[str, ...] = ()


def config_record(config: ModelConfig) -> dict[str, Any]:
    fields = orjson.loads(orjson.dumps(config, default=lambda tokens: tokens._asdict()))
    return {"format": FORMAT, **fields}


def read_config(folder: Path) -> ModelConfig:
    path = folder / CONFIG_FILE
    if not path.is_file():
        raise MissingError(f"no model in {folder}: it has no {CONFIG_FILE}")
    try:
        record = orjson.loads(path.read_bytes())
        if record.get("format") != FORMAT:
            raise ValueError(f"expected format {FORMAT!r}, found {record.get('format')!r}")
        schema = record["schema"]
        return ModelConfig(
            encoder=EncoderConfig(**record["encoder"]),
            special_tokens=SpecialTokens(**record["special_tokens"]),
            schema=Schema(
                labels=tuple(Label(**label) for label in schema["labels"]),
                links=tuple(schema["links"]),
                categories={name: tuple(values) for name, values in schema["categories"].items()},
            ),
            decoder=record["decoder"],
            heads=record["heads"],
            sort_words=record["sort_words"],
            calibration=tuple(record["calibration"]),
            cutoff=float(record.get("cutoff", ModelConfig.cutoff)),
            name=record["name"],
            started_from=record["started_from"],
            trained_on=tuple(record["trained_on"]),
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise MissingError(f"{path} is not a bros model's config: {error}") from None
