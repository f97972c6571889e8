"""What the scripts that give a data set the invoice model's labels share."""

import sys
from collections.abc import Iterable

from bros_cli.datasets.synth.bill import TYPES
from bros_cli.document import Category, Document, Entity
from bros_cli.document.serial import dumps

CELLS = ("description", "quantity", "unit_price", "amount")


def emit(
    document: Document,
    kept: dict[int, Entity],
    annotated: Iterable[str],
    document_type: str | None = None,
) -> None:
    """Prints the document with only these entities, keyed by their old index, and their links."""
    index = {old: new for new, old in enumerate(kept)}
    document.entities = list(kept.values())
    document.links = [
        link._replace(parent=index[link.parent], child=index[link.child])
        for link in document.links
        if link.parent in index and link.child in index
    ]
    document.annotated = [*annotated, *{link.label for link in document.links}]
    if document_type:
        document.categories = [Category("document_type", document_type)]
        document.annotated.append("document_type")
    used = {*document.annotated, *(entity.label for entity in document.entities)}
    document.types = {label: kind for label, kind in TYPES.items() if label in used}
    sys.stdout.buffer.write(dumps(document))
