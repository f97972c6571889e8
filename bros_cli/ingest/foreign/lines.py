"""Lines of words, as other engines give them, to a sheet whose quads run as the text does."""

import math
import re
import unicodedata
from typing import NamedTuple

import numpy as np

from bros_cli.document.geometry import Floats, Ints
from bros_cli.ingest.sheet import Sheet, weighted_median

Point = tuple[float, float]
_NEGLIGIBLE = 0.75  # degrees that descenders alone can suggest


class Token(NamedTuple):
    text: str
    corners: list[Point]
    confidence: float = 1.0


def box(left: float, top: float, right: float, bottom: float, clockwise: float = 0) -> list[Point]:
    """The corners of a box, from the top left of text that is turned so many degrees."""
    (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    turns = round(clockwise / 90) % 4
    return corners[turns:] + corners[:turns]


def four_corners(polygon: list[Point]) -> list[Point]:
    xs, ys = zip(*polygon, strict=True)
    return polygon if len(polygon) == 4 else box(min(xs), min(ys), max(xs), max(ys))


def split_line(line: Token) -> list[Token]:
    """The words of a line that has only one box, spaced by their share of its characters."""
    text = " ".join(line.text.split())
    top_left, top_right, bottom_right, bottom_left = np.array(line.corners, dtype=float)
    words = []
    for word in re.finditer(r"\S+", text):
        shares = np.array(word.span())[:, None] / len(text)
        top = top_left + shares * (top_right - top_left)
        bottom = bottom_left + shares * (bottom_right - bottom_left)
        corners = [(x, y) for x, y in (*top, *bottom[::-1])]
        words.append(Token(word[0], corners, line.confidence))
    return words


def make_sheet(engine: str, size: Point | None, lines: list[list[Token]]) -> Sheet:
    """Without a `size`, the page ends where equal margins would put its edges."""
    lines = [kept for line in lines if (kept := [word for word in line if word.text.strip()])]
    words = [word for line in lines for word in line]
    if not words:
        width, height = size if size and min(size) > 0 else (1, 1)
        return Sheet(width, height, engine)
    quads = np.array([word.corners for word in words], dtype=float)
    if not np.isfinite(quads).all():
        raise ValueError("a coordinate is not a number")
    if not size or min(size) <= 0:
        size = tuple((quads.max(axis=(0, 1)) + quads.min(axis=(0, 1)).clip(1)).tolist())
    confidences = np.array([word.confidence for word in words], dtype=float)
    texts = [word.text for word in words]
    sheet = Sheet(size[0], size[1], engine, texts, _oriented(quads, lines), confidences)
    if 2 * len(sheet.visible().texts) < len(words):
        raise ValueError(f"most words lie outside the page of {size[0]:g} by {size[1]:g}")
    return sheet


def _oriented(quads: Floats, lines: list[list[Token]]) -> Floats:
    """Upright boxes do not say how a page is turned, but the order of each line's words does."""
    counts = np.array([len(line) for line in lines])
    ends = counts.cumsum()
    firsts = quads[ends - counts]
    runs = quads[ends - 1].mean(axis=1) - firsts.mean(axis=1)
    lengths = np.hypot(*runs.T) * [not _runs_leftwards(line) for line in lines]
    if not lengths.any():
        return quads
    rolls = (_quarters(runs) - _quarters(firsts[:, 1] - firsts[:, 0])) % 4
    roll = np.bincount(rolls, lengths).argmax()
    # One line against the rest is text in the margin if it crosses them, else just out of order.
    rolls = np.where((lengths > 0) & (rolls % 2 != roll % 2), rolls, roll)
    order = (np.arange(4) + np.repeat(rolls, counts)[:, None]) % 4
    quads = np.take_along_axis(quads, order[..., None], axis=1)

    sides = quads[:, 1] - quads[:, 0]
    long = lengths > 10 * np.median(np.hypot(*(quads[:, 3] - quads[:, 0]).T))
    if long.sum() < 3 or sides.prod(axis=1).any():  # the engine gave slanted quads itself
        return quads
    angles = (np.degrees(np.arctan2(runs[long, 1], runs[long, 0])) + 45) % 90 - 45
    skew = weighted_median(angles, lengths[long])
    return _slanted(quads, math.radians(skew)) if abs(skew) > _NEGLIGIBLE else quads


def _quarters(runs: Floats) -> Ints:
    return np.asarray(np.rint(np.arctan2(runs[:, 1], runs[:, 0]) / (np.pi / 2)), dtype=int)


def _runs_leftwards(line: list[Token]) -> bool:
    return any(unicodedata.bidirectional(word.text[0]) in ("R", "AL", "AN") for word in line)


def _slanted(quads: Floats, skew: float) -> Floats:
    """The skewed words that these upright boxes enclose."""
    cos, sin = math.cos(skew), math.sin(skew)
    along, down = quads[:, 1] - quads[:, 0], quads[:, 3] - quads[:, 0]
    excess = abs(sin) * np.hypot(*along.T) / np.hypot(*down.T).clip(1e-9)
    down = down * (1 - excess.clip(0, 0.7))[:, None]
    offsets = np.stack([-along - down, along - down, along + down, down - along], axis=1) / 2
    return np.asarray(quads.mean(axis=1, keepdims=True) + offsets @ [[cos, sin], [-sin, cos]])
