"""SROIE: line boxes, and four values without positions, whose words are searched for.

Its makers publish the boxes in a `task1` folder and the values in a `task2` folder. Copies have
`box`, `key` (or `entities`) and `img` folders, and may give `sizes.json` in place of the images.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from bros_cli.datasets.labelling.placing import label_documents
from bros_cli.datasets.labelling.table import ValueTable, build_table
from bros_cli.datasets.labelling.table_files import FILE, Row
from bros_cli.datasets.native import beside, checked, image_page, read_json, reading, words_of_line
from bros_cli.document import Document, Page, ValueType
from bros_cli.document.serial import Json

TYPES: dict[str, ValueType] = {
    "company": "text",
    "date": "date",
    "address": "text",
    "total": "amount",
}
# The download holds some files twice, the second time as `NAME(1).txt`.
_COPY = re.compile(r"\(\d+\)$")


def find(folder: Path) -> list[Path]:
    name = folder.resolve().name
    if re.search("task[12]train", name):
        boxes = list(folder.resolve().with_name(name.replace("task2", "task1")).glob("*.txt"))
    else:
        boxes = [*folder.glob("*task1train*/*.txt"), *folder.glob("box/*.[ct][sx][vt]")]
    return sorted(path for path in boxes if not _COPY.search(path.stem))


def read(files: list[Path]) -> Iterator[Document]:
    table = values(files)
    pairs = zip(map(receipt, files), table.records, strict=True)
    return (labelled.document for labelled in label_documents(pairs, table))


def values(files: list[Path]) -> ValueTable:
    """One record for each of these box files."""
    rows = []
    for path in files:
        with reading(key := _key_file(path)):
            known = read_json(key)
            # Every receipt prints all four, so a blank value is an unknown one.
            cells = {label: [known.get(label, "").strip() or "?"] for label in TYPES}
        rows.append(Row(key.name, {FILE: [_image(path).name], **cells}))
    table = build_table(rows, "SROIE")
    table.types = TYPES
    return table


def receipt(path: Path) -> Document:
    """A box file's words, with no labels."""
    image, sizes = _image(path), beside(path, ".", "").with_name("sizes.json")
    if sizes.is_file():
        with reading(sizes):
            size = _sizes(sizes)[path.stem]
            page = Page(1, size["width"], size["height"], engine="dataset")
    else:
        page = image_page(image)
    document = Document(str(image), [page], [])
    # A few of the published files hold a stray byte that is not UTF-8.
    with reading(path):
        lines = path.read_text("utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip():
            with reading(f"{path}, line {number}"):
                *corners, text = line.split(",", 8)
                if len(corners) < 8:
                    raise ValueError("expected 8 coordinates and a text")
                document.words += words_of_line(text, [float(one) for one in corners], page)
    return checked(document, path)


@lru_cache(maxsize=1)
def _sizes(path: Path) -> Json:
    return dict(read_json(path))


def _image(path: Path) -> Path:
    return beside(path, "img", ".jpg") if path.parent.name == "box" else path.with_suffix(".jpg")


def _key_file(path: Path) -> Path:
    if path.parent.name != "box":
        return beside(path, path.parent.name.replace("task1", "task2"), ".txt")
    entities = beside(path, "entities", ".txt")
    return entities if entities.parent.is_dir() else beside(path, "key", ".json")
