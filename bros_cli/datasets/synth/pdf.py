"""Any document's words drawn as a PDF, each in its box."""

import math
from io import BytesIO
from statistics import median
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from bros_cli.document import Document, Page, Word
from bros_cli.document.order import words_by_page

_FONT = "Helvetica"
# The standard fonts lack these; other characters outside Western European ones become squares.
_STAND_INS = str.maketrans({"₹": "Rs", "−": "-", "№": "No", "ł": "l", "č": "c"})


class _Frame(NamedTuple):
    text: str
    x: float  # of the left edge's middle, with the origin at the bottom left
    y: float
    radians: float
    height: float
    size: float  # at which the text is as wide as its box


def draw_pdf(document: Document) -> bytes:
    """A PDF whose text layer holds the document's words. Equal documents give equal bytes."""
    file, on_page = BytesIO(), words_by_page(document)
    canvas = Canvas(file, invariant=True)
    for page in document.pages:
        canvas.setPageSize((page.width, page.height))
        frames = [_frame(document.words[index], page) for index in on_page.get(page.number, ())]
        frames = [frame for frame in frames if frame.height and frame.size]
        # Boxes may be looser or tighter than the font, but alike on one page.
        size_by_height = median([frame.size / frame.height for frame in frames] or [1])
        text = canvas.beginText()
        for frame in frames:
            size = frame.height * min(size_by_height, 1.25)
            cos, sin, drop = math.cos(frame.radians), math.sin(frame.radians), 0.3 * size
            text.setFont(_FONT, size)
            text.setHorizScale(100 * frame.size / size)
            text.setTextTransform(cos, sin, -sin, cos, frame.x + sin * drop, frame.y - cos * drop)
            text.textOut(frame.text + " ")
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _frame(word: Word, page: Page) -> _Frame:
    xs = [x * page.width for x in word.quad[0::2]]
    ys = [(1 - y) * page.height for y in word.quad[1::2]]
    text = word.text.translate(_STAND_INS)
    along = (xs[1] - xs[0], ys[1] - ys[0])
    return _Frame(
        text,
        (xs[0] + xs[3]) / 2,
        (ys[0] + ys[3]) / 2,
        math.atan2(along[1], along[0]),
        math.hypot(xs[3] - xs[0], ys[3] - ys[0]),
        math.hypot(*along) / (stringWidth(text, _FONT, 1) or 1),
    )
