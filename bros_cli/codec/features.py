"""What the encoder is told of a word besides its text: place, size, spacing and letter case."""

import math
from functools import lru_cache

import numpy as np

from bros_cli.document.geometry import Floats, Ints, median
from bros_cli.document.order import Layout

FEATURES = 26
"""The first four are the word's box in page fractions, which absolute positions also read."""


def run_edges(numbers: Ints) -> tuple[np.ndarray, np.ndarray]:
    """Whether each entry is the first, and whether the last, of a run of equal numbers."""
    changes = numbers[1:] != numbers[:-1]
    return np.concatenate([[True], changes]), np.concatenate([changes, [True]])


def word_features(
    layout: Layout, texts: list[str], page_boxes: Floats, boxes: Floats, phrase_boxes: Floats
) -> Floats:
    """[words, FEATURES]. `boxes` and each word's `phrase_boxes` are in text heights."""
    left, top, right, bottom = boxes.T
    opens_phrase, closes_phrase = run_edges(layout.phrase)
    opens_line, closes_line = run_edges(layout.line)
    gaps = np.arcsinh(left[1:] - right[:-1]) * ~opens_line[1:] / 2
    letter_widths = np.log((right - left) / [len(text) for text in texts] + 0.02)
    extent = np.maximum(boxes[:, 2:].max(axis=0), 1e-6)
    measures = [
        2 * np.log(bottom - top + 0.05).clip(-1.5, 1.5),
        (letter_widths - median(letter_widths)).clip(-2, 2),
        np.concatenate([[0], gaps]),
        np.concatenate([gaps, [0]]),
        opens_phrase,
        closes_phrase,
        opens_line,
        closes_line,
        np.arcsinh(left - phrase_boxes[:, 0]) / 2,
        np.arcsinh(phrase_boxes[:, 2] - right) / 2,
        np.log(np.bincount(layout.phrase))[layout.phrase] / 2,
        np.log(np.bincount(layout.line[opens_phrase]))[layout.line],
        np.full(len(texts), layout.page.number == 1),
    ]
    in_text = boxes / np.tile(extent, 2) * 2 - 1
    shapes = np.array([_shape(text) for text in texts])
    return np.concatenate([page_boxes, in_text, np.stack(measures, axis=1), shapes], axis=1)


@lru_cache(maxsize=1 << 15)
def _shape(text: str) -> tuple[float, ...]:
    digits = sum(map(str.isdigit, text)) / len(text)
    return (text.isupper(), text[0].isupper(), text.islower(), digits, math.log(len(text)) / 2)
