"""A part of a document as a document of its own."""

from collections.abc import Iterable
from dataclasses import replace

from bros_cli.document.types import Document, Page


def part_of(document: Document, pages: list[Page], words: Iterable[int]) -> Document:
    """With only these pages and words. An entity that reaches beyond them is cut."""
    word_at = {old: new for new, old in enumerate(words)}
    entities = {
        index: entity._replace(words=kept)
        for index, entity in enumerate(document.entities)
        if (kept := tuple(word_at[word] for word in entity.words if word in word_at))
    }
    entity_at = {old: new for new, old in enumerate(entities)}
    return replace(
        document,
        pages=pages,
        words=[document.words[word] for word in word_at],
        entities=list(entities.values()),
        links=[
            link._replace(parent=entity_at[link.parent], child=entity_at[link.child])
            for link in document.links
            if link.parent in entity_at and link.child in entity_at
        ],
    )
