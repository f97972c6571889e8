"""Finds and undoes the few degrees by which a scan is off level."""

import math

import numpy as np
from PIL import Image, ImageFilter

from bros_cli.ingest.sheet import Sheet

_SIDE = 800  # pixels that the longer side is reduced to
_POINTS = 20_000
_STEEPEST, _NEGLIGIBLE = 15, 0.75  # degrees


def find_skew(grey: Image.Image) -> float:
    """The angle, clockwise, at which the ink falls into the sharpest rows or columns."""
    small = grey.reduce(math.ceil(max(grey.size) / _SIDE))
    around = np.asarray(small.filter(ImageFilter.BoxBlur(6)), dtype=np.int16)
    ink = np.argwhere(np.asarray(small) < around - 20).astype(np.float32)
    if len(ink) < 100:
        return 0.0
    # Off the pixel grid, or level would always seem the sharpest.
    chance = np.random.default_rng(0)
    ink = ink[chance.integers(len(ink), size=_POINTS)] + chance.random((_POINTS, 2), np.float32)

    def sharpness(angle: float) -> float:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        places = np.array([[cos, -sin], [sin, cos]], np.float32) @ ink.T / 2 + _SIDE
        return sum(float((np.diff(np.bincount(axis)) ** 2).sum()) for axis in places.astype(int))

    rough = max(np.arange(-_STEEPEST, _STEEPEST + 0.1, 0.5).tolist(), key=sharpness)
    skew: float = max((rough + np.arange(-0.4, 0.5, 0.1)).tolist(), key=sharpness)
    return skew if abs(skew) > _NEGLIGIBLE else 0.0


def straightened(grey: Image.Image, skew: float) -> Image.Image:
    return grey.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def unstraightened(sheet: Sheet, skew: float, size: tuple[int, int]) -> Sheet:
    """The words of a straightened image, on the image as it was."""
    cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
    centred = sheet.quads - (sheet.width / 2, sheet.height / 2)
    quads = centred @ np.array([[cos, sin], [-sin, cos]]) + np.array(size) / 2
    return sheet._replace(width=size[0], height=size[1], quads=quads)
