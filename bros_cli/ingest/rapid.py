"""The default OCR engine: find the lines, turn the page upright, read each line, split it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import cv2
import numpy as np
from PIL import Image

from bros_cli.ingest.rapid_lines import (
    Map,
    Strip,
    aligned,
    find_large_strips,
    find_strips,
    main_direction,
)
from bros_cli.ingest.rapid_models import Pixels, load_models
from bros_cli.ingest.rapid_words import Reading, read_strip
from bros_cli.ingest.sheet import Sheet, quads_along

_LEGIBLE, _CERTAIN = 0.5, 0.96
_MUCH_MISSED = 0.3  # of the lines; a barcode or a signature is less
_SAMPLES = 5  # lines that are read both ways round to tell up from down
_TEXT_HEIGHT = 0.75  # of a strip; makes boxes as tall as a PDF's own

_Reader = Callable[[Strip], Reading]


def read_image(image: Image.Image, threads: int, large_print: bool = False) -> Sheet:
    cv2.setNumThreads(0)  # our own threads already fill the cores
    models, find = load_models(), find_large_strips if large_print else find_strips
    conversion = cv2.COLOR_GRAY2BGR if image.mode == "L" else cv2.COLOR_RGB2BGR
    pixels: Pixels = np.asarray(cv2.cvtColor(np.asarray(image), conversion), np.uint8)
    with ThreadPoolExecutor(threads) as pool:
        each: Map = pool.map if threads > 1 else map
        strips = find(models, pixels, each)
        read = cache(partial(read_strip, models, pixels))  # the samples need no second reading
        turns = _quarter_turns(read, strips, each)
        if turns:
            # The detector is at its best on upright text, and a turned page then reads the same.
            pixels = np.ascontiguousarray(np.rot90(pixels, turns))
            strips = find(models, pixels, each)
            read = cache(partial(read_strip, models, pixels))
        angle = main_direction(strips) if strips else 0.0
        lines = list(each(partial(_read, read, angle), strips))
    return _sheet(lines, pixels.shape[1], pixels.shape[0]).turned(turns)


def _quarter_turns(read: _Reader, strips: list[Strip], each: Map) -> int:
    """How far the text is turned clockwise."""
    if not strips:
        return 0
    angle = main_direction(strips)
    along = [strip for strip in strips if (strip.angle > 45) == (angle > 45)] or strips
    samples = sorted(along, key=lambda strip: abs(strip.length / strip.height - 6))[:_SAMPLES]

    def confidence(strip: Strip) -> float:
        return read(strip).confidence

    forwards = np.mean(list(each(confidence, samples)))
    is_reversed = forwards < _CERTAIN and (
        np.mean(list(each(confidence, map(Strip.reversed, samples)))) > forwards + 0.02
    )
    return (angle > 45) + 2 * bool(is_reversed)


def _read(read: _Reader, angle: float, strip: Strip) -> Reading:
    strip = aligned(strip, angle)
    # Text in the margin may run up or down.
    ways = [strip, strip.reversed()] if abs(strip.angle - angle) > 45 else [strip]
    return max(map(read, ways), key=lambda one: one.confidence)


def _sheet(readings: list[Reading], width: int, height: int) -> Sheet:
    texts, rows = [], []
    for strip, confidence, words, _ in readings:
        cos, sin = strip.direction
        x, y = strip.x * cos + strip.y * sin, strip.y * cos - strip.x * sin
        reach = _TEXT_HEIGHT * strip.height / 2
        for text, start, end in words if confidence > _LEGIBLE else ():
            left, right = x + (start - 0.5) * strip.length, x + (end - 0.5) * strip.length
            texts.append(text)
            rows.append((cos, sin, left, y - reach, right, y + reach, confidence))
    table = np.reshape(rows, (-1, 7))
    quads = quads_along(table[:, :2], table[:, 2:6])
    missed = [one for one in readings if not one.is_whole or one.confidence <= _LEGIBLE]
    is_doubtful = len(missed) > max(_MUCH_MISSED * len(readings), 1)
    return Sheet(width, height, "rapidocr", texts, quads, table[:, 6], is_doubtful)
