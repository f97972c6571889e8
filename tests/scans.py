"""Small PDFs and images with known words."""

import io
import os
import shutil
from collections.abc import Callable
from functools import cache

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from bros_cli.document import Document
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.reader import read_documents

SIZE = (300, 200)
LINES = ["Invoice number 2026-0042", "Coffee beans and filters", "Total amount 1,190.00"]
WORDS = " ".join(LINES).split()

needs_tesseract = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("tesseract") and shutil.which("pdftoppm"))),
    reason="Tesseract and Poppler are not installed",
)
both_engines = pytest.mark.parametrize(
    "engine", ["rapidocr", pytest.param("tesseract", marks=needs_tesseract)]
)


def draw_lines(canvas: Canvas) -> None:
    for row, line in enumerate(LINES):
        canvas.drawString(30, 160 - 30 * row, line)


def draw_scan(canvas: Canvas) -> None:
    canvas.drawImage(ImageReader(picture()), 0, 0, *SIZE)


def pdf(*pages: Callable[[Canvas], object], size=SIZE, **settings) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=size, invariant=True, **settings)
    for draw in pages or [draw_lines]:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def raw_pdf(content: str, font: str = "", page: str = "", *more: str, root: str = "") -> bytes:
    """One page, for what ReportLab does not write. `more` are objects 6 and up."""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{root}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 300 200]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>{page}>>",
        stream(content),
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{font}>>",
        *more,
    ]
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def stream(content: str) -> str:
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def rendered(data: bytes, dpi: int = 150) -> Image.Image:
    return pdfium.PdfDocument(data)[0].render(scale=dpi / 72).to_pil().convert("RGB")


@cache
def picture(dpi: int = 150) -> Image.Image:
    return rendered(pdf(), dpi)


def saved(image: Image.Image, format: str = "PNG", **settings) -> bytes:
    file = io.BytesIO()
    image.copy().save(file, format, **settings)
    return file.getvalue()


def read(data: bytes, **options) -> Document:
    (document,) = read_documents(data, ReadOptions(**{"threads": 1, **options}))
    return document


def texts(document: Document) -> list[str]:
    return [word.text for word in document.words]


def quad_of(document: Document, text: str) -> tuple[float, ...]:
    return document.words[texts(document).index(text)].quad


def turned(quad: tuple[float, ...], quarters: int) -> tuple[float, ...]:
    """Where a quad lies after its page is turned clockwise."""
    for _ in range(quarters):
        quad = tuple(v for x, y in zip(quad[::2], quad[1::2], strict=True) for v in (1 - y, x))
    return quad
