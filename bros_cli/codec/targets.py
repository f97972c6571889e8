"""A page's gold entities and links as what the heads should say."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bros_cli.codec.columns import class_names, spans
from bros_cli.codec.config import ModelConfig
from bros_cli.codec.pages import LinkInput, PageInput
from bros_cli.codec.schema import Schema
from bros_cli.document import Document, Entity
from bros_cli.document.geometry import Bools, Ints

UNKNOWN = -100
_AROUND_FIGURE = re.compile(r"^\D+|\D+$")


class WordTargets(NamedTuple):
    classes: Bools  # [words, class columns]: those that may be right
    previous: Ints  # [words, layers]: 0 for none, 1 + the candidate's place, or UNKNOWN


def word_targets(
    page: PageInput, entities: list[Entity], document: Document, config: ModelConfig
) -> WordTargets:
    """`entities` have rows of `page` as words."""
    layers, columns = config.schema.layers, spans(class_names(config))
    bio = config.decoder == "bio"
    classes = np.zeros((len(page.words), columns[-1].stop), dtype=bool)
    previous = np.full((len(page.words), len(layers)), UNKNOWN)
    for number, (labels, span) in enumerate(zip(layers, columns, strict=True)):
        # A word in no entity may still have any label that nobody looked for.
        open_labels = np.repeat([not document.annotates(label) for label in labels], 1 + bio)
        own = [entity for entity in entities if entity.label in labels]
        tags, leaders = _tags_and_leaders(len(page.words), own, labels, config)
        inside = leaders != UNKNOWN
        classes[~inside, span] = np.concatenate([[True], open_labels])
        classes[inside, span.start + tags[inside]] = True
        unsure = np.full(len(page.words), open_labels.any())
        for label, rows in _printed_again(page, own, document, config.schema):
            rows = rows[~inside[rows]]
            classes[rows, span.start + 1 + labels.index(label) * (1 + bio)] = unsure[rows] = True
        if bio:
            continue
        matches = page.candidates == leaders[:, None]
        previous[:, number] = np.where(matches.any(axis=1), matches.argmax(axis=1) + 1, UNKNOWN)
        previous[(leaders == -1) | (~inside & ~unsure), number] = 0
    return WordTargets(classes, previous)


def _printed_again(
    page: PageInput, entities: list[Entity], document: Document, schema: Schema
) -> Iterator[tuple[str, Ints]]:
    """Labels, with the rows that repeat their figure. Most corpora mark a total only once."""
    fields = [entity for entity in entities if schema.by_name[entity.label].role == "field"]
    if not fields:
        return
    texts = [document.words[word].text for word in page.words.tolist()]
    figures = np.array([_AROUND_FIGURE.sub("", text) for text in texts])
    for entity in fields:
        own = [figure for figure in figures[list(entity.words)] if figure]
        if len(own) == 1 and schema.by_name[entity.label].type in ("amount", "date"):
            yield entity.label, np.flatnonzero(figures == own[0])


def _tags_and_leaders(
    count: int, entities: list[Entity], labels: list[str], config: ModelConfig
) -> tuple[Ints, Ints]:
    """Each word's class, and the word before it in its entity: -1 if none, UNKNOWN outside."""
    tags, leaders = [0] * count, [UNKNOWN] * count
    for entity in entities:
        label = labels.index(entity.label)
        for leader, word in pairwise((-1, *entity.words)):
            leaders[word] = leader
            if config.decoder == "bio":
                tags[word] = 1 + 2 * label + (leader >= 0 and leader == word - 1)
            elif config.heads == "geometry" or leader < 0:  # the paper classifies first words only
                tags[word] = 1 + label
    return np.array(tags), np.array(leaders)


def link_targets(
    links: LinkInput, indices: Iterable[int], document: Document, schema: Schema
) -> Bools:
    """[entities, 1 + k, link labels], with "no parent" first; where none is set, it is unknown.

    `indices` says which of the document's entities each row of `links` is.
    """
    row_of = {index: row for row, index in enumerate(indices)}
    linked = np.zeros((len(row_of), 1 + links.parents.shape[1], len(schema.links)), dtype=bool)
    linked[:, 0] = [document.annotates(label) for label in schema.links]
    for link in document.links:
        if link.label in schema.links and link.child in row_of and link.parent in row_of:
            child, column = row_of[link.child], schema.links.index(link.label)
            linked[child, 0, column] = False
            is_parent = links.parents[child] == row_of[link.parent]
            linked[child, 1:, column] |= is_parent & links.allowed[child, :, column]
    return linked


def category_targets(document: Document, schema: Schema) -> Bools:
    """[category columns]: those that may be right."""
    given = {category.label: category.value for category in document.categories}
    right = [
        given.get(label, value) == value
        for label, values in schema.categories.items()
        for value in values
    ]
    return np.array(right, dtype=bool)


def telling_page(document: Document, pages: list[int]) -> int:
    """The page that a document's categories are read from: the one with most kinds of entity."""
    kinds = {(document.words[entity.words[0]].page, entity.label) for entity in document.entities}
    return max(pages, key=lambda number: sum(page == number for page, _ in kinds))
