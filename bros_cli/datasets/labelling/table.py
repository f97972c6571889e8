"""A table of known values: one record for each file, with its fields and its items."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

from bros_cli.datasets.labelling.columns import Known, column_type, decimal_mark, read_column
from bros_cli.datasets.labelling.table_files import FILE, ITEM, Row, read_rows
from bros_cli.document import ValueType
from bros_cli.document.types import KEY, PAIR, ROW, VALUE
from bros_cli.errors import InputError

UNKNOWN = "?"
# Columns that have no words of their own: a currency is read from the amounts.
CATEGORY, CURRENCY = "document_type", "currency"
_FAILED_FORMULA = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_NOTHING = frozenset(["n/a", "null", "nan"])


@dataclass
class Record:
    file: str
    where: str = ""
    fields: dict[str, list[Known]] = field(default_factory=dict)
    """An empty list means not printed. A label that is missing is not known."""
    items: list[dict[str, Known]] = field(default_factory=list)
    """Without any, nothing is known about the file's items."""
    unknown_cells: set[str] = field(default_factory=set)


@dataclass
class ValueTable:
    name: str
    types: dict[str, ValueType]
    """Of each field and item column, in the table's order."""
    item_labels: list[str]
    records: list[Record]
    _claims: dict[str, str] = field(default_factory=dict, repr=False)

    def record_for(self, source: str) -> Record | None:
        """The record whose `file` is the end of this path, with or without its suffix."""
        path = _path(source)
        names = (path.name, path.stem, path.stem.lstrip("0") or "0")
        records = next((self._by_name[name] for name in names if name in self._by_name), [])
        fits = [(_folders_shared(_path(one.file), path), one) for one in records]
        best = [one for fit, one in fits if fit == max(fit for fit, _ in fits) >= 0]
        if len(best) > 1:
            raise InputError(f"{self.name}: {best[0].where} and {best[1].where} both fit {source}")
        if best and (other := self._claims.setdefault(best[0].file, source)) != source:
            raise InputError(
                f"{self.name}, {best[0].where}: {best[0].file!r} fits both {other} and {source}; "
                "give its folder and suffix too"
            )
        return best[0] if best else None

    def unclaimed(self) -> list[Record]:
        """The records that `record_for` has not returned."""
        return [record for record in self.records if record.file not in self._claims]

    def doubtful(self) -> list[str]:
        """The columns in which nothing settles what 1.234 or 03/04/26 means."""
        labels = set()
        for record in self.records:
            cells = [(label, one) for label, values in record.fields.items() for one in values]
            for label, known in cells + [cell for item in record.items for cell in item.items()]:
                readings = {"date": known.dates, "number": known.numbers}.get(self.types[label], ())
                labels.update([label] * (len(readings) > 1))
        return sorted(labels)

    @cached_property
    def _by_name(self) -> dict[str, list[Record]]:
        by_name = defaultdict(list)
        for record in self.records:
            by_name[_path(record.file).name].append(record)
        return dict(by_name)


def _path(text: str) -> PureWindowsPath:
    """Windows paths take either slash, so a table from any system fits."""
    return PureWindowsPath(unicodedata.normalize("NFC", text).lower())


def _folders_shared(named: PureWindowsPath, source: PureWindowsPath) -> int:
    """Below 0 if they contradict each other. An absolute path may be another machine's."""
    pairs = list(zip(named.parts[-2::-1], source.parts[-2::-1], strict=False))
    differing = next((at for at, (left, right) in enumerate(pairs) if left != right), None)
    if differing is None:
        return len(pairs)
    return differing if named.root else -1


def read_table(path: Path) -> ValueTable:
    return build_table(read_rows(path), str(path))


def build_table(rows: list[Row], name: str) -> ValueTable:
    files = _rows_by_file(rows, name)
    headers = list(dict.fromkeys(header for row in rows for header in row.cells if header != FILE))
    several = _several_values(files, headers, name)
    item_headers = [header for header in headers if header.startswith(ITEM)] or several
    # One column with several values is a list; two or more are an item's cells.
    item_headers = item_headers if len(item_headers) > 1 else []
    labels = _labels(headers, name)
    texts = {
        header: [text for text in _values(rows, header) if text != UNKNOWN] for header in headers
    }
    mark = decimal_mark(text for column in texts.values() for text in column)
    columns = {header: read_column(texts[header], mark) for header in headers}

    records = []
    for file, own in files.items():
        record = Record(file, own[0].where)
        for header in headers:
            values = _values(own, header)
            if header not in item_headers and UNKNOWN not in values:
                record.fields[labels[header]] = [columns[header][text] for text in values]
            elif header in item_headers and UNKNOWN in values:
                record.unknown_cells.add(labels[header])
        for row in own:
            item = {
                labels[header]: columns[header][text]
                for header in item_headers
                for text in _values([row], header)
                if text != UNKNOWN
            }
            record.items += [item] if item else []
        records.append(record)
    types = {labels[header]: column_type(columns[header]) for header in headers}
    return ValueTable(name, types, [labels[header] for header in item_headers], records)


def _values(rows: list[Row], header: str) -> list[str]:
    """The different values of a column, without the dashes and the like that stand for none."""
    cells = (text for row in rows for text in row.cells.get(header, ()))
    texts = dict.fromkeys(UNKNOWN if _FAILED_FORMULA.fullmatch(text) else text for text in cells)
    return [text for text in texts if text.strip("-–—.") and text.lower() not in _NOTHING]


def _rows_by_file(rows: list[Row], name: str) -> dict[str, list[Row]]:
    """A row with a blank `file` continues the one above, as under a merged cell."""
    files = defaultdict(list)
    file = None
    for row in rows:
        file = next(iter(row.cells[FILE]), file)
        if file is None:
            raise InputError(f"{name}, {row.where}: its `file` is empty")
        files[file].append(row)
    return files


def _several_values(files: dict[str, list[Row]], headers: list[str], name: str) -> list[str]:
    """The columns that change within a file's rows. In an odd file or two, that is a slip."""
    declared = any(header.startswith(ITEM) for header in headers)
    several = []
    for header in headers:
        changing = [
            (file, rows)
            for file, rows in files.items()
            if len({tuple(values) for row in rows if (values := _values([row], header))}) > 1
        ]
        if not changing or header.startswith(ITEM):
            continue
        if declared or len(changing) < max(min(2, len(files)), len(files) / 5):
            file, rows = changing[0]
            first, second = _values(rows, header)[:2]
            later = next(row for row in rows if second in _values([row], header))
            raise InputError(
                f"{name}, {later.where}: {file!r} has a second {header}, {second!r} after "
                f"{first!r}; remove one, or name the column {ITEM}{header} if it is an item's"
            )
        several.append(header)
    return several


def _labels(headers: list[str], name: str) -> dict[str, str]:
    labels = {header: header.removeprefix(ITEM) for header in headers}
    for header, label in labels.items():
        if label in (KEY, VALUE, ROW, PAIR):
            raise InputError(f"{name}: {label!r} has a fixed meaning; give the column another name")
        if label != header and label in labels:
            raise InputError(f"{name}: {label!r} is both a field and an item's cell; rename one")
    return labels
