"""The default OCR engine: find the lines, turn the page upright, read each line, split it."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import cv2
import numpy as np
from PIL import Image

from bros_cli.document.geometry import Floats
from bros_cli.ingest.rapid_lines import Map, Strip, aligned, cut_out, find_strips, main_direction
from bros_cli.ingest.rapid_models import Line, Models, Pixels, load_models
from bros_cli.ingest.sheet import Sheet, quads_along

_LEGIBLE, _CERTAIN = 0.5, 0.96
_SAMPLES = 5  # lines that are read both ways round to tell up from down
_TEXT_HEIGHT = 0.8  # of a strip; makes boxes as tall as a PDF's own


def read_image(image: Image.Image, threads: int) -> Sheet:
    cv2.setNumThreads(0)  # our own threads already fill the cores
    models = load_models()
    pixels = np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR))
    with ThreadPoolExecutor(threads) as pool:
        each: Map = pool.map if threads > 1 else map
        strips = find_strips(models, pixels, each)
        turns = _quarter_turns(models, pixels, strips, each)
        if turns:
            # The detector is at its best on upright text, and a turned page then reads the same.
            pixels = np.ascontiguousarray(np.rot90(pixels, turns))
            strips = find_strips(models, pixels, each)
        angle = main_direction(strips) if strips else 0.0
        lines = list(each(partial(_read, models, pixels, angle), strips))
    return _words(lines, pixels.shape[1], pixels.shape[0]).turned(turns)


def _quarter_turns(models: Models, pixels: Pixels, strips: list[Strip], each: Map) -> int:
    """How far the text is turned clockwise."""
    if not strips:
        return 0
    angle = main_direction(strips)
    along = [strip for strip in strips if (strip.angle > 45) == (angle > 45)] or strips
    samples = sorted(along, key=lambda strip: abs(strip.length / strip.height - 6))[:_SAMPLES]

    def confidence(strip: Strip) -> float:
        return models.read_line(cut_out(pixels, strip)).confidence

    forwards = np.mean(list(each(confidence, samples)))
    is_reversed = forwards < _CERTAIN and (
        np.mean(list(each(confidence, map(Strip.reversed, samples)))) > forwards + 0.02
    )
    return (angle > 45) + 2 * bool(is_reversed)


def _read(models: Models, pixels: Pixels, angle: float, strip: Strip) -> tuple[Strip, Line]:
    strip = aligned(strip, angle)
    # Text in the margin may run up or down.
    ways = [strip, strip.reversed()] if abs(strip.angle - angle) > 45 else [strip]
    readings = [(way, models.read_line(cut_out(pixels, way))) for way in ways]
    return max(readings, key=lambda reading: reading[1].confidence)


def _words(lines: list[tuple[Strip, Line]], width: int, height: int) -> Sheet:
    texts, rows = [], []
    for strip, line in lines:
        if line.confidence < _LEGIBLE:
            continue
        cos, sin = strip.direction
        x, y = strip.x * cos + strip.y * sin, strip.y * cos - strip.x * sin
        reach = _TEXT_HEIGHT * strip.height / 2
        places = x + (line.places - 0.5) * strip.length
        half = _pitch(places, strip) / 2
        for word in re.finditer(r"\S+", line.text):
            left, right = places[word.start()] - half, places[word.end() - 1] + half
            texts.append(word[0])
            rows.append((cos, sin, left, y - reach, right, y + reach, line.confidence))
    table = np.reshape(rows, (-1, 7))
    quads = quads_along(table[:, :2], table[:, 2:6])
    return Sheet(width, height, "rapidocr", texts, quads, table[:, 6])


def _pitch(places: Floats, strip: Strip) -> float:
    """The usual distance from one character to the next."""
    steps = np.diff(places)
    return min(float(np.median(steps)), strip.height) if len(steps) else 0.4 * strip.height
