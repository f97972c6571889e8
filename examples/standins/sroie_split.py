"""SROIE's receipts 000-525 and 526-623: `python sroie_split.py FOLDER train|test [values] > FILE`.

Prints documents, or with `values` their value table as CSV.
"""

import csv
import sys
from pathlib import Path

from bros_cli.datasets import sroie
from bros_cli.document.serial import dumps

# 624 and 625 repeat training receipts.
SPLITS = {"train": slice(0, 526), "test": slice(526, 624)}


def box_files(folder: Path, split: str) -> list[Path]:
    return sroie.find(folder)[SPLITS[split]]


if __name__ == "__main__":
    files = box_files(Path(sys.argv[1]), sys.argv[2])
    if sys.argv[3:] == ["values"]:
        table = csv.writer(sys.stdout)
        table.writerow(["file", *sroie.TYPES])
        for record in sroie.values(files).records:
            cells = (record.fields.get(label) for label in sroie.TYPES)
            table.writerow([record.file, *(cell[0].text if cell else "?" for cell in cells)])
    else:
        sys.stdout.buffer.writelines(map(dumps, sroie.read(files)))
