"""What a PDF page draws besides text, and whether words may be hiding in it."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from bros_cli.document.geometry import Floats, bounds
from bros_cli.ingest.pdf_glyphs import view_matrix
from bros_cli.ingest.sheet import Sheet, corners

_GRID = 100
_MUCH_OF_PAGE = 0.3
# Text that belongs to an image is spread over it; a stamp or a footer keeps to a few bands.
_BANDS, _FEW_BANDS, _FEW_WORDS = 20, 4, 25
_SHAPES_PER_WORD = 30  # more than rules and frames need: letters drawn as outlines


class Pictures(NamedTuple):
    images: Floats  # boxes [n, 4] in the viewer's coordinates, clipped to the page
    shapes: int  # segments of filled or stroked paths


def find_pictures(page: pdfium.PdfPage, count_shapes: bool) -> Pictures:
    objects = (raw.FPDFPage_GetObject(page.raw, i) for i in range(raw.FPDFPage_CountObjects(page)))
    images, shapes = [], 0
    for item, kind, matrix in _walk(objects, view_matrix(page)):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            square = corners(np.array([[0.0, 0, 1, 1]]))[0]
            placed = _then(item, matrix)
            images.append(square @ placed[:2] + placed[2])
        elif count_shapes:
            shapes += raw.FPDFPath_CountSegments(item)
    return Pictures(bounds(np.reshape(images, (-1, 4, 2)).clip(0, page.get_size())), shapes)


def _walk(objects: Iterator[Any], matrix: Floats) -> Iterator[tuple[Any, int, Floats]]:
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(item)
            inner = map(raw.FPDFFormObj_GetObject, [item] * count, range(count), strict=True)
            yield from _walk(inner, _then(item, matrix))
        elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH):
            yield item, kind, matrix


def _then(item: Any, outer: Floats) -> Floats:
    """The object's own matrix, followed by `outer`."""
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, ctypes.byref(own))
    matrix: Floats = np.array([[own.a, own.b, 0], [own.c, own.d, 0], [own.e, own.f, 1]]) @ outer
    return matrix


def hides_words(page: pdfium.PdfPage, text: Sheet) -> bool:
    """Whether the page may show words that its text layer lacks."""
    count = len(text.texts)
    images, shapes = find_pictures(page, count_shapes=count < _FEW_WORDS)
    if not count:
        return bool(len(images) or shapes)
    if shapes > 500 + _SHAPES_PER_WORD * count:
        return True
    scale = _GRID / np.array([text.width, text.height])
    covered = np.zeros((_GRID, _GRID), dtype=bool)
    for left, top, right, bottom in (images * np.tile(scale, 2)).round().astype(int).tolist():
        covered[left:right, top:bottom] = True
    if covered.mean() < (_MUCH_OF_PAGE if count >= _FEW_WORDS else _MUCH_OF_PAGE / 3):
        return False
    cells = (text.quads.mean(axis=1) * scale).astype(int).clip(0, _GRID - 1)
    on_images = cells[covered[cells[:, 0], cells[:, 1]]] * _BANDS // _GRID
    bands = min(len(set(axis)) for axis in on_images.T.tolist())
    return len(on_images) < _FEW_WORDS or bands <= _FEW_BANDS
