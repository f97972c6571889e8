"""Finds the lines of text in a picture, and cuts them out."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np

from bros_cli.document.geometry import Floats
from bros_cli.ingest.rapid_models import LINE_HEIGHT, Models, Pixels
from bros_cli.ingest.sheet import weighted_median

Map = Callable[..., Iterator[Any]]

_INK, _SURE = 0.3, 0.5  # the detector's thresholds for a pixel and for a whole line
_UNSHRINK = 1.6  # it marks only the core of a line
# The detector's cost follows its pixels, so it sees the page small unless the print is fine.
_GLANCE, _FIRST_LOOK = 200_000, 450_000
_FINE_PRINT, _GOOD_PRINT = 15.0, 20.0  # line heights in the detector's pixels
_FAINTEST = 12  # grey levels; a row or a column with less contrast is blank
_BLANK_KEPT = np.ones((65, 1), np.uint8)  # around the marks, both sides together
_CLOSEST_LOOK = 4_000_000
_TILE, _MARGIN = 750_000, 64  # keeps the detector's memory bounded
_LONGEST = 6000  # pixels of a line at the recogniser's height


class Strip(NamedTuple):
    """A turned rectangle around one line."""

    x: float
    y: float
    length: float
    height: float
    angle: float  # degrees clockwise

    @property
    def direction(self) -> tuple[float, float]:
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))

    def reversed(self) -> Strip:
        return self._replace(angle=self.angle + 180)


def find_strips(models: Models, pixels: Pixels, each: Map) -> list[Strip]:
    """Angles are from -45 to 135: which way a line runs is for the recogniser to say."""
    height, width = pixels.shape[:2]
    # A long receipt has more lines, not smaller ones.
    area = min(height, width) * min(max(height, width), 2 * min(height, width))
    scale = min(math.sqrt(_FIRST_LOOK / area), 2.0, math.sqrt(4 * _CLOSEST_LOOK / (height * width)))
    strips = _strips_at(models, pixels, scale, each)
    closest = min(math.sqrt(_CLOSEST_LOOK / area), 2.0)
    if not _has_lines(strips):  # its marks may be print too fine to make out
        closer = _strips_at(models, pixels, closest, each) if closest > 1.2 * scale else []
        return closer if _has_lines(closer) else strips or closer
    fine = np.quantile([strip.height for strip in strips], 0.2)
    better = min(_GOOD_PRINT / fine, closest)
    if fine * scale < _FINE_PRINT and better > 1.2 * scale:
        return _strips_at(models, pixels, better, each) or strips
    return strips


def find_large_strips(models: Models, pixels: Pixels, each: Map) -> list[Strip]:
    """The same for a logo: one quick look, which misses fine print."""
    scale = min(math.sqrt(_GLANCE / (pixels.shape[0] * pixels.shape[1])), 2.0)
    return _strips_at(models, pixels, scale, each)


def _has_lines(strips: list[Strip]) -> bool:
    return any(strip.length > 2.5 * strip.height for strip in strips)


def main_direction(strips: list[Strip]) -> float:
    """The angle of most lines. Only long ones show it."""
    lengths = np.array([max(strip.length / strip.height - 1.5, 1e-3) for strip in strips])
    angles = np.array([strip.angle for strip in strips])
    steep = angles > 45
    chosen = steep == (lengths[steep].sum() > lengths[~steep].sum())
    return weighted_median(angles[chosen], lengths[chosen]) if lengths.max() > 0.5 else 0.0


def aligned(strip: Strip, angle: float) -> Strip:
    """A short line's own angle is noise, and a lone `1` stands taller than it is wide."""
    turn = math.radians(strip.angle - angle)
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    if strip.length > (2.6 if sin > cos else 3.0) * strip.height:
        return strip
    length, height = (strip.height, strip.length) if sin > cos else (strip.length, strip.height)
    return strip._replace(length=length, height=height, angle=angle)


def cut_out(pixels: Pixels, strip: Strip) -> Pixels:
    """The line, level and at the recogniser's size."""
    width = min(max(round(LINE_HEIGHT * strip.length / strip.height), 8), _LONGEST)
    # Sampling alone would skip the thin strokes of large print.
    spare = max(int(strip.height / LINE_HEIGHT + 0.5), 1)
    size = np.array([width, LINE_HEIGHT]) * spare
    cos, sin = strip.direction
    steps = np.array([[cos, -sin], [sin, cos]]) * ((strip.length, strip.height) / size)
    origin = (strip.x - 0.5, strip.y - 0.5) - steps @ (size - 1) / 2
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    matrix = np.column_stack([steps, origin])
    line = cv2.warpAffine(pixels, matrix, size.tolist(), None, flags, cv2.BORDER_REPLICATE)
    return resized(np.asarray(line), width, LINE_HEIGHT)


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if width < pixels.shape[1] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method))


def _strips_at(models: Models, pixels: Pixels, scale: float, each: Map) -> list[Strip]:
    height, width = (max(round(side * scale), 1) for side in pixels.shape[:2])
    small = resized(pixels, width, height)
    stretch = np.array(pixels.shape[1::-1]) / (width, height)
    chances = _map_of_marked_part(models, small, each)
    cores = cv2.dilate((chances > _INK).view(np.uint8), np.ones((2, 2), np.uint8))
    strips = []
    for outline in cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, wide, tall = cv2.boundingRect(outline)
        inside = np.zeros((tall, wide), np.uint8)
        cv2.fillPoly(inside, [outline - (left, top)], (1,))
        chance = cv2.mean(chances[top : top + tall, left : left + wide], inside)[0]
        if chance > _SURE and min(wide, tall) > 2:
            strips.append(_strip_around(outline[:, 0] * stretch, scale))
    return sorted(strips, key=lambda strip: (strip.y, strip.x))


def _strip_around(outline: Floats, scale: float) -> Strip:
    (x, y), (length, height), angle = cv2.minAreaRect(outline.astype(np.float32))
    if height > length:
        length, height, angle = height, length, angle + 90
    height = max(height, 2 / scale)
    growth = _UNSHRINK * length * height / (length + height)
    return Strip(x, y, length + growth, height + growth, (angle + 45) % 180 - 45)


def _map_of_marked_part(models: Models, pixels: Pixels, each: Map) -> Floats:
    """Blank bands are left out: they cost time, and much white makes the detector lose lines."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    rows, columns = (
        np.flatnonzero(cv2.dilate(np.ptp(grey, axis)[:, None], _BLANK_KEPT) > _FAINTEST)
        for axis in (1, 0)
    )
    chances = np.zeros(grey.shape, np.float32)
    if len(rows) and len(columns):
        padding = (0, -len(rows) % 32), (0, -len(columns) % 32), (0, 0)
        marked = np.pad(pixels[rows][:, columns], padding, mode="edge")
        chances[np.ix_(rows, columns)] = _text_map(models, marked, each)[
            : len(rows), : len(columns)
        ]
    return chances


def _text_map(models: Models, pixels: Pixels, each: Map) -> Floats:
    """The detector's map, made in overlapping bands across the longer side."""
    height, width = pixels.shape[:2]
    if height * width <= _TILE:
        return models.text_map(pixels)
    axis, side = (0, height) if height >= width else (1, width)
    step = 32 * math.ceil(side / 32 / math.ceil(height * width / _TILE))

    def band(start: int) -> Floats:
        first = max(start - _MARGIN, 0)
        rows = np.arange(first, min(start + step + _MARGIN, side))
        chances = models.text_map(pixels.take(rows, axis))
        return chances.compress((rows >= start) & (rows < start + step), axis)

    return np.concatenate(list(each(band, range(0, side, step))), axis)
