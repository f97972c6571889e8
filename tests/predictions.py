"""Predictions written as text.

`[total .9|12.00]` is an entity with its confidence, and `[total? .2|12.00]` a runner-up.
The cells on a line are linked as a row, and a `key` to the `value` after it. `---` starts a page.
"""

import re
from itertools import pairwise

from bros_cli.codec.schema import Label, Prediction, Schema
from bros_cli.document import Document, Entity, Link, Page, Word, rectangle
from bros_cli.extraction.results import Result, ResultOptions
from bros_cli.extraction.results.building import build_result

SCHEMA = Schema(
    labels=(
        Label("invoice_number", "identifier"),
        *(Label(name, "date") for name in ("issue_date", "due_date")),
        *(Label(name) for name in ("seller_name", "seller_address", "buyer_name")),
        Label("iban", "iban"),
        *(Label(name, "amount") for name in ("subtotal", "tax", "total", "amount_due")),
        Label("description", "text", "cell"),
        Label("quantity", "number", "cell"),
        *(Label(name, "amount", "cell") for name in ("unit_price", "amount")),
        *(Label(name, "text", "pair") for name in ("key", "value")),
    ),
    links=("row", "pair"),
    categories={"document_type": ("invoice", "other")},
)
_PART = re.compile(r"\[(\w+)(\??) ?([\d.]*)\|([^]]*)\]|(\S+)")


def prediction(text: str, schema: Schema = SCHEMA) -> Prediction:
    document, runners_up = Document("invoice.pdf", [], []), []
    for number, page in enumerate(text.split("---\n"), 1):
        document.pages.append(Page(number, 600, 800))
        for row, line in enumerate(page.strip().splitlines()):
            first, left, top = len(document.entities), 0.05, 0.05 + 0.025 * row
            for label, runner_up, confidence, inside, bare in _PART.findall(line):
                start = len(document.words)
                for word in (inside or bare).split():
                    right = left + 0.011 * len(word)
                    document.words.append(
                        Word(word, number, rectangle(left, top, right, top + 0.015))
                    )
                    left = right + 0.008
                if label:
                    words = tuple(range(start, len(document.words)))
                    entity = Entity(label, words, float(confidence or 0.95))
                    (runners_up if runner_up else document.entities).append(entity)
            _link(document, first, schema)
    return Prediction(document, runners_up)


def _link(document: Document, first: int, schema: Schema) -> None:
    labels = dict(enumerate((entity.label for entity in document.entities[first:]), first))
    cells = [index for index, label in labels.items() if schema.by_name[label].role == "cell"]
    document.links += [Link("row", parent, child, 1.0) for parent, child in pairwise(cells)]
    document.links += [Link("pair", at, at + 1, 1.0) for at in labels if labels[at] == "key"]


def result(found: str | Prediction, schema: Schema = SCHEMA, **options) -> Result:
    found = prediction(found, schema) if isinstance(found, str) else found
    return build_result(found, schema, "test-model", ResultOptions(**options))


def values(found: Result) -> dict[str, str | None]:
    return {name: field.value for name, field in found.fields.items()}


def rows(found: Result) -> list[list[str | None]]:
    return [[cell.value for cell in item.values()] for item in found.items]


def codes(found: Result) -> list[str]:
    return [warning.code for warning in found.warnings]
