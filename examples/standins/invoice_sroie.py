"""SROIE's training receipts with the invoice model's labels: `python invoice_sroie.py FOLDER`."""

import sys
from pathlib import Path

from invoice_labels import emit
from sroie_split import box_files

from bros_cli.datasets import sroie

NAMES = {
    "company": "seller_name",
    "address": "seller_address",
    "date": "issue_date",
    "total": "total",
}

if __name__ == "__main__":
    for receipt in sroie.read(box_files(Path(sys.argv[1]), "train")):
        entities = [entity._replace(label=NAMES[entity.label]) for entity in receipt.entities]
        emit(receipt, dict(enumerate(entities)), map(NAMES.get, receipt.annotated), "receipt")
