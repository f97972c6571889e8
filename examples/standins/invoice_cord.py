"""CORD with the invoice model's labels: `python invoice_cord.py CORD_R_FOLDER CORD_CSV`.

CORD's entities hold their key words ("TOTAL 9,000"); ours hold the value alone. A label is left
unannotated on a receipt where OCR ran one of its values into another, or left it unreadable.
CORD-r has no groups, so only its receipts with a single item get `row` links.
"""

import re
import sys
from pathlib import Path

import cord_r
from invoice_labels import CELLS, emit

from bros_cli.datasets import cord
from bros_cli.datasets.labelling.find_figures import is_currency
from bros_cli.document import Document, Entity, Link

NAMES = {
    "menu.nm": "description",
    "menu.cnt": "quantity",
    "menu.unitprice": "unit_price",
    "menu.price": "amount",
    "sub_total.subtotal_price": "subtotal",
    "sub_total.tax_price": "tax",
    "total.total_price": "total",
}
FIGURE = re.compile(r"(\D*\d[\d.,]+\d|[^A-Za-z]*\d)[.,-]*")


def sum_words(receipt: Document, words: list[int]) -> list[int]:
    """The rightmost figure, with the currency before it; none if the figure is in pieces."""
    texts = {word: receipt.words[word].text for word in words}
    figures = [word for word in words if FIGURE.fullmatch(texts[word])]
    if not figures:
        return []
    last = max(figures, key=lambda word: receipt.words[word].quad[0])
    before = words[: words.index(last)][-1:]
    in_pieces = any(re.fullmatch(r"[\d.,]*\d[.,]", texts[word]) for word in words)
    if in_pieces or re.fullmatch(r"[.,]\d+|0\d+", texts[last]):
        return []
    return [*(word for word in before if is_currency(texts[word])), last]


def convert(receipt: Document, keys: set[int], unsure: set[str]) -> None:
    kept = {}
    for index, (name, words, _) in enumerate(receipt.entities):
        if name in NAMES and name not in unsure:
            value = [word for word in words if word not in keys]
            if NAMES[name] not in CELLS:
                value = sum_words(receipt, value)
            if value:
                kept[index] = Entity(NAMES[name], tuple(value))
            else:
                unsure = unsure | {name}
    cells = [index for index, entity in kept.items() if entity.label in CELLS]
    heads = [index for index in cells if kept[index].label == "description"]
    links = [link for link in receipt.links if link.parent in heads and link.child in cells]
    if len(heads) == 1 and len({kept[cell].label for cell in cells}) == len(cells):
        links = [Link("row", heads[0], cell) for cell in cells if cell != heads[0]]
    receipt.links = links
    emit(receipt, kept, (label for name, label in NAMES.items() if name not in unsure))


if __name__ == "__main__":
    for receipt, cut in cord_r.receipts(Path(sys.argv[1]), "train"):
        convert(receipt, set(), cut)
    for source, record, where in cord.records(Path(sys.argv[2])):
        words = [w for line in record["valid_line"] for w in line["words"] if w["text"].strip()]
        keys = {index for index, word in enumerate(words) if word["is_key"]}
        convert(cord.receipt(source, record, where), keys, set())
