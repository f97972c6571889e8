"""The document type, its JSON, its geometry and its reading order."""

from bros_cli.document.types import (
    Category,
    Document,
    Entity,
    Link,
    Notice,
    Page,
    Quad,
    ValueType,
    Word,
    rectangle,
)

__all__ = [
    "Category",
    "Document",
    "Entity",
    "Link",
    "Notice",
    "Page",
    "Quad",
    "ValueType",
    "Word",
    "rectangle",
]
