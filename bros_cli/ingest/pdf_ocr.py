"""OCR of a PDF's pages, and of the pictures on them."""

import math
from contextlib import closing

import pypdfium2 as pdfium
from PIL.Image import Image

from bros_cli.ingest.engines import choose_engine, recognise
from bros_cli.ingest.limits import PIXEL_BUDGET
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet

_DPI = {"rapidocr": 200, "tesseract": 300}
# Scanners and converters invent page sizes, so the shorter side is held to these inches.
_NARROWEST, _WIDEST = 4.5, 12.0


def ocr_page(page: pdfium.PdfPage, number: int, data: bytes, options: ReadOptions) -> Sheet:
    engine, (width, height) = choose_engine(options), page.get_size()
    inches = min(max(min(width, height) / 72, _NARROWEST), _WIDEST)
    scale = min(
        _DPI[engine] * inches / min(width, height), math.sqrt(PIXEL_BUDGET / (width * height))
    )
    if engine == "tesseract":
        from bros_cli.ingest.tesseract import render_page

        image = render_page(data, number, 72 * scale, options.password)
    else:
        image = render(page, scale)
    return recognise(image, options).resized(width, height)


def render(page: pdfium.PdfPage, scale: float, margins: tuple[float, ...] = (0, 0, 0, 0)) -> Image:
    """`margins` are cut from the left, bottom, right and top."""
    with closing(page.render(scale=scale, crop=margins, rev_byteorder=True)) as bitmap:
        image: Image = bitmap.to_pil().convert("RGB")
        return image
