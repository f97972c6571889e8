"""CORD: `json/NAME.json` beside `image/NAME.png`, or a CSV with a `ground_truth` column."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import orjson

from bros_cli.datasets.native import beside, checked, read_json, reading, word_at
from bros_cli.document import Document, Entity, Link, Page
from bros_cli.document.serial import Json
from bros_cli.document.types import ROW

CSV_COLUMN = "ground_truth"
_HEAD = "menu.nm"
_CORNERS = ("x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4")


def find(folder: Path) -> list[Path]:
    return sorted(folder.glob("json/*.json")) or sorted(filter(is_table, folder.glob("*.csv")))


def is_table(path: Path) -> bool:
    with reading(path), path.open("rb") as lines:
        return CSV_COLUMN.encode() in lines.readline()


def read(files: list[Path]) -> Iterator[Document]:
    for path in files:
        for source, record, where in records(path):
            yield receipt(source, record, where)


def records(path: Path) -> Iterator[tuple[str, Json, str]]:
    """Each receipt's image, its JSON, and its place for messages."""
    if path.suffix.lower() != ".csv":
        yield str(beside(path, "image", ".png")), read_json(path), str(path)
        return
    with reading(path), path.open(encoding="utf-8-sig", newline="") as lines:
        csv.field_size_limit(2**31 - 1)
        rows = csv.DictReader(lines)
        for row in rows:
            where = f"{path}, line {rows.line_num}"
            with reading(where):
                record = orjson.loads(row[CSV_COLUMN])
            yield row.get("filename") or where, record, where


def receipt(source: str, record: Json, where: str) -> Document:
    with reading(where):
        size = record["meta"]["image_size"]
        page = Page(1, size["width"], size["height"], engine="dataset")
        lines = list(record["valid_line"])
    document = Document(source, [page], [])
    groups = defaultdict(list)
    for number, line in enumerate(lines):
        first = len(document.words)
        with reading(f"{where}, entity {number}"):
            for index, word in enumerate(line["words"]):
                with reading(f"{where}, entity {number}, word {index}"):
                    if text := word["text"].strip():
                        corners = [word["quad"][key] for key in _CORNERS]
                        document.words.append(word_at(text, corners, page))
            if words := tuple(range(first, len(document.words))):
                groups[line["group_id"]].append(len(document.entities))
                document.entities.append(Entity(line["category"], words))
    for members in groups.values():
        head = next((one for one in members if document.entities[one].label == _HEAD), members[0])
        document.links += [Link(ROW, head, member) for member in members if member != head]
    return checked(document, where)
