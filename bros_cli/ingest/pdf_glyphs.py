"""The characters of a PDF page's text layer, as arrays in the viewer's coordinates."""

import ctypes
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from bros_cli.document.geometry import Bools, Floats, Ints
from bros_cli.ingest.limits import MAX_PAGE_WORDS, check_limit
from bros_cli.ingest.pdf_calls import ask, fill
from bros_cli.ingest.pdf_codes import readable, with_tex_euros

_HYPHEN, _SPACE, _INVISIBLE = 1, 2, 3
_ROLES = np.zeros(0x10000, dtype=np.uint8)
_ROLES[[0x2, 0xFFFE, 0xAD]] = _HYPHEN  # as PDFium and fonts write one that ends a line
_ROLES[[9, 10, 13, 32, 0xA0, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x3000]] = _SPACE
_ROLES[[*range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFEFF]] = _INVISIBLE


class Glyphs(NamedTuple):
    """Everything but white space, in the order of drawing."""

    codes: Ints  # UTF-16 units or whole code points; UNKNOWN where the font does not say
    direction: Floats  # [n, 2], unit vectors
    boxes: Floats  # [n, 4], with x along the direction and y across it
    after_space: Bools  # a space that the file holds
    after_pause: Bools  # that, or a space or line break that PDFium inferred


def view_matrix(page: pdfium.PdfPage) -> Floats:
    """[3, 2]: takes (x, y, 1) from the page's own coordinates to the viewer's."""
    left, bottom, right, top = page.get_bbox()
    turns = {
        0: [(1, 0), (0, -1), (-left, top)],
        90: [(0, 1), (1, 0), (-bottom, -left)],
        180: [(-1, 0), (0, 1), (right, -bottom)],
        270: [(0, -1), (-1, 0), (top, right)],
    }
    return np.array(turns[page.get_rotation()], dtype=float)


def read_glyphs(page: pdfium.PdfPage) -> Glyphs:
    with closing(page.get_textpage()) as layer:
        count = layer.count_chars()
        check_limit(count, 20 * MAX_PAGE_WORDS, "characters on one page")
        handle = ctypes.cast(layer.raw, ctypes.c_void_p).value or 0
        codes = ask("GetUnicode", handle, np.arange(count))
        roles = _ROLES[np.minimum(codes.view(np.uint32), 0xFFFF)]
        codes[roles == _HYPHEN] = ord("-")
        blank = roles == _SPACE
        spaces = np.zeros(count, dtype=int)
        spaces[blank] = ask("IsGenerated", handle, np.flatnonzero(blank)) == 0
        kept = np.flatnonzero(~blank & (roles != _INVISIBLE))
        codes = readable(with_tex_euros(codes, handle)[kept], handle, kept)
        loose = fill("GetLooseCharBox", handle, kept, 4)
        matrices = fill("GetMatrix", handle, kept, 6)
        # Size and direction change only where the matrix does.
        changes = np.diff(matrices, axis=0, prepend=np.inf).any(axis=1)
        sizes = ask("GetFontSize", handle, kept[changes], ctypes.c_double)[changes.cumsum() - 1]
    direction, boxes = _place(loose, matrices, sizes, view_matrix(page))
    return Glyphs(
        codes,
        direction,
        boxes,
        after_space=np.diff(spaces.cumsum()[kept], prepend=0) > 0,
        after_pause=np.diff(blank.cumsum()[kept], prepend=0) > 0,
    )


def _place(loose: Floats, matrices: Floats, sizes: Floats, view: Floats) -> tuple[Floats, Floats]:
    """Each glyph's direction, and its box as measured along that direction."""
    turn, shift = view[:2], view[2]
    direction = matrices[:, :2] @ turn * np.where(sizes < 0, -1, 1)[:, None]
    direction[~direction.any(axis=1)] = (1, 0)
    direction /= np.hypot(*direction.T)[:, None]
    across = direction[:, ::-1] * (-1, 1)
    centres = (loose[:, :2] + loose[:, 2:]) / 2 @ turn + shift
    x, y = (centres * direction).sum(axis=1), (centres * across).sum(axis=1)

    # PDFium gives the upright box around a turned glyph; near 45° that hides the glyph's shape.
    wide, tall = np.abs((loose[:, 2:] - loose[:, :2]) @ turn).T
    cos, sin = np.abs(direction).T
    both = (wide + tall) / (cos + sin)
    excess = np.divide(tall - wide, cos - sin, out=0.3 * both, where=np.abs(cos - sin) > 0.2)
    width, height = np.abs(both - excess) / 2, np.abs(both + excess) / 2

    # Some fonts claim several lines of height, or only that of their ink. The font size is then
    # the better guide, if the glyphs' widths bear it out.
    em = np.abs(sizes * (matrices[:, 2:4] @ turn * across).sum(axis=1))
    odd = ((height > 1.5 * em) | (height < 0.8 * em)) & (width < 1.3 * em) & (width > 0.04 * em)
    baseline = ((matrices[:, 4:] @ turn + shift) * across).sum(axis=1)
    odd &= np.abs(baseline - y) < np.maximum(em, height)
    y, height = np.where(odd, baseline - 0.33 * em, y), np.where(odd, 1.1 * em, height)
    return direction, np.stack([x - width / 2, y - height / 2, x + width / 2, y + height / 2], 1)
