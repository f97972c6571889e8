"""Extracted values against a table of known ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from bros_cli.datasets.labelling.columns import Known
from bros_cli.datasets.labelling.table import CATEGORY, CURRENCY, Record, ValueTable
from bros_cli.document import ValueType
from bros_cli.values.text import squeeze

ITEMS = "items"


class Found(NamedTuple):
    value: str | None
    """Normalised. None, as for a date in an unsettled order, is never right."""
    text: str


class Extracted(NamedTuple):
    source: str
    fields: Mapping[str, Found | list[Found]]
    items: Sequence[Mapping[str, Found]]
    types: Mapping[str, ValueType]
    """Of all the model's labels."""


class Miss(NamedTuple):
    source: str
    label: str
    """`items` for a whole item."""
    got: str | None
    wanted: str | None


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    wanted: int = 0


@dataclass
class Comparison:
    fields: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    items: Tally = field(default_factory=Tally)
    """An item is right when all its cells are, and none is invented."""
    misses: list[Miss] = field(default_factory=list)
    documents: int = 0
    """Those that the table has a row for; only they are scored."""
    warnings: list[str] = field(default_factory=list)
    """What was left out of the scores, or could be read in two ways."""


def compare(table: ValueTable, documents: Iterable[Extracted]) -> Comparison:
    comparison, without_row, labels = Comparison(), [], set[str]()
    for document in documents:
        labels.update(document.types, {CATEGORY, CURRENCY}.intersection(document.fields))
        if record := table.record_for(document.source):
            comparison.documents += 1
            _compare_fields(comparison, document, record)
            _compare_items(comparison, document, record, table.item_labels)
        else:
            without_row.append(document.source)
    comparison.fields = {
        label: tally for label, tally in comparison.fields.items() if label in labels
    }
    comparison.misses = [miss for miss in comparison.misses if miss.label in {*labels, ITEMS}]
    left_out = {
        "not scored, the table has no row for": without_row,
        "not scored, no document for": [record.file for record in table.unclaimed()],
        "not scored, the model has no label": [one for one in table.types if one not in labels],
        "either reading counts as right; write ISO dates or plain numbers in": table.doubtful(),
    }
    comparison.warnings = [f"{what}: {some_of(names)}" for what, names in left_out.items() if names]
    return comparison


def some_of(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if names[5:] else "")


def _is_same(got: Found, wanted: Known, kind: ValueType) -> bool:
    if got.value is None:
        return False
    if kind == "date" and wanted.dates:
        return any(got.value == day.isoformat() for day in wanted.dates)
    if kind in ("amount", "number") and wanted.numbers:
        return Decimal(got.value) in wanted.numbers
    text = squeeze(wanted.text)
    # A spreadsheet drops the zeros that an id begins with.
    unpadded = squeeze(got.value).lstrip("0") if text.isdigit() else None
    return text in (squeeze(got.value), squeeze(got.text), unpadded)


def _unmatched[Got, Wanted](
    got: Sequence[Got],
    wanted: Sequence[Wanted],
    is_same: Callable[[Got, Wanted], bool],
    tally: Tally,
) -> list[tuple[Got | None, Wanted | None]]:
    """Counts into `tally`, and pairs what is left over in order."""
    spare, missing = list(got), []
    for one in wanted:
        at = next((at for at, other in enumerate(spare) if is_same(other, one)), None)
        if at is None:
            missing.append(one)
        else:
            del spare[at]
    tally.right += len(wanted) - len(missing)
    tally.found += len(got)
    tally.wanted += len(wanted)
    return list(zip_longest(spare, missing))


def _shown(found: Found) -> str:
    return f"{found.text} (no value)" if found.value is None else found.value


def _compare_fields(comparison: Comparison, document: Extracted, record: Record) -> None:
    for label, wanted in record.fields.items():
        found = document.fields.get(label, [])
        got = found if isinstance(found, list) else [found]
        is_same = partial(_is_same, kind=document.types.get(label, "text"))
        comparison.misses += [
            Miss(document.source, label, spare and _shown(spare), missing and missing.text)
            for spare, missing in _unmatched(got, wanted, is_same, comparison.fields[label])
        ]


def _compare_items(
    comparison: Comparison, document: Extracted, record: Record, item_labels: list[str]
) -> None:
    labels = [
        one for one in item_labels if one in document.types and one not in record.unknown_cells
    ]
    if not (record.items and labels):
        return

    def is_same(got: Mapping[str, Found], wanted: Mapping[str, Known]) -> bool:
        return all(
            _is_same(got[label], wanted[label], document.types[label])
            if label in got and label in wanted
            else label not in got and label not in wanted
            for label in labels
        )

    for spare, missing in _unmatched(document.items, record.items, is_same, comparison.items):
        got = spare and " | ".join(_shown(spare[one]) if one in spare else "" for one in labels)
        wanted = missing and " | ".join(
            missing[one].text if one in missing else "" for one in labels
        )
        comparison.misses.append(Miss(document.source, ITEMS, got or None, wanted or None))
