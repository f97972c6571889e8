"""Scores a model on labelled documents, with their words in each of several orders."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from bros_cli.document import Document
from bros_cli.errors import InputError
from bros_cli.extraction.extractor import Extractor
from bros_cli.training.orders import reorder
from bros_cli.training.scores import Scores
from bros_cli.training.settings import Order


def evaluate(
    extractor: Extractor, documents: Iterable[Document], orders: Sequence[Order], seed: int = 0
) -> dict[str, Any]:
    """For each order, the four kinds of score. Every order is run, even if the model sorts."""
    scores = {order: Scores() for order in orders}
    rng = np.random.default_rng(seed)
    gold_labels: set[str] = set()
    for document in documents:
        gold_labels.update(entity.label for entity in document.entities)
        for order, tally in scores.items():
            gold = reorder(document, order, rng)
            prediction, links = extractor.predict_and_link(gold)
            tally.add(gold, prediction.document, links)
    if not gold_labels:
        raise InputError("the data has no entities to score; for unlabelled files give --values")
    if gold_labels.isdisjoint(extractor.schema.by_name):
        raise InputError(
            f"the data's labels ({', '.join(sorted(gold_labels))}) are not the model's "
            f"({', '.join(extractor.schema.by_name)}); is --model the right one?"
        )
    return {order: tally.summary() for order, tally in scores.items()}
