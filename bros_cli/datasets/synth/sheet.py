"""Blocks flow down pages, and the pages become a labelled document."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from bros_cli.datasets.synth.blocks import EMPTY, LEFT, Block, fit, zoomed
from bros_cli.datasets.synth.text import Mark, Token
from bros_cli.document import Document, Entity, Link, Page, Word
from bros_cli.document.types import PAIR, ROW, VALUE

PAPERS = {"A4": (595.3, 841.9), "Letter": (612.0, 792.0)}

_Placement = tuple[float, float, Block, float]  # left, top, block, degrees clockwise
_Box = tuple[float, float, float, float]


@dataclass
class Sheet:
    page_width: float
    page_height: float
    left: float
    width: float
    top: float
    bottom: float  # where the flow must end
    box_height: float  # in font sizes; readers of PDFs and OCR engines differ widely
    running_head: Callable[[], Block] = lambda: EMPTY
    pages: list[list[_Placement]] = field(default_factory=lambda: [[]])

    def __post_init__(self) -> None:
        self.cursor = self.top

    @property
    def room(self) -> float:
        return self.bottom - self.cursor

    def add(self, block: Block, gap: float = 0.0, align: float = LEFT) -> None:
        """Puts a block below the last one, or on a new page if there is no room."""
        if not block.height:
            return
        block = fit(block, self.width)
        if block.height > self.room:
            self.turn()
            block = zoomed(block, min(1.0, self.room / block.height))
        self.put(block, self.left + (self.width - block.width) * align, self.cursor)
        self.cursor += block.height + gap

    def sink(self, block: Block, align: float = LEFT) -> None:
        """Puts a block at the foot of the page."""
        self.cursor = max(self.cursor, self.bottom - block.height - 1)
        self.add(block, align=align)

    def put(self, block: Block, left: float, top: float, page: int = -1, angle: float = 0) -> None:
        self.pages[page].append((left, top, block, angle))

    def narrow(self, left: float, right: float) -> None:
        self.left, self.width = self.left + left, self.width - left - right

    def turn(self) -> None:
        if not self.pages[-1]:
            return
        self.pages.append([])
        self.cursor = self.top
        head = fit(self.running_head(), self.width)
        if head.height:
            self.put(head, self.left, self.top)
            self.cursor += head.height + 16

    def document(self) -> Document:
        pages, words = [], list[Word]()
        members: dict[Mark, list[int]] = {}
        for number, placements in enumerate(self.pages, 1):
            pages.append(Page(number, round(self.page_width, 1), round(self.page_height, 1)))
            tokens, quads = self._measure(placements)
            for (text, *marks), quad in zip(tokens, quads, strict=True):
                for mark in marks:
                    if isinstance(mark, Mark):
                        members.setdefault(mark, []).append(len(words))
                words.append(Word(text, number, tuple(quad)))
        # A value whose whole key is glued to it is no pair.
        kept = [mark for mark in members if mark.label != VALUE or mark.parent in members]
        index = {mark: position for position, mark in enumerate(kept)}
        entities = [Entity(mark.label, tuple(members[mark])) for mark in kept]
        links = [
            Link(PAIR if mark.label == VALUE else ROW, index[mark.parent], index[mark])
            for mark in kept
            if mark.parent in index
        ]
        return Document("", pages, words, entities, links)

    def _measure(self, placements: list[_Placement]) -> tuple[list[Token], list[list[float]]]:
        tokens: list[Token] = []
        boxes: list[_Box] = []
        turned = []
        for left, top, block, angle in placements:
            start = len(boxes)
            self._flatten(block, left, top, 1.0, tokens, boxes)
            if angle:
                turned.append((slice(start, len(boxes)), (left, top), math.radians(angle)))
        corners = np.array(boxes).reshape(-1, 4)[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)
        for span, origin, radians in turned:
            cos, sin = math.cos(radians), math.sin(radians)
            corners[span] = (corners[span] - origin) @ np.array([[cos, sin], [-sin, cos]]) + origin
        corners /= (self.page_width, self.page_height)
        return tokens, corners.clip(0, 1).round(4).reshape(-1, 8).tolist()

    def _flatten(
        self, block: Block, x: float, y: float, scale: float, tokens: list[Token], boxes: list[_Box]
    ) -> None:
        _, height, parts, run, inner = block
        if run:
            middle, half = y + height * scale / 2, run.size * scale * self.box_height / 2
            tokens += run.text
            for width in run.widths:
                boxes.append((x, middle - half, x + width * scale, middle + half))
                x += (width + run.space) * scale
        scale *= inner
        for left, top, part in parts:
            self._flatten(part, x + left * scale, y + top * scale, scale, tokens, boxes)
