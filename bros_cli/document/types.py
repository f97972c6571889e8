"""The normalized box format that every stage reads."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Quad = tuple[float, ...]
"""x and y of the top-left, top-right, bottom-right and bottom-left corner, in page fractions."""

DateOrder = Literal["dmy", "mdy", "ymd"]
ValueType = Literal["text", "identifier", "amount", "number", "date", "iban"]

# Labels with a fixed meaning: `row` links join an item's cells, and `pair` links go from a
# `key` to its `value`. Keys and values are a layer of their own, so they may overlap fields.
ROW = "row"
PAIR = "pair"
KEY = "key"
VALUE = "value"


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    return (left, top, right, top, right, bottom, left, bottom)


class Page(NamedTuple):
    number: int
    width: float
    height: float
    angle: float = 0.0
    engine: str = "text"


class Word(NamedTuple):
    text: str
    page: int
    quad: Quad
    confidence: float = 1.0


class Entity(NamedTuple):
    label: str
    words: tuple[int, ...]
    confidence: float | None = None


class Link(NamedTuple):
    """From the entity at index `parent` to the one at index `child`."""

    label: str
    parent: int
    child: int
    confidence: float | None = None


class Category(NamedTuple):
    """Something said of the whole document, such as its `document_type`."""

    label: str
    value: str
    confidence: float | None = None


class Notice(NamedTuple):
    """A warning that travels with a document or a result."""

    code: str
    message: str
    field: str | None = None


@dataclass(slots=True)
class Document:
    source: str
    pages: list[Page]
    words: list[Word]
    entities: list[Entity] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    categories: list[Category] = field(default_factory=list)
    annotated: list[str] | None = None
    types: dict[str, ValueType] = field(default_factory=dict)
    warnings: list[Notice] = field(default_factory=list)

    def text_of(self, words: Iterable[int]) -> str:
        return " ".join(self.words[index].text for index in words)

    def annotates(self, label: str) -> bool:
        """Whether `label` was looked for, so that its absence means something."""
        return self.annotated is None or label in self.annotated
