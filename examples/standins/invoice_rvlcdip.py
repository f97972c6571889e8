"""RVL-CDIP's invoices with the invoice model's labels: `python invoice_rvlcdip.py FOLDER`.

Its OCR and its values are both noisy, so a blank value counts as unknown and only clean placements
are kept. Items are kept if every cell is clean, and count as complete if they add up to the total.
"""

import json
import sys
from pathlib import Path

from deepcpcfg import read_boxes
from invoice_labels import CELLS, emit
from rapidfuzz.fuzz import ratio

from bros_cli.datasets.labelling.placing import Labelled, Placement, label_documents
from bros_cli.datasets.labelling.table import build_table
from bros_cli.datasets.labelling.table_files import FILE, ITEM, Row
from bros_cli.datasets.synth.bill import TYPES
from bros_cli.document import Document
from bros_cli.values import all_readings
from bros_cli.values.text import squeeze

FIELDS = {"InvoiceNumber": "invoice_number", "IssuedDate": "issue_date", "TotalAmount": "total"}
ITEMS = dict(
    zip(("ItemDescription", "ItemUnitCount", "ItemUnitValue", "ItemTotal"), CELLS, strict=True)
)


def rows(path: Path) -> list[Row]:
    record = json.loads(path.read_bytes())
    found = [{label: [record.get(key, "").strip() or "?"] for key, label in FIELDS.items()}]
    for item in record.get("LineItem", []):
        found.append({ITEM + ITEMS[key]: [text.strip()] for key, text in item.items()})
    return [Row(path.name, {FILE: [path.stem], **cells}) for cells in found]


def is_clean(placement: Placement, document: Document) -> bool:
    text, wanted = document.text_of(placement.words), placement.value
    kind = TYPES.get(placement.label, "text")
    if not placement.words or not all_readings(text, kind):
        return False
    if wanted.dates if kind == "date" else wanted.numbers and kind in ("amount", "number"):
        return True
    return len(squeeze(text)) > 2 and ratio(squeeze(text), squeeze(wanted.text)) >= 93


def convert(labelled: Labelled) -> None:
    document, placements = labelled.document, labelled.placements
    cells = [one for one in placements if one.item is not None]
    heads = {one.item for one in cells if one.label == "description"}
    clean_items = all(is_clean(one, document) and one.item in heads for one in cells)
    placed = [one for one in placements if one.words]
    kept = {
        index: document.entities[index]
        for index, one in enumerate(placed)
        if (is_clean(one, document) if one.item is None else clean_items)
    }
    annotated = [entity.label for entity in kept.values() if entity.label not in CELLS]
    amounts = [sum(one.value.numbers[:1]) for one in cells if one.label == "amount"]
    totals = [total for one in placements if one.label == "total" for total in one.value.numbers]
    if amounts and clean_items and sum(amounts) in totals:
        annotated += CELLS
    # The class also holds cheques, vouchers and estimates.
    titled = any(squeeze(word.text) == "invoice" for word in document.words)
    if kept:
        emit(
            document,
            kept,
            annotated,
            "invoice" if titled and "invoice_number" in annotated else None,
        )


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    table = build_table(
        [row for path in sorted(folder.glob("annotations/*.json")) for row in rows(path)],
        "RVL-CDIP",
    )
    table.types = {label: TYPES.get(label, "text") for label in table.types}
    boxes = folder / "ocr_bounding_boxes"
    pairs = ((read_boxes(boxes / f"{record.file}.xml"), record) for record in table.records)
    for labelled in label_documents(pairs, table):
        convert(labelled)
