"""Words that a digital PDF shows only in a logo or a letterhead image."""

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from bros_cli.document import Document
from bros_cli.document.geometry import Floats
from bros_cli.ingest.engines import recognise
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.pdf import load_page, open_pdf
from bros_cli.ingest.pdf_pictures import find_pictures
from bros_cli.ingest.sheet import Sheet

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST = 3  # images, the largest first
_SMALLEST = (30, 8)  # points; below this it is an icon or a rule
_BORDER = 6  # points of the page around it, since the detector misses text that touches an edge
_SCALE, _PIXELS = 3.0, 2_000_000


def with_logo_words(document: Document, data: bytes, options: ReadOptions) -> Document | None:
    """The document with the words in its first page's images, or None if that adds none."""
    first = document.pages[0]
    if first.engine != "text":
        return None
    known = [word for word in document.words if word.page == first.number]
    size = np.array([first.width, first.height])
    quads = np.reshape([word.quad for word in known], (-1, 4, 2)) * size
    texts = [word.text for word in known]
    sheet = Sheet(first.width, first.height, "text", texts, quads, np.ones(len(known)))
    with (
        closing(open_pdf(data, options.password)) as pdf,
        closing(load_page(pdf, first.number)) as page,
    ):
        boxes = find_pictures(page, count_shapes=False).images
        boxes = boxes[(boxes[:, 2:] - boxes[:, :2] >= _SMALLEST).all(axis=1)]
        areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
        for box in boxes[np.argsort(-areas, kind="stable")[:_MOST]]:
            from bros_cli.ingest.pdf_ocr import render

            start, end = (box[:2] - _BORDER).clip(0), np.minimum(box[2:] + _BORDER, size)
            scale = min(_SCALE, np.sqrt(_PIXELS / (end - start).prod()))
            margins = (start[0], size[1] - end[1], size[0] - end[0], start[1])
            picture = _without(render(page, scale, margins), (quads - start) * scale)
            found = recognise(picture, options, large_print=True).resized(*(end - start))
            sheet = sheet.completed_by(found._replace(quads=found.quads + start))
    new = sheet.where(np.arange(len(sheet.texts)) >= len(known)).numbered(first.number)[1]
    return replace(document, words=document.words + new) if new else None


def _without(picture: Image, quads: Floats) -> Image:
    """Blanks the words that are known already, since a letterhead may lie under a whole page."""
    from PIL.ImageDraw import Draw

    draw = Draw(picture)
    for quad in quads.reshape(-1, 8).tolist():
        draw.polygon(quad, fill="white")
    return picture
