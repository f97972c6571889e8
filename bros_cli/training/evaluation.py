"""Scores a model on labelled documents in several word orders, or against a table of values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from bros_cli.codec.schema import Schema
from bros_cli.datasets.labelling.comparing import ITEMS, Extracted, Found, compare
from bros_cli.datasets.labelling.table import ValueTable
from bros_cli.document import Document
from bros_cli.errors import InputError
from bros_cli.extraction.extractor import Extractor
from bros_cli.extraction.results import Result
from bros_cli.training.orders import reorder
from bros_cli.training.scores import Scores, summarise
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


def evaluate_values(results: Iterable[Result], schema: Schema, table: ValueTable) -> dict[str, Any]:
    """Scores of `values` and of whole `items`, the `misses`, and `warnings` of any left out."""
    comparison = compare(table, (_extracted(result, schema) for result in results))
    if not (comparison.fields or comparison.items.wanted):
        raise InputError(f"{table.name}: nothing to score; {'; '.join(comparison.warnings)}")
    fields = {label: Counter(asdict(tally)) for label, tally in comparison.fields.items()}
    return {
        "values": summarise(fields),
        "items": summarise({ITEMS: Counter(asdict(comparison.items))}),
        "misses": [miss._asdict() for miss in comparison.misses],
        "warnings": comparison.warnings,
    }


def _extracted(result: Result, schema: Schema) -> Extracted:
    return Extracted(
        result.source,
        {
            name: [Found(one.value, one.text) for one in result.all_of(name)]
            for name in result.fields
        },
        [{name: Found(one.value, one.text) for name, one in item.items()} for item in result.items],
        {label.name: label.type for label in schema.labels},
    )
