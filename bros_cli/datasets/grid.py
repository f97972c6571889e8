"""A table's cells as entities, with a link to each neighbour on the right and below."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bros_cli.document import Entity, Link


class Cell(NamedTuple):
    words: tuple[int, ...]
    rows: range
    columns: range


def linked_cells(cells: Iterable[Cell]) -> tuple[list[Entity], list[Link]]:
    """Blank cells are passed over, as in the ICDAR 2013 and SciTSR scores."""
    filled = [cell for cell in cells if cell.words]
    tracks = defaultdict(list)
    for index, cell in enumerate(filled):
        for row in cell.rows:
            tracks["right", row].append((cell.columns.start, index))
        for column in cell.columns:
            tracks["below", column].append((cell.rows.start, index))
    links = {
        Link(label, parent, child)
        for (label, _), track in tracks.items()
        for (_, parent), (_, child) in pairwise(sorted(track))
    }
    return [Entity("cell", cell.words) for cell in filled], sorted(links)
