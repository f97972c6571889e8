"""Reads one line of text, and finds where its words begin and end."""

import re
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from bros_cli.document.geometry import Bools
from bros_cli.ingest.rapid_lines import Strip, cut_out, resized
from bros_cli.ingest.rapid_models import LINE_HEIGHT, Line, Models, Pixels

# The recogniser's cost follows a line's width, and it says one character for each 8 pixels at
# most. So wide print is squeezed, and narrow print stretched, or it loses double letters.
_FRAME = 8
_PIXELS_PER_STROKE = 10.5
_MOST_SQUEEZE, _MOST_STRETCH = 0.65, 1.25
# It also leaves out spaces that it half believes in. Blank paper settles those.
_SPACE_CHANCE, _SPACE_WIDTH = 0.03, 0.25 * LINE_HEIGHT
_REACH = 0.5 * LINE_HEIGHT
_WITHIN_NUMBER = re.compile(r"(?<=\d)(?=[.,]?\d)|(?<=\d[.,])(?=\d)")
_CJK = re.compile("[\u3040-\u9fff]")
_WORD = re.compile(r"\S+( @[\w-]+\.[a-z]\S*)?")  # it puts a space into e-mail addresses
_MOST_STROKES = 3.5  # that a level cut through one character meets
_NARROW_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class Reading(NamedTuple):
    strip: Strip
    confidence: float
    words: list[tuple[str, float, float]]  # each with its ends, as fractions of the strip
    is_whole: bool


def read_strip(models: Models, pixels: Pixels, strip: Strip) -> Reading:
    crop = cut_out(pixels, strip)
    ink = _ink(crop)
    natural = crop.shape[1]
    strokes = np.diff(ink[4:-4:2], axis=1).sum(axis=1).max() / 2
    width = np.clip(
        _PIXELS_PER_STROKE * strokes + LINE_HEIGHT / 2,
        _MOST_SQUEEZE * natural,
        _MOST_STRETCH * natural,
    )
    line = models.read_line(resized(crop, max(round(width / _FRAME), 4) * _FRAME, LINE_HEIGHT))
    # Letters that it does not know, such as Cyrillic, it passes over with full confidence.
    characters = len(line.text.replace(" ", "")) + len(_CJK.findall(line.text))
    is_whole = bool(strokes <= _MOST_STROKES * (characters + 1))
    return Reading(strip, line.confidence, _split(line, ink.max(axis=0)), is_whole)


def _ink(crop: Pixels) -> Bools:
    """The line's middle rows, which its neighbours and underlines do not reach."""
    grey = cv2.cvtColor(crop[LINE_HEIGHT // 4 : -LINE_HEIGHT // 5], cv2.COLOR_BGR2GRAY)
    light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1] > 0
    paper_is_light = light[:, [0, -1]].mean() + light.mean() > 1
    return np.asarray(light != paper_is_light)


def _split(line: Line, inked: Bools) -> list[tuple[str, float, float]]:
    text, places = line.text, line.places * len(inked)
    if not _CJK.search(text):  # Chinese punctuation slips into Latin lines
        text = text.translate(_NARROW_FORMS)
    blanks = np.flatnonzero(np.diff(inked, prepend=True, append=True)).reshape(-1, 2)
    wide = blanks[blanks[:, 1] - blanks[:, 0] > _SPACE_WIDTH].mean(axis=1)
    cuts = {
        cut
        for cut in places.searchsorted(wide).tolist()
        if 0 < cut < len(text)
        and line.spaces[cut - 1] > _SPACE_CHANCE
        and "@" not in text[cut - 1 : cut + 1]
        and not _WITHIN_NUMBER.match(text, cut)
    }
    spans = [
        span
        for word in _WORD.finditer(text)
        for span in pairwise(sorted({*word.span(), *cuts.intersection(range(*word.span()))}))
    ]
    middles = [(places[left[1] - 1] + places[right[0]]) / 2 for left, right in pairwise(spans)]
    words = []
    for (first, stop), (low, high) in zip(spans, pairwise([0, *middles, len(inked)]), strict=False):
        # Characters are placed only roughly; the ink near the outer ones shows the true ends.
        start, end = places[first], places[stop - 1]
        low, high = int(max(low, start - _REACH)), int(min(high, end + _REACH))
        columns = np.append(low + np.flatnonzero(inked[low:high]), (start - 3, end + 3))
        ends = (columns.min() - 1) / len(inked), (columns.max() + 2) / len(inked)
        words.append((text[first:stop].replace(" ", ""), *ends))
    return words
