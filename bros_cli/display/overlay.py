"""What is drawn over the pages, in fractions of the page as a viewer shows it."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

import numpy as np

from bros_cli.document import Document, Entity, Page, Quad
from bros_cli.document.geometry import Floats
from bros_cli.document.order import layouts
from bros_cli.document.types import KEY, VALUE
from bros_cli.training.masking import choose_masks

Point = tuple[float, float]

MASKED_AREA = "area"
_PALETTE = "#2563eb #d9480f #0b8a5c #c2255c #7c3aed #0c8599 #a16207 #4d7c0f #b91c1c #4338ca #a21caf"
_PAIR_COLOURS = {KEY: "#7b8494", VALUE: "#475569"}
# Words further apart than this many text heights get outlines of their own.
_GAP = 2.0


class Mark(NamedTuple):
    label: str
    page: int
    outlines: list[Quad]
    confidence: float | None = None

    @property
    def is_filled(self) -> bool:
        """Marks that lie over other marks are only outlined."""
        return self.label not in (KEY, VALUE, MASKED_AREA)


class Arrow(NamedTuple):
    page: int
    start: Point
    end: Point


@dataclass(frozen=True)
class Overlay:
    marks: list[Mark]
    arrows: list[Arrow]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(mark.label for mark in self.marks)

    @cached_property
    def colours(self) -> dict[str, str]:
        labels = (label for label in self.counts if label not in _PAIR_COLOURS)
        return dict(zip(labels, cycle(_PALETTE.split()), strict=False)) | _PAIR_COLOURS

    def on(self, page: Page) -> tuple[list[Mark], list[Arrow]]:
        return (
            [mark for mark in self.marks if mark.page == page.number],
            [arrow for arrow in self.arrows if arrow.page == page.number],
        )


def corners(quad: Quad, width: float, height: float) -> list[Point]:
    return [(x * width, y * height) for x, y in zip(quad[0::2], quad[1::2], strict=True)]


def entity_overlay(document: Document) -> Overlay:
    pages = {page.number: page for page in document.pages}
    by_entity = [_marks(entity, document, pages) for entity in document.entities]
    ends = ((by_entity[link.parent][0], by_entity[link.child][0]) for link in document.links)
    return Overlay(
        [mark for marks in by_entity for mark in marks],
        [
            _arrow(parent, child, pages[child.page])
            for parent, child in ends
            if parent.page == child.page
        ],
    )


def mask_overlay(document: Document, seed: int) -> Overlay:
    """One draw of what pretraining hides, with each word taken as one token."""
    rng = np.random.default_rng(seed)
    marks = []
    for layout in layouts(document):
        masks, page = choose_masks(layout, np.ones(len(layout.words), int), rng), layout.page
        areas = _as_viewed(masks.areas, layout.size, page)
        marks += [Mark(MASKED_AREA, page.number, [area]) for area in areas]
        for label, hidden in (("masked by area", masks.area), ("masked alone", masks.token)):
            words = (document.words[word] for word in layout.words[hidden].tolist())
            marks += [Mark(label, page.number, [word.quad]) for word in words]
    return Overlay(marks, [])


def _marks(entity: Entity, document: Document, pages: dict[int, Page]) -> list[Mark]:
    """One for each page that the entity is on, with an outline for each run of its words."""
    outlines: dict[int, list[Quad]] = {}
    for word in map(document.words.__getitem__, entity.words):
        runs = outlines.setdefault(word.page, [])
        if runs and _continues(runs[-1], word.quad, pages[word.page]):
            runs[-1] = (*runs[-1][:2], *word.quad[2:6], *runs[-1][6:])
        else:
            runs.append(word.quad)
    return [Mark(entity.label, page, runs, entity.confidence) for page, runs in outlines.items()]


def _continues(run: Quad, quad: Quad, page: Page) -> bool:
    _, top, bottom, _ = (complex(*point) for point in corners(run, page.width, page.height))
    start = complex(*corners(quad, page.width, page.height)[0])
    if top == bottom:
        return False
    step = (start - top) / (bottom - top)  # in text heights: real is down, and -imag is ahead
    return abs(step.real) < 0.5 and -0.5 < -step.imag < _GAP


def _arrow(parent: Mark, child: Mark, page: Page) -> Arrow:
    """Between the two edges that are nearest each other."""
    sides = []
    for mark in (parent, child):
        points = np.array(mark.outlines[0]).reshape(4, 2)
        sides.append([(x, y) for x, y in ((points + np.roll(points, 1, axis=0)) / 2).tolist()])
    start, end = min(
        ((start, end) for start in sides[0] for end in sides[1]),
        key=lambda ends: math.dist(*(corners(end, page.width, page.height)[0] for end in ends)),
    )
    return Arrow(page.number, start, end)


def _as_viewed(boxes: Floats, upright_size: Point, page: Page) -> list[Quad]:
    cos, sin = math.cos(math.radians(page.angle)), math.sin(math.radians(page.angle))
    points = boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2) - np.array(upright_size) / 2
    viewed = points @ np.array([[cos, sin], [-sin, cos]]) / (page.width, page.height) + 0.5
    return [tuple(quad) for quad in viewed.reshape(-1, 8).tolist()]
