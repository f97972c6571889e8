"""The paper's word orders: as given, shuffled, by x then y, and by y then x."""

from dataclasses import replace

import numpy as np

from bros_cli.document import Document
from bros_cli.training.settings import Order


def reorder(document: Document, order: Order, rng: np.random.Generator) -> Document:
    """The same document with its words listed in another order."""
    if order == "given" or not document.words:
        return document
    page, x, y = np.array([(word.page, *word.quad[:2]) for word in document.words]).T
    if order == "shuffled":
        listed = rng.permutation(len(page))
    else:
        listed = np.lexsort((y, x, page) if order == "xy" else (x, y, page))
    moved_to = np.argsort(listed).tolist()
    return replace(
        document,
        words=[document.words[index] for index in listed.tolist()],
        entities=[
            entity._replace(words=tuple(moved_to[word] for word in entity.words))
            for entity in document.entities
        ],
    )
