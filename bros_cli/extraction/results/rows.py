"""Cells and `row` links to items."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby

from bros_cli.document import Entity
from bros_cli.document.types import ROW
from bros_cli.extraction.results.candidates import Candidate, read, usable
from bros_cli.extraction.results.context import Context
from bros_cli.extraction.results.row_check import check_row

Row = dict[str, Candidate]

# Among fuller rows, a cell that nothing links to is most often a heading or a note.
_SURE_ALONE = 0.9


def build_rows(context: Context) -> list[Row]:
    groups = [part for group in _linked_cells(context) for part in _split(group, context)]
    groups.sort(key=lambda group: context.places(group[0].entity))
    groups = _joined_on_lines(groups, context)
    least = _SURE_ALONE if any(len(group) > 1 for group in groups) else 0.0
    rows: list[Row] = []
    for group in groups:
        if len(group) > 1 or group[0].chance >= least:
            rows.append(_row(group, len(rows) + 1, context))
    return rows


def _linked_cells(context: Context) -> list[list[Candidate]]:
    """Each connected set of cells, in reading order."""
    document = context.document
    cells = {
        index: read(entity, context)
        for index, entity in enumerate(document.entities)
        if context.is_printed(entity) and context.schema.by_name[entity.label].role == "cell"
    }
    groups = {index: [index] for index in cells}
    strongest: dict[int, float] = {}
    for label, parent, child, confidence in document.links:
        if label != ROW or parent not in cells or child not in cells:
            continue
        for end in (parent, child):
            strongest[end] = max(strongest.get(end, 0.0), 1.0 if confidence is None else confidence)
        smaller, larger = sorted((groups[parent], groups[child]), key=len)
        if smaller is not larger:
            larger += smaller
            groups |= dict.fromkeys(smaller, larger)
    for index, chance in strongest.items():
        cells[index].chance *= chance
    kept = (
        [cells[index] for index in group if usable(cells[index], context)]
        for first, group in groups.items()
        if group[0] == first
    )
    return [sorted(group, key=lambda cell: context.places(cell.entity)) for group in kept if group]


def _split(group: list[Candidate], context: Context) -> list[list[Candidate]]:
    """Parts a set in which a wrong link has welded rows: two columns repeat on other lines."""
    lines = defaultdict(set)
    for cell in group:
        lines[cell.entity.label].add(context.line_of(cell.entity))
    repeated = [label for label in lines if len(lines[label]) > 1]
    typed = [label for label in repeated if context.schema.by_name[label].type != "text"]
    if len(repeated) < 2 or not typed:
        return [group]
    # A row begins where its topmost column does, of those that every row has.
    count = max(len(lines[label]) for label in typed)
    starts = min(sorted(lines[label]) for label in repeated if len(lines[label]) == count)
    parts = groupby(group, lambda cell: max(bisect_right(starts, context.line_of(cell.entity)), 1))
    return [list(part) for _, part in parts]


def _joined_on_lines(groups: list[list[Candidate]], context: Context) -> list[list[Candidate]]:
    """Mends a missed link: neighbours that share a line and no column are one row."""
    joined: list[list[Candidate]] = []
    for group in groups:
        last = joined[-1] if joined else []
        lines = {line for cell in last for line, _ in context.places(cell.entity)}
        columns = {cell.entity.label for cell in last}
        if context.line_of(group[0].entity) in lines and all(
            cell.entity.label not in columns for cell in group
        ):
            last += group
        else:
            joined.append(group)
    return joined


def _row(group: list[Candidate], number: int, context: Context) -> Row:
    columns: dict[str, list[Candidate]] = {}
    for label in context.schema.labels:
        cells = [cell for cell in group if cell.entity.label == label.name]
        if len(cells) > 1 and label.type == "text":  # a wrapped description, found in pieces
            words = tuple(word for cell in cells for word in cell.entity.words)
            cells = [read(Entity(label.name, words, max(cell.chance for cell in cells)), context)]
        if cells:
            columns[label.name] = sorted(cells, key=lambda cell: -cell.chance)
    if context.options.checks:
        check_row(columns, {context.line_of(cell.entity) for cell in group}, number, context)
    for chosen, *rivals in columns.values():
        against = sum(rival.odds for rival in rivals if rival.values != chosen.values)
        chosen.evidence /= 1 + against
    return {name: columns[name][0] for name in context.schema.by_name if name in columns}
