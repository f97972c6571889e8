"""Pages to batches. Windows are padded to one length; words and entities are just joined."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from bros_cli.codec.pages import Codec, PageInput, entities_on
from bros_cli.codec.targets import category_targets, link_targets, word_targets
from bros_cli.document import Document
from bros_cli.document.geometry import Ints
from bros_cli.document.order import Layout, layouts
from bros_cli.training.augment import disturb
from bros_cli.training.corpus import Corpus
from bros_cli.training.masking import choose_masks, corrupt
from bros_cli.training.orders import reorder
from bros_cli.training.settings import Recipe

Example = dict[str, np.ndarray]
Batch = dict[str, Tensor]

AREA, TOKEN = 1, 2
"""Why a token is hidden, in a batch's `hidden`; 0 if it is not."""

# Hiding a little text while fine-tuning makes the model use the layout and the context.
_HIDDEN_WORDS = _HIDDEN_TOKENS = 0.04
# Indices into a page's words or entities, which move when pages are joined.
_COUNTED_BY = {"words": "boxes", "candidates": "boxes", "members": "boxes", "parents": "labels"}
_PADDED_WITH_SELF = ("candidates", "parents")


@dataclass(frozen=True)
class Examples:
    corpus: Corpus
    codec: Codec
    recipe: Recipe

    def document(self, number: int) -> Document:
        """A label that the whole corpus lacks was not looked for, whatever a page says."""
        document = self.corpus.page(number)
        if document.annotated is None:
            document.annotated = self.corpus.census.names
        return document

    def batch(self, pages: Ints, seed: tuple[int, ...]) -> Batch:
        """A page's random changes depend on `seed` and the page, not on the rest of the batch."""
        rngs = (np.random.default_rng([*seed, number]) for number in pages.tolist())
        return _join(list(map(self._example, pages.tolist(), rngs, strict=True)))

    def _example(self, number: int, rng: np.random.Generator) -> Example:
        document = self.document(number)
        if self.recipe.shuffle_words:
            document = reorder(document, "shuffled", rng)
        (layout,) = layouts(document)
        if self.recipe.augment:
            layout = disturb(layout, rng)
        page = self.codec.encode_page(document, layout)
        if not self.codec.config.schema.labels:
            return self._with_masks(page, layout, rng)
        hidden = np.repeat(rng.random(len(page.pieces)) < _HIDDEN_WORDS, page.pieces)
        hidden |= rng.random(len(page.ids)) < _HIDDEN_TOKENS
        inputs = self._inputs(page, hidden & self.recipe.augment, rng)
        return inputs | self._targets(page, document)

    def _inputs(self, page: PageInput, hidden: np.ndarray, rng: np.random.Generator) -> Example:
        config, windows = self.codec.config, page.windows
        ids = corrupt(page.ids, hidden, config.special_tokens, config.encoder.vocab_size, rng)
        return {
            "ids": np.where(windows.places < 0, windows.ids, ids[windows.places]),
            "corners": page.corners[windows.words],
            "features": page.features[windows.words],
            "mask": np.ones(windows.ids.shape, dtype=bool),
        }

    def _with_masks(self, page: PageInput, layout: Layout, rng: np.random.Generator) -> Example:
        rows = np.argsort(layout.words)[np.searchsorted(np.sort(layout.words), page.words)]
        as_read = replace(layout, quads=layout.quads[rows])
        masks = choose_masks(
            as_read, page.pieces, rng, self.recipe.objective, self.recipe.area_reach
        )
        hidden = np.repeat(AREA * masks.area + TOKEN * masks.token, page.pieces)
        places = page.windows.places
        return self._inputs(page, hidden > 0, rng) | {
            "hidden": np.where(places < 0, 0, hidden[places]),
            "answers": page.windows.ids,
        }

    def _targets(self, page: PageInput, document: Document) -> Example:
        config = self.codec.config
        entities = entities_on(page, document, config)
        example = {
            "words": page.windows.words.clip(max=len(page.words) - 1),  # the rest weigh nothing
            "weights": page.windows.weights,
            "boxes": page.boxes,
            "candidates": page.candidates,
            "page_words": np.array([len(page.words)]),
            "categories": category_targets(document, config.schema)[None],
            **word_targets(page, list(entities.values()), document, config)._asdict(),
        }
        if entities and config.schema.links:
            links = self.codec.encode_links(page, list(entities.values()))
            example |= links._asdict()
            example["linked"] = link_targets(links, entities, document, config.schema)
        return example


def _join(examples: list[Example]) -> Batch:
    batch = {}
    for name in {name for example in examples for name in example}:
        shapes = [example[name].shape for example in examples if name in example]
        first = next(example[name] for example in examples if name in example)
        rest = np.max(shapes, axis=0)[1:]
        joined = np.zeros((sum(shape[0] for shape in shapes), *rest), dtype=first.dtype)
        if name in _PADDED_WITH_SELF:
            joined[:] = np.arange(len(joined))[:, None]
        row = offset = 0
        for example in examples:
            if name in example:
                array = example[name]
                place = (slice(row, row + len(array)), *map(slice, array.shape[1:]))
                joined[place] = array + offset if offset else array
                row += len(array)
            offset += len(example.get(_COUNTED_BY.get(name, ""), ()))
        batch[name] = torch.from_numpy(joined)
    return batch
