"""The rows of a CSV, XLSX or JSON-lines file as people save it, with headers made into labels."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from bros_cli.datasets.native import reading
from bros_cli.document.serial import split_records
from bros_cli.errors import InputError

ITEM = "items."
FILE = "file"
_FILE_HEADERS = (FILE, "filename", "file_name", "source")
_ITEM_HEADER = re.compile(r"\s*(?:line[ _]?)?items?\.(?=\w)", re.IGNORECASE)
_ITEM_LISTS = ("items", "line_items")


class Row(NamedTuple):
    where: str
    """Its place in the file, such as `line 3`."""
    cells: dict[str, list[str]]
    """By label, with `ITEM` before an item's. A blank cell is an empty list."""


def read_rows(path: Path) -> list[Row]:
    with reading(path):
        data = path.read_bytes()
        if data.startswith(b"PK"):
            rows = list(_workbook_rows(data))
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError("an old or encrypted Excel file; save it as .xlsx or CSV")
        else:
            text = _decode(data)
            is_json = re.match(r'\s*(\[\s*)?\{\s*"', text)
            rows = list(_json_rows(text) if is_json else _csv_rows(text))
    if not rows:
        raise InputError(f"{path}: no rows under a header that has a `file` column and a field")
    return rows


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save it as 'CSV UTF-8' or .xlsx") from None


def _label(header: str) -> str:
    """`Invoice No.` is `invoice_no`."""
    header = unicodedata.normalize("NFKC", header)
    if item := _ITEM_HEADER.match(header):
        return ITEM + _label(header[item.end() :])
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in header.lower())
    return "_".join("".join(kept).split())


def _with_file_column(labels: list[str]) -> list[str] | None:
    name = next((name for name in _FILE_HEADERS if name in labels), None)
    if name is None or sum(map(bool, labels)) < 2:
        return None
    if twice := next((label for label in labels if label and labels.count(label) > 1), None):
        raise ValueError(f"two columns are named {twice!r}")
    return [FILE if label == name else label for label in labels]


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        digits = f"{Decimal(f'{value:.15g}'):f}"
        # A fourth decimal shows that the point of 1.234 groups no thousands.
        return digits + "0" * (digits[-4:-3] == ".")
    return "" if value is None else " ".join(str(value).split())


def _cell(*values: object) -> list[str]:
    return [text for text in map(_text, values) if text]


def _grid_rows(lines: Iterable[tuple[str, list[str]]], prefix: str = "") -> Iterator[Row]:
    """The rows under the first line that names a `file` column; titles above it are skipped."""
    header: list[str] = []
    labels: list[str] | None = None
    for where, texts in lines:
        if labels is None:
            header, labels = texts, _with_file_column([_label(text) for text in texts])
        elif any(texts) and texts != header:
            width = max(index for index, label in enumerate(labels) if label) + 1
            if extra := next(filter(None, texts[width:]), None):
                raise ValueError(
                    f"{where}: {extra!r} has no header; name its column, "
                    "or put quotes around a value that holds the separator"
                )
            padded = zip(labels, texts + [""] * len(labels), strict=False)
            cells = {
                label if label == FILE or label.startswith(ITEM) else prefix + label: _cell(text)
                for label, text in padded
                if label
            }
            yield Row(where, cells)


def _csv_rows(text: str) -> list[Row]:
    def lines(separator: str, strict: bool) -> Iterator[tuple[str, list[str]]]:
        stream = io.StringIO(text, newline="")
        rows = csv.reader(
            stream, delimiter=separator, skipinitialspace=separator != "\t", strict=strict
        )
        start = 1
        try:
            for row in rows:
                yield f"line {start}", [_text(cell) for cell in row]
                start = rows.line_num + 1
        except csv.Error as error:
            raise ValueError(f"line {start}: check its quotes ({error})") from None

    # The separator is the one that makes a header of some line.
    for separator in ",;\t|":
        if any(_with_file_column([*map(_label, row)]) for _, row in lines(separator, False)):
            return list(_grid_rows(lines(separator, True)))
    return []


def _workbook_rows(data: bytes) -> Iterator[Row]:
    from zipfile import BadZipFile

    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(data), data_only=True)
    except BadZipFile, KeyError, OSError:
        raise ValueError("not a whole .xlsx workbook; save it as .xlsx or CSV") from None
    for sheet in book.worksheets:
        lines = (
            (f"sheet {sheet.title!r}, row {number}", [_text(_shown(cell)) for cell in row])
            for number, row in enumerate(sheet.iter_rows(), 1)
        )
        if sheet.sheet_state == "visible":
            yield from _grid_rows(lines, ITEM if _label(sheet.title) in _ITEM_LISTS else "")


def _shown(cell: Any) -> object:
    is_percent = isinstance(cell.value, int | float) and "%" in cell.number_format
    return f"{_text(cell.value * 100.0)}%" if is_percent else cell.value


def _json_rows(text: str) -> Iterator[Row]:
    if text.lstrip().startswith("["):
        records = [(f"entry {n}", record) for n, record in enumerate(orjson.loads(text), 1)]
    else:
        records = []
        for number, _, line in split_records(text.encode().splitlines(keepends=True)):
            try:
                records.append((f"line {number}", orjson.loads(line)))
            except orjson.JSONDecodeError as error:
                raise ValueError(f"line {number}: not valid JSON ({error.msg})") from None
    for where, record in records:
        yield from _record_rows(record, where)


def _record_rows(record: object, where: str) -> Iterator[Row]:
    labels = _with_file_column([*map(_label, record), "_"]) if isinstance(record, dict) else None
    if labels is None or not isinstance(record, dict):
        raise ValueError(f"{where}: expected an object with a `file`")
    cells = {}
    items: list[Any] = []
    for label, value in zip(labels, record.values(), strict=False):
        if label in _ITEM_LISTS and isinstance(value, list | None):
            items = value or []
        else:
            cells[label] = _json_cell(value, f"{where}, {label}")
    yield Row(where, cells)
    for item in items:
        if not isinstance(item, dict):
            raise ValueError(f"{where}: an item must be an object, not {item!r}")
        row = {ITEM + _label(key): _json_cell(one, f"{where}, {key}") for key, one in item.items()}
        yield Row(where, {FILE: cells[FILE], **row})


def _json_cell(value: object, where: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if any(isinstance(one, dict | list) for one in values):
        raise ValueError(f"{where}: expected a value or a list of values; objects go in `items`")
    return _cell(*values)
