"""Items, row by row: first each row's place, then its cells, which line up with other rows'."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

import numpy as np

from bros_cli.datasets.labelling.assignment import assign
from bros_cli.datasets.labelling.printed import Match, Printed

Candidates = dict[str, list[Match]]
"""One item's matches for each of its cells. The first cell is its head."""
Scorer = Callable[[str, Match], float]

# In text heights: how far from its head a cell may stand, and what that costs.
_REACH, _COST_OF_DISTANCE = 4.5, 1.5
_SAME_LINE = 0.6
_LINES = 5
_CELL_WORTH = 8.0
_ALIGNED_WORTH = 6.0


def _offset(printed: Printed, head: Match, cell: Match) -> float:
    """Text heights above (below 0) or under the head's lines."""
    first, last, word = head.positions[0], head.positions[-1], cell.anchor
    if printed.pages[word] != printed.pages[first]:
        return float("inf")
    if printed.lines[first] <= printed.lines[word] <= printed.lines[last]:
        return 0.0
    nearest = first if printed.lines[word] < printed.lines[first] else last
    offset = (printed.middle(word) - printed.middle(nearest)) / printed.height(nearest)
    return offset if abs(offset) > _SAME_LINE else 0.0


def _near(printed: Printed, head: Match, cells: list[Match]) -> list[tuple[Match, float]]:
    # Matches are in reading order. Bisecting keeps a statement of equal rows fast.
    def line(match: Match) -> int:
        return printed.lines[match.anchor]

    start = bisect_left(cells, line(head) - _LINES, key=line)
    end = bisect_right(cells, printed.lines[head.positions[-1]] + _LINES, key=line)
    offsets = ((cell, _offset(printed, head, cell)) for cell in cells[start:end])
    return [
        (cell, offset)
        for cell, offset in offsets
        if abs(offset) <= _REACH and set(cell.positions).isdisjoint(head.positions)
    ]


def _place_heads(printed: Printed, items: list[Candidates]) -> dict[int, Match]:
    """Each row goes where most of its cells are near; equal rows follow the table's order."""
    options = []
    for row, item in enumerate(items):
        heads, *others = item.values()
        for head in heads:
            worth = -head.cost
            for cells in others:
                costs = (
                    cell.cost + _COST_OF_DISTANCE * abs(offset)
                    for cell, offset in _near(printed, head, cells)
                )
                worth += _CELL_WORTH - min(costs, default=_CELL_WORTH)
            # A bare "1" is on any page, so a head must be a telling one or have company.
            if worth > 0 or not others or len(printed.text_of(head)) > 3:
                options.append((-round(worth, 1), -len(head.positions), row, head))
    placed, used = {}, set[int]()
    for *_, row, head in sorted(options):
        if row not in placed and used.isdisjoint(head.positions):
            placed[row] = head
            used.update(head.positions)
    return placed


def narrow(printed: Printed, items: list[Candidates]) -> list[Candidates]:
    """Each item with one head at most, and only the matches that are in its row."""
    heads = _place_heads(printed, items)
    in_heads = {position for head in heads.values() for position in head.positions}
    narrowed: list[Candidates] = []
    for row, item in enumerate(items):
        narrowed.append({label: [] for label in item})
        if row not in heads:
            continue
        head_label, *labels = item
        narrowed[row][head_label] = [heads[row]]
        for label in labels:
            narrowed[row][label] = [
                cell
                for cell, offset in _near(printed, heads[row], item[label])
                if in_heads.isdisjoint(cell.positions)
                and not (offset and any(not _offset(printed, h, cell) for h in heads.values()))
            ]
    return narrowed


def place_cells(printed: Printed, items: list[Candidates], score: Scorer) -> list[dict[str, Match]]:
    """The cells of narrowed items. A word goes to one cell only."""
    placed: list[dict[str, Match]] = [{} for _ in items]
    columns: dict[str, list[tuple[int, Match, float]]] = {}
    for row, item in enumerate(items):
        head_label, *labels = item
        for head in item[head_label]:
            placed[row][head_label] = head
            for label in labels:
                cells = [(row, cell, _offset(printed, head, cell)) for cell in item[label]]
                columns.setdefault(label, []).extend(cells)
    options = []
    for label, column in columns.items():
        others = len({row for row, _, _ in column}) - 1
        agreeing = _rows_agreeing(printed, column)
        most = max(agreeing, default=0)
        for (row, cell, offset), agreed in zip(column, agreeing, strict=True):
            # Outside a column that the other rows keep to, an equal value is chance.
            if agreed or most < (1 if offset else 2):
                worth = score(label, cell) - _COST_OF_DISTANCE * abs(offset)
                worth += _ALIGNED_WORTH * agreed / max(others, 1)
                options.append((worth, row, label, cell))
    # The cell with the clearest favourite chooses first: a price and an equal amount sort out.
    for _, row, label, cell in assign(options):
        placed[row][label] = cell
    return placed


def _rows_agreeing(printed: Printed, column: list[tuple[int, Match, float]]) -> list[int]:
    """For each cell, how many other rows have one in line with it, on its side of the head."""
    rows = np.array([row for row, _, _ in column])
    sides = np.sign([offset for _, _, offset in column])
    starts, ends = np.reshape([printed.extent(cell.positions) for _, cell, _ in column], (-1, 2)).T
    counts = []
    for at, (row, cell, _) in enumerate(column):
        slack = printed.height(cell.anchor) / 2
        aligned = (sides == sides[at]) & (starts < ends[at] + slack) & (ends > starts[at] - slack)
        counts.append(int(np.count_nonzero(np.bincount(rows[aligned & (rows != row)]))))
    return counts
