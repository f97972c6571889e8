"""Results as JSON lines, CSV rows, or tables for a person."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import orjson

from bros_cli.api import Extraction
from bros_cli.codec.schema import Schema
from bros_cli.commands.output import printable
from bros_cli.commands.records import Layout
from bros_cli.document import serial
from bros_cli.extraction.results import Field, Result, field_names
from bros_cli.extraction.results.types import FORMAT


class Writer(NamedTuple):
    layout: Layout
    render: Callable[[Extraction], bytes]


def writer_for(name: str, schema: Schema) -> Writer:
    fields = field_names(schema)
    cells = [label.name for label in schema.labels if label.role == "cell"]
    if name == "csv":
        header = _csv([["source", "status", *fields, "warnings", "error"]])
        return Writer(Layout(header=header), lambda one: _field_row(one.result, fields))
    if name == "items-csv":
        header = _csv([["source", "status", "item", *cells]])
        return Writer(Layout(header=header), lambda one: _item_rows(one.result, cells))
    if name == "document":
        return Writer(
            Layout(serial.FORMAT), lambda one: serial.dumps(one.document) if one.document else b""
        )
    if name == "table":
        from bros_cli.commands.result_table import as_tables

        return Writer(Layout(), lambda one: as_tables(one.result, cells).encode())
    flags = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    return Writer(Layout(FORMAT), lambda one: orjson.dumps(one.result.to_json(), option=flags))


def _field_row(result: Result, fields: list[str]) -> bytes:
    values = ["; ".join(map(_value, result.all_of(name))) for name in fields]
    warnings = "; ".join(notice.message for notice in result.warnings)
    return _csv([[result.source, result.status, *values, warnings, result.error or ""]])


def _item_rows(result: Result, cells: list[str]) -> bytes:
    return _csv(
        [result.source, result.status, str(number), *(_value(item.get(name)) for name in cells)]
        for number, item in enumerate(result.items, 1)
    )


def _value(field: Field | None) -> str:
    return (field and field.value) or ""


def _csv(rows: Iterable[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: str) -> str:
    """A spreadsheet runs what begins like a formula, unless an apostrophe comes first."""
    cell = printable(cell)
    is_formula = re.match(r"\s*[-=+@]", cell) and not re.fullmatch(r"-(\d+(\.\d+)?)?", cell)
    return f"'{cell}" if is_formula else cell
