"""What each column of the word heads' output means."""

from itertools import accumulate, pairwise

from bros_cli.codec.config import ModelConfig
from bros_cli.codec.schema import Schema


def class_names(config: ModelConfig) -> list[list[str]]:
    """For each layer: "no entity", then one column for each label, or its B and I tags."""
    tags = ("B", "I") if config.decoder == "bio" else ("in",)
    return [
        [f"outside {name}", *(f"{tag} {label}" for label in layer for tag in tags)]
        for name, layer in zip(layer_names(config.schema), config.schema.layers, strict=True)
    ]


def field_columns(config: ModelConfig) -> list[bool]:
    """Which of the first layer's columns stand for single-valued fields."""
    schema, tags = config.schema, 1 + (config.decoder == "bio")
    roles = (schema.by_name[label].role for label in schema.layers[0] for _ in range(tags))
    return [False, *(role == "field" for role in roles)]


def layer_names(schema: Schema) -> list[str]:
    return [
        "pairs" if schema.by_name[layer[0]].role == "pair" else "fields" for layer in schema.layers
    ]


def category_names(schema: Schema) -> list[list[str]]:
    return [[f"{name} {value}" for value in values] for name, values in schema.categories.items()]


def spans(groups: list[list[str]]) -> list[slice]:
    """Where each group stands when all are put side by side."""
    edges = accumulate((len(group) for group in groups), initial=0)
    return [slice(start, stop) for start, stop in pairwise(edges)]
