"""The words of one page as arrays, on their way from a reader to a document."""

from collections.abc import Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from bros_cli.document import Page, Word
from bros_cli.document.geometry import Bools, Floats, bounds

_LEVEL = 0.2  # degrees of skew that are only noise


class Sheet(NamedTuple):
    width: float
    height: float
    engine: str
    texts: Sequence[str] = ()
    quads: Floats = np.zeros((0, 4, 2))
    """[words, 4, 2] in the page's units, origin top left, corners in the order of reading."""
    confidences: Floats = np.zeros(0)
    is_doubtful: bool = False
    """Whether OCR saw much text that it could not read."""

    def where(self, keep: Bools) -> Sheet:
        texts = list(compress(self.texts, keep.tolist()))
        return self._replace(
            texts=texts, quads=self.quads[keep], confidences=self.confidences[keep]
        )

    def resized(self, width: float, height: float) -> Sheet:
        quads = self.quads * (width / self.width, height / self.height)
        return self._replace(width=width, height=height, quads=quads)

    def turned(self, quarters: int) -> Sheet:
        """The same page after it is turned clockwise."""
        if not quarters % 4:
            return self
        quads = self.quads[..., ::-1] * (-1, 1) + (self.height, 0)
        return self._replace(width=self.height, height=self.width, quads=quads).turned(quarters - 1)

    def completed_by(self, other: Sheet) -> Sheet:
        """With those of the other's words that stand where this sheet has none."""
        ours, theirs = bounds(self.quads)[:, None], bounds(other.quads)
        shared = np.minimum(ours[..., 2:], theirs[:, 2:]) - np.maximum(ours[..., :2], theirs[:, :2])
        covered = shared.clip(0).prod(axis=2).sum(axis=0)
        new = other.where(covered < 0.35 * (theirs[:, 2:] - theirs[:, :2]).prod(axis=1))
        return self._replace(
            engine=other.engine if new.texts else self.engine,
            is_doubtful=other.is_doubtful,
            texts=[*self.texts, *new.texts],
            quads=np.concatenate([self.quads, new.quads]),
            confidences=np.concatenate([self.confidences, new.confidences]),
        )

    def visible(self) -> Sheet:
        boxes = bounds(self.quads)
        inside = (boxes[:, 2:] > 0) & (boxes[:, :2] < (self.width, self.height))
        return self if inside.all() else self.where(np.asarray(inside.all(axis=1)))

    def numbered(self, number: int) -> tuple[Page, list[Word]]:
        """The page and its words, clipped to it."""
        sheet = self.visible()
        angle = main_angle(sheet.quads, np.array([len(text) for text in sheet.texts], float))
        quads = (sheet.quads / (self.width, self.height)).clip(0, 1).reshape(-1, 8).round(5)
        confidences = sheet.confidences.astype(float).clip(0, 1).round(3).tolist()
        words = map(Word, sheet.texts, repeat(number), map(tuple, quads.tolist()), confidences)
        size = round(float(self.width), 2), round(float(self.height), 2)
        return Page(number, *size, angle, self.engine), list(words)


def main_angle(quads: Floats, weights: Floats) -> float:
    """The direction in which most of the text runs, in degrees clockwise from -45 to 315."""
    if not len(quads):
        return 0.0
    run = quads[:, 1] - quads[:, 0]
    angles = (np.degrees(np.arctan2(run[:, 1], run[:, 0])) + 45) % 360
    quarters = (angles // 90).astype(int)
    quarter = int(np.bincount(quarters, weights).argmax())
    chosen = quarters == quarter
    skew = weighted_median(angles[chosen], weights[chosen]) - 45 - 90 * quarter
    return round(90.0 * quarter + (skew if abs(skew) > _LEVEL else 0), 2)


def weighted_median(values: Floats, weights: Floats) -> float:
    order = values.argsort()
    sums = weights[order].cumsum()
    return float(values[order[sums.searchsorted(sums[-1] / 2)]])


def quads_along(direction: Floats, boxes: Floats) -> Floats:
    """Quads of boxes [n, 4] whose x is measured along `direction` [n, 2] and y across it."""
    across = direction[:, ::-1] * (-1, 1)
    xs, ys = boxes[:, [0, 2, 2, 0], None], boxes[:, [1, 1, 3, 3], None]
    quads: Floats = xs * direction[:, None] + ys * across[:, None]
    return quads


def corners(boxes: Floats) -> Floats:
    """Upright quads of boxes [n, 4], whichever two opposite corners they name."""
    left_right, top_bottom = np.sort(boxes[:, 0::2]), np.sort(boxes[:, 1::2])
    return np.stack([left_right[:, [0, 1, 1, 0]], top_bottom[:, [0, 0, 1, 1]]], axis=2)
