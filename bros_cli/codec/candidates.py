"""The few neighbours that pair heads score for each word or entity, so memory stays linear."""

from collections.abc import Callable

import numpy as np

from bros_cli.document.geometry import Bools, Floats, Ints

_PREDECESSORS = 24
_PARENTS = 64
_ROWS_AT_ONCE = 256


def everything(count: int) -> Ints:
    return np.broadcast_to(np.arange(count), (count, count))


def predecessors(boxes: Floats, phrase_boxes: Floats, opens: Bools, closes: Bools) -> Ints:
    """[words, k] words that may come just before each word in an entity, likeliest first."""
    # An entity wraps from a phrase's last word to another's first, however long the lines are.
    followers = np.where(opens[:, None], phrase_boxes, boxes)
    leaders = np.where(closes[:, None], phrase_boxes, boxes)
    inside_phrase = 1.5 * ~closes

    def cost(rows: Ints) -> Floats:
        below = leaders[:, 1] > followers[rows, 1, None] + 0.5
        costs: Floats = _gaps(followers[rows], leaders, across=0.3) + inside_phrase + 3.0 * below
        costs[np.arange(len(rows)), rows - 1] = -1
        return costs

    return _cheapest(cost, len(boxes), _PREDECESSORS)


def parents(boxes: Floats, labels: Ints, may_link: Bools) -> Ints:
    """[entities, k] entities that may be each one's parent. `may_link` is [child, parent]."""

    def cost(rows: Ints) -> Floats:
        allowed = may_link[labels[rows]][:, labels]
        return np.where(allowed, _gaps(boxes[rows], boxes, across=0.1), np.inf)

    return _cheapest(cost, len(boxes), _PARENTS)


def _gaps(some: Floats, boxes: Floats, across: float) -> Floats:
    """The empty space between boxes. Along a line it counts only `across` times as much."""
    left, top, right, bottom = some.T[:, :, None]
    horizontal = np.maximum(left - boxes[:, 2], boxes[:, 0] - right).clip(min=0)
    vertical = np.maximum(top - boxes[:, 3], boxes[:, 1] - bottom).clip(min=0)
    gaps: Floats = across * horizontal + vertical
    return gaps


def _cheapest(cost: Callable[[Ints], Floats], count: int, most: int) -> Ints:
    """A row with too few candidates is filled up with its own index, which heads ignore."""
    most = min(most, count)
    chosen = np.empty((count, most), dtype=np.int64)
    for start in range(0, count, _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, count))
        # The bits of a positive float sort as it does. With the index beside them no two keys
        # are equal, so every processor's sort gives the same candidates.
        costs = (cost(rows) + 2).astype(np.float32)
        costs[np.arange(len(rows)), rows] = np.inf
        keys = costs.view(np.int32).astype(np.int64) << 32 | np.arange(count)
        best = np.sort(np.partition(keys, most - 1, axis=1)[:, :most], axis=1) & 0xFFFFFFFF
        reachable = np.isfinite(np.take_along_axis(costs, best, axis=1))
        chosen[rows] = np.where(reachable, best, rows[:, None])
    return chosen
