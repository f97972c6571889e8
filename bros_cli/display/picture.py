"""The pages below one another as one PNG, with the marks' labels in a margin."""

import io
import math
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bros_cli.display.overlay import Mark, Overlay, Point, corners
from bros_cli.document import Page

MAX_PAGES = 20
_MARGIN, _GAP, _LABEL_HEIGHT = 340, 24, 26
_DESK, _ARROW = "#eef0f4", (51, 65, 85, 150)
# A label with more marks than this on a page is named once, with their count.
_MOST_NAMED = 3


def draw_png(pages: Iterable[tuple[Page, Image.Image]], overlay: Overlay) -> bytes:
    font = ImageFont.truetype(io.BytesIO((files("reportlab") / "fonts/Vera.ttf").read_bytes()), 18)
    sheets = [_sheet(page, image, overlay, font) for page, image in pages]
    width = max(sheet.width for sheet in sheets) + _GAP
    canvas = Image.new("RGB", (width, sum(sheet.height + _GAP for sheet in sheets) + _GAP), _DESK)
    top = _GAP
    for sheet in sheets:
        canvas.paste(sheet, (_GAP, top))
        top += sheet.height + _GAP
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _sheet(
    page: Page, image: Image.Image, overlay: Overlay, font: ImageFont.FreeTypeFont
) -> Image.Image:
    marks, arrows = overlay.on(page)
    labels = _labels(marks, image.size)
    height = max(image.height, math.ceil(labels[-1][3]) + _LABEL_HEIGHT if labels else 0)
    sheet = Image.new("RGB", (image.width + _MARGIN, height), _DESK)
    sheet.paste(image)
    pen = ImageDraw.Draw(sheet, "RGBA")
    for mark in sorted(marks, key=lambda mark: mark.is_filled):
        colour = ImageColor.getrgb(overlay.colours[mark.label])
        for outline in mark.outlines:
            points = _grown(corners(outline, *image.size), 2 if mark.is_filled else 4)
            if mark.is_filled:
                pen.polygon(points, (*colour, 46))
            pen.line([*points, points[0]], (*colour, 220), 2 if mark.is_filled else 1)
    for _, start, end in arrows:
        _draw_arrow(pen, *corners((*start, *end), *image.size))
    for mark, text, anchor, level in labels:
        colour = ImageColor.getrgb(overlay.colours[mark.label])
        pen.line([anchor, (image.width, anchor[1]), (image.width + 28, level)], (*colour, 110))
        pen.text((image.width + 34, level), text, colour, font, anchor="lm")
    return sheet


def _labels(marks: list[Mark], size: tuple[int, int]) -> list[tuple[Mark, str, Point, float]]:
    """Each label's mark, text, point on the page and height in the margin."""
    by_label = defaultdict(list)
    for mark in marks:
        by_label[mark.label].append(mark)
    named = []
    for label, alike in by_label.items():
        shown = " ".join(label.split())[:24]
        if len(alike) > _MOST_NAMED:
            named.append((alike[0], f"{shown} × {len(alike)}"))
        else:
            named += [
                (mark, shown if mark.confidence is None else f"{shown}  {mark.confidence:.2f}")
                for mark in alike
            ]
    anchored = []
    for mark, text in named:
        xs, ys = zip(*corners(mark.outlines[0], *size), strict=True)
        anchored.append((mark, text, (max(xs), min(ys) - 2)))
    labels, level = [], -_LABEL_HEIGHT / 2
    for mark, text, anchor in sorted(anchored, key=lambda entry: entry[2][::-1]):
        level = max(anchor[1], level + _LABEL_HEIGHT)
        labels.append((mark, text, anchor, level))
    return labels


def _grown(points: list[Point], by: float) -> list[Point]:
    middle_x, middle_y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return [
        (x + math.copysign(by, x - middle_x), y + math.copysign(by, y - middle_y))
        for x, y in points
    ]


def _draw_arrow(pen: ImageDraw.ImageDraw, start: Point, end: Point) -> None:
    pen.line([start, end], _ARROW, 2)
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    barbs = [
        (end[0] + 10 * math.cos(angle + turn), end[1] + 10 * math.sin(angle + turn))
        for turn in (-0.45, 0.45)
    ]
    pen.polygon([end, *barbs], _ARROW)
