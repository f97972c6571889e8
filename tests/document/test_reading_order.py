import math
from dataclasses import replace

import numpy as np
import pytest

from bros_cli.document import Page
from bros_cli.document.order import layouts, reading_order
from bros_cli.training.orders import reorder
from tests import tiny


def texts(document):
    return [document.words[index].text for index in reading_order(document)]


@pytest.mark.parametrize("order", ["shuffled", "xy", "yx"])
@pytest.mark.parametrize("rows", [5, 200])
def test_words_are_read_line_by_line_whatever_their_order(order, rows):
    document = tiny.form(3, rows)
    mixed = reorder(document, order, np.random.default_rng(0))
    assert texts(mixed) == [word.text for word in document.words]


@pytest.mark.parametrize("angle", [3, 90, 180, 270])
def test_a_turned_page_is_read_upright(angle):
    document = replace(tiny.form(3), pages=[Page(1, 800, 800)])
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    words = []
    for word in document.words:
        corners = (np.reshape(word.quad, (4, 2)) - 0.5) @ [[cos, sin], [-sin, cos]] + 0.5
        words.append(word._replace(quad=tuple(corners.ravel())))
    turned = replace(document, pages=[Page(1, 800, 800, angle)], words=words)
    assert texts(turned) == texts(document)


def test_close_words_form_a_phrase_and_blank_ones_are_left_out():
    words = [tiny.word(text, left, 0.1) for text, left in [("net", 0.1), ("sum", 0.13), ("5", 0.8)]]
    (layout,) = layouts(replace(tiny.form(0), words=[*words, tiny.word(" ", 0.5, 0.5)]))
    assert (layout.phrase.tolist(), layout.line.tolist()) == ([0, 0, 1], [0, 0, 0])
