"""Quads and boxes as arrays. A box is left, top, right, bottom."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bros_cli.document.types import Document, Page, Word

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def upright_quads(words: Iterable[Word], page: Page) -> tuple[Floats, tuple[float, float]]:
    """Corners [words, 4, 2] in the page's units with its text turned upright, and its new size."""
    size = np.array([page.width, page.height])
    quads = np.array([word.quad for word in words], dtype=np.float64).reshape(-1, 4, 2) * size
    if not page.angle:
        return quads, (page.width, page.height)
    cos, sin = math.cos(math.radians(page.angle)), math.sin(math.radians(page.angle))
    back = np.array([[cos, -sin], [sin, cos]])
    turned = size @ np.abs(back)
    return (quads - size / 2) @ back + turned / 2, (float(turned[0]), float(turned[1]))


def bounds(quads: Floats) -> Floats:
    """Boxes [n, 4] around quads [n, 4, 2]."""
    return np.concatenate([quads.min(axis=1), quads.max(axis=1)], axis=1)


def union_by_group(boxes: Floats, starts: Ints) -> Floats:
    """One box around each run of `boxes`, where the runs begin at `starts`."""
    low = np.minimum.reduceat(boxes[:, :2], starts)
    high = np.maximum.reduceat(boxes[:, 2:], starts)
    return np.concatenate([low, high], axis=1)


def box_around(document: Document, words: Iterable[int]) -> tuple[float, float, float, float]:
    """The box around some words of one page, in fractions of the page as a viewer shows it."""
    corners = [value for index in words for value in document.words[index].quad]
    xs, ys = corners[0::2], corners[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def median(values: Floats) -> float:
    """`np.median` imports `numpy.ma`, which takes longer than reading a page."""
    ordered = np.sort(values)
    return float(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2
