"""A result as a person reads it on a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bros_cli.commands.output import printable
from bros_cli.extraction.results import Field, Result

_STATUS_STYLES = {"ok": "green", "review": "yellow", "error": "red"}
_DOUBTFUL = 0.8


def as_tables(result: Result, cells: list[str]) -> str:
    if result.status == "error":
        return ""  # its message is on the same screen already
    console = Console(force_terminal=True)
    with console.capture() as screen:
        status = (result.status, _STATUS_STYLES[result.status])
        console.print(Text.assemble((printable(result.source), "bold"), "  ", status))
        if result.fields:
            console.print(_fields(result))
        if result.items:
            console.print(_items(result, cells))
        if result.pairs and not result.fields:
            console.print(_pairs(result))
        for notice in result.warnings:
            console.print(Text(f"warning: {printable(notice.message)}", "yellow"))
    return screen.get()


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for header in headers:
        table.add_column(Text(printable(header)), overflow="fold")
    return table


def _fields(result: Result) -> Table:
    table = _table("field", "value", "confidence")
    for name in result.fields:
        for field in result.all_of(name):
            table.add_row(Text(printable(name)), _value(field), f"{field.confidence:.2f}")
    return table


def _items(result: Result, cells: list[str]) -> Table:
    names = [name for name in cells if any(name in item for item in result.items)]
    table = _table(*names)
    for item in result.items:
        table.add_row(*(_value(item[name]) if name in item else "" for name in names))
    return table


def _pairs(result: Result) -> Table:
    table = _table("key", "value")
    for pair in result.pairs:
        table.add_row(_value(pair.key), _value(pair.value))
    return table


def _value(field: Field) -> Text:
    is_doubtful = field.value is None or field.confidence < _DOUBTFUL
    shown = " or ".join(field.candidates) if field.value is None else field.value
    return Text(printable(shown), "yellow" if is_doubtful else "")
