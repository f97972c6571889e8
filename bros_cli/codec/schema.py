"""What a model finds: its labels, their value types and how they group."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bros_cli.document import Document, Entity, ValueType
from bros_cli.document.types import KEY, PAIR, ROW, VALUE

Role = Literal["field", "repeating", "cell", "pair"]
"""One value for each document; a list of them; a cell of an item; a key or its value."""


@dataclass(frozen=True)
class Label:
    name: str
    type: ValueType = "text"
    role: Role = "field"


@dataclass(frozen=True)
class Schema:
    labels: tuple[Label, ...] = ()
    links: tuple[str, ...] = ()
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, Label]:
        return {label.name: label for label in self.labels}

    @cached_property
    def layers(self) -> list[list[str]]:
        """Label names, grouped so that a word has at most one from each group."""
        fields = [label.name for label in self.labels if label.role != "pair"]
        pairs = [label.name for label in self.labels if label.role == "pair"]
        return [layer for layer in (fields, pairs) if layer]

    def may_link(self, link: str, parent: Label, child: Label) -> bool:
        if link == ROW:
            return parent.role == child.role == "cell"
        if link == PAIR and parent.role == child.role == "pair":
            return (parent.name, child.name) == (KEY, VALUE)
        return link != PAIR or KEY not in self.by_name


@dataclass(frozen=True)
class Prediction:
    """A document with what a model found on it, each with a confidence."""

    document: Document
    runners_up: list[Entity] = field(default_factory=list)
    """Less likely readings of fields and cells, for types and arithmetic to choose among."""
