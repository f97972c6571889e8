"""Rectangles of words, measured from font metrics and nested into larger ones.

Lengths are in points. An alignment runs from 0 (left, top) to 1 (right, bottom).
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from bros_cli.datasets.synth.text import Text

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Widths(dict[str, float]):
    """Each character's width in a font of size 1, looked up on first use."""

    def __init__(self, font: str) -> None:
        self.font = font

    def __missing__(self, character: str) -> float:
        self[character] = float(stringWidth(character, self.font, 1))
        return self[character]


widths_of = cache(Widths)


class Style(NamedTuple):
    widths: Widths
    size: float
    stretch: float
    leading: float

    def scaled(self, factor: float, stretch: float = 1.0) -> Style:
        return Style(self.widths, self.size * factor, self.stretch * stretch, self.leading)

    def measure(self, text: Text) -> list[float]:
        width, scale = self.widths.__getitem__, self.size * self.stretch
        return [sum(map(width, token[0])) * scale for token in text]

    @property
    def space(self) -> float:
        return self.widths[" "] * self.size * self.stretch


class Run(NamedTuple):
    """Words on one line."""

    text: Text
    widths: list[float]
    space: float
    size: float


class Block(NamedTuple):
    width: float
    height: float
    parts: Sequence[tuple[float, float, Block]] = ()
    run: Run | None = None
    scale: float = 1.0  # of what it holds


EMPTY = Block(0.0, 0.0)


def line(text: Text, style: Style) -> Block:
    return _line(text, style.measure(text), style.space, style) if text else EMPTY


def paragraph(text: Text, style: Style, width: float, align: float = LEFT) -> Block:
    if not text:
        return EMPTY
    widths, space = style.measure(text), style.space
    if sum(widths) + space * (len(text) - 1) <= width:
        return _line(text, widths, space, style)
    wrapped, start, used = [], 0, 0.0
    for index, word in enumerate(widths):
        if used + word > width and index > start:
            wrapped.append(_line(text[start:index], widths[start:index], space, style))
            start, used = index, 0.0
        used += word + space
    wrapped.append(_line(text[start:], widths[start:], space, style))
    return stack(wrapped, align=align)


def lines(texts: Iterable[Text], style: Style, width: float, align: float = LEFT) -> Block:
    return stack([paragraph(text, style, width, align) for text in texts], align=align)


def stack(blocks: Iterable[Block], gap: float = 0.0, align: float = LEFT) -> Block:
    filled = [block for block in blocks if block.height]
    if len(filled) < 2:
        return filled[0] if filled else EMPTY
    width, top, parts = max(block.width for block in filled), 0.0, []
    for block in filled:
        parts.append(((width - block.width) * align, top, block))
        top += block.height + gap
    return Block(width, top - gap, parts)


def beside(blocks: Sequence[Block], gap: float, level: float = 0.0) -> Block:
    return row(blocks, [block.width for block in blocks], [LEFT] * len(blocks), gap, level)


def row(
    blocks: Sequence[Block],
    widths: Sequence[float],
    aligns: Sequence[float],
    gap: float,
    level: float = 0.0,
) -> Block:
    """Blocks in columns of given widths. One that is too wide shrinks, so nothing overlaps."""
    fitted = list(map(fit, blocks, widths, strict=True))
    height, left, parts = max(block.height for block in fitted), 0.0, []
    for block, width, align in zip(fitted, widths, aligns, strict=True):
        if block.height:
            parts.append(
                (left + (width - block.width) * align, (height - block.height) * level, block)
            )
        left += width + gap
    return Block(left - gap, height, parts)


def grid(
    rows: Sequence[Sequence[Block]],
    aligns: Sequence[float],
    gap: float,
    spacing: float = 0.0,
    width: float = 0.0,
    level: float = 0.0,
) -> Block:
    """Columns as wide as their content, widened alike to fill `width`."""
    if not rows:
        return EMPTY
    widths = column_widths(rows)
    spare = max(0.0, width - sum(widths) - gap * (len(widths) - 1)) / len(widths)
    widths = [column + spare for column in widths]
    return stack([row(cells, widths, aligns, gap, level) for cells in rows], spacing)


def column_widths(rows: Iterable[Sequence[Block]]) -> list[float]:
    return [max(cell.width for cell in column) for column in zip(*rows, strict=True)]


def fit(block: Block, width: float) -> Block:
    return block if block.width <= width else zoomed(block, width / block.width)


def zoomed(block: Block, scale: float) -> Block:
    return Block(block.width * scale, block.height * scale, [(0.0, 0.0, block)], scale=scale)


def inset(block: Block, left: float, top: float = 0.0) -> Block:
    if not block.height:
        return EMPTY
    return Block(block.width + left, block.height + top, [(left, top, block)])


def placed(block: Block, width: float, align: float) -> Block:
    return row([block], [width], [align], 0.0)


def _line(text: Text, widths: list[float], space: float, style: Style) -> Block:
    width = sum(widths) + space * (len(text) - 1)
    return Block(width, style.size * style.leading, (), Run(text, widths, space, style.size))
