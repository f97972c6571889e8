"""A picture of each page, to draw on."""

import math
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image

from bros_cli.document import Document, Page
from bros_cli.errors import InputError
from bros_cli.ingest.files import peek
from bros_cli.ingest.images import viewed_pages
from bros_cli.ingest.kinds import kind_of
from bros_cli.ingest.pdf import load_page, open_pdf
from bros_cli.ingest.pdf_ocr import render

_PIXELS = 2_200_000  # A4 at 150 dpi
_LONGEST_SIDE = 16_000  # WebP holds no more


def is_scan(data: bytes) -> bool:
    return kind_of(data) in ("pdf", "image")


def original_of(document: Document, beside: Path) -> Path | None:
    """The PDF or image that a document was read from, if it is still where `source` says."""
    if "\0" not in document.source:
        for path in (Path(document.source), beside.parent / document.source):
            if is_scan(peek(path) or b""):
                return path
    return None


def page_images(scan: bytes, pages: list[Page], password: str | None) -> Iterator[Image.Image]:
    """`scan` is a PDF or an image file."""
    if kind_of(scan) == "pdf":
        shown = _pdf_pages(scan, pages, password)
    else:
        shown = viewed_pages(scan, [page.number for page in pages])
    try:
        for page, image in zip(pages, shown, strict=True):
            yield image.convert("RGB").resize(_size(page), Image.Resampling.LANCZOS)
    except IndexError:
        raise InputError("its source file has fewer pages than the document") from None


def typeset_images(document: Document, pages: list[Page]) -> Iterator[Image.Image]:
    """For a document without its original: its words on blank pages."""
    from bros_cli.datasets.synth.pdf import draw_pdf

    renumbered = [page._replace(number=number) for number, page in enumerate(pages, 1)]
    return page_images(draw_pdf(document), renumbered, None)


def _pdf_pages(data: bytes, pages: list[Page], password: str | None) -> Iterator[Image.Image]:
    with closing(open_pdf(data, password)) as pdf:
        for page in pages:
            if not 0 < page.number <= len(pdf):
                raise IndexError
            with closing(load_page(pdf, page.number)) as loaded:
                yield render(loaded, max(_size(page)) / max(loaded.get_size()))


def _size(page: Page) -> tuple[int, int]:
    scale = min(
        math.sqrt(_PIXELS / (page.width * page.height)),
        _LONGEST_SIDE / max(page.width, page.height),
    )
    return max(math.ceil(page.width * scale), 1), max(math.ceil(page.height * scale), 1)
