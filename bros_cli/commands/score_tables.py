"""An evaluation, for a person at a terminal."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from bros_cli.commands.output import printable

_TITLES = {
    "entities": "entities",
    "links_paper": "links, as in the paper",
    "links_given_entities": "links, given the entities",
    "links_end_to_end": "links, end to end",
    "values": "values",
    "items": "items",
}

Scores = dict[str, Any]


def print_report(report: Scores) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if orders := report.get("orders"):
        console.print(_scores(orders))
        if report["sorts_words"] and len(orders) > 1:
            console.print("This model sorts words itself, so all orders are equal by construction.")
    if "values" in report:
        console.print(_scores({"": report}))
    if misses := report.get("misses"):
        table = Table("file", "field", "got", "wanted", box=box.SIMPLE_HEAD)
        for miss in misses:
            table.add_row(*(printable(cell or "-") for cell in miss.values()))
        console.print(table)


def _scores(columns: dict[str, Scores]) -> Table:
    """Precision, recall and F1 in percent, side by side for each order."""
    headers = [Column(f"{name}\n   P    R   F1", no_wrap=True) for name in columns]
    table = Table(Column(overflow="fold"), *headers, box=box.SIMPLE_HEAD, pad_edge=False)
    for kind, title in _TITLES.items():
        scores = [column[kind] for column in columns.values() if kind in column]
        if not any(score["support"] for score in scores):
            continue
        table.add_row(title, *map(_cell, scores), style="bold")
        labels = sorted({label for score in scores for label in score["labels"]})
        for label in labels if len(labels) > 1 else ():
            cells = (_cell(score["labels"].get(label)) for score in scores)
            table.add_row(f"  {printable(label)}", *cells)
    return table


def _cell(score: Scores | None) -> str:
    if score is None:
        return ""
    shares = (100 * score[measure] for measure in ("precision", "recall", "f1"))
    return " ".join(" 100" if share > 99.95 else f"{share:4.1f}" for share in shares)
