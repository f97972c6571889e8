"""A page as the arrays that the model takes, the same for training and for every runtime."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from bros_cli.codec import candidates
from bros_cli.codec.config import ModelConfig
from bros_cli.codec.features import run_edges, word_features
from bros_cli.codec.tokens import Windows, WordSplitter, cut_windows
from bros_cli.document import Document, Entity
from bros_cli.document.geometry import Bools, Floats, Ints, median, union_by_group
from bros_cli.document.order import Layout

# Text of 10 points on A4 is this share of the page, which gives both units one scale.
_TEXT_HEIGHT = 0.0125
# An entity's vector is pooled from this many of its words, spread from the first to the last.
_MEMBERS = np.linspace(0, 1, 8)


@dataclass(frozen=True, slots=True)
class PageInput:
    """Rows are words, in the order in which the model reads them."""

    words: Ints  # indices into the document's words
    ids: Ints  # every word's pieces, one after another
    pieces: Ints  # how many each word has
    windows: Windows
    corners: Floats  # [words + 2, 4 or 8]; the last two rows are the start and end tokens'
    features: Floats  # [words + 2, FEATURES]
    boxes: Floats  # [words, 4], in text heights
    candidates: Ints  # [words, k] possible predecessors


class LinkInput(NamedTuple):
    """Rows are entities."""

    members: Ints  # [entities, 8] rows of the page's words
    labels: Ints  # indices into the schema's labels
    entity_boxes: Floats
    parents: Ints  # [entities, k] possible parents
    allowed: Bools  # [entities, k, link labels]


class Codec:
    def __init__(self, config: ModelConfig, tokenizer: Tokenizer) -> None:
        self.config = config
        self.tokenizer = tokenizer
        self._splitter = WordSplitter(tokenizer, config.special_tokens)
        schema = config.schema
        self._label_index = {label.name: index for index, label in enumerate(schema.labels)}
        self._may_link = np.array(
            [
                schema.may_link(link, parent, child)
                for child, parent, link in product(schema.labels, schema.labels, schema.links)
            ],
            dtype=bool,
        ).reshape(len(schema.labels), len(schema.labels), len(schema.links))

    def __reduce__(self) -> tuple[type[Codec], tuple[ModelConfig, Tokenizer]]:
        return Codec, (self.config, self.tokenizer)

    def encode_page(self, document: Document, layout: Layout) -> PageInput:
        config = self.config
        texts = [document.words[index].text for index in layout.words.tolist()]
        on_page = layout.boxes
        text_height = max(median(on_page[:, 3] - on_page[:, 1]), layout.size[1] * 1e-5)
        boxes = ((on_page - np.tile(on_page[:, :2].min(axis=0), 2)) / text_height).astype("f4")
        opens, closes = run_edges(layout.phrase)
        phrase_boxes = union_by_group(boxes, np.flatnonzero(opens))[layout.phrase]
        page_boxes = (on_page / np.tile(layout.size, 2)).clip(0, 1)
        features = word_features(layout, texts, page_boxes, boxes, phrase_boxes)
        if config.encoder.plain:
            corners = (layout.quads / layout.size).reshape(-1, 8)
        else:
            corners = boxes * _TEXT_HEIGHT

        order = np.arange(len(texts)) if config.sort_words else np.argsort(layout.words)
        split = [self._splitter.pieces(texts[row]) for row in order.tolist()]
        ids = np.array([piece for word in split for piece in word])
        pieces = np.array([len(word) for word in split])
        plain = config.heads == "plain"
        return PageInput(
            words=layout.words[order],
            ids=ids,
            pieces=pieces,
            windows=cut_windows(
                ids, pieces, config.special_tokens, config.encoder.max_tokens, plain
            ),
            corners=_with_special_rows(corners[order]),
            features=_with_special_rows(features[order]),
            boxes=boxes[order],
            candidates=candidates.everything(len(order))
            if plain
            else candidates.predecessors(
                boxes[order], phrase_boxes[order], opens[order], closes[order]
            ),
        )

    def encode_links(self, page: PageInput, entities: Sequence[Entity]) -> LinkInput:
        """For one or more entities whose words are rows of `page`."""
        lengths = np.array([len(entity.words) for entity in entities])
        starts = np.cumsum(lengths) - lengths
        rows = np.array([row for entity in entities for row in entity.words])
        labels = np.array([self._label_index[entity.label] for entity in entities])
        boxes = union_by_group(page.boxes[rows], starts)
        if self.config.heads == "plain":
            parents = candidates.everything(len(entities))
        else:
            parents = candidates.parents(boxes, labels, self._may_link.sum(axis=2) > 0)
        others = parents != np.arange(len(entities))[:, None]
        spread = ((lengths[:, None] - 1) * _MEMBERS).round().astype(np.int64)
        return LinkInput(
            members=rows[starts[:, None] + spread],
            labels=labels,
            entity_boxes=boxes,
            parents=parents,
            allowed=self._may_link[labels[:, None], labels[parents]] & others[:, :, None],
        )


def entities_on(page: PageInput, document: Document, config: ModelConfig) -> dict[int, Entity]:
    """The document's entities that the model knows, by index, with rows of `page` as words."""
    row_of = {word: row for row, word in enumerate(page.words.tolist())}
    found = {
        index: Entity(entity.label, tuple(row_of[word] for word in entity.words if word in row_of))
        for index, entity in enumerate(document.entities)
        if entity.label in config.schema.by_name
    }
    on_page = [(index, entity) for index, entity in found.items() if entity.words]
    # The order in which entities were annotated must not reach the model.
    return dict(sorted(on_page, key=lambda item: item[1].words))


def _with_special_rows(rows: Floats) -> Floats:
    edges = np.repeat([[0.0], [1.0]], rows.shape[1], axis=1)
    return np.concatenate([rows, edges]).astype(np.float32)
