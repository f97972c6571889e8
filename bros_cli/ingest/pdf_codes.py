"""Which character a glyph is, where its font does not say or says wrongly."""

import ctypes
import re

import numpy as np

from bros_cli.document.geometry import Ints
from bros_cli.ingest.pdf_calls import ask, text_function

UNKNOWN = 0xFFFD
# TeX takes signs from a bitmap font without a map. Most stand where Latin-1 has them.
_COMPANION_EURO = 0xBF
_COMPANION_SIGNS = frozenset([*b"$\xa3\xa5\xa7\xa9\xae\xb0\xb7", 0x88, _COMPANION_EURO])
_EURO_FONTS = re.compile(rb"fey[mb][rlo]10|marvosym", re.IGNORECASE)
_FONT_INFO_ARGUMENTS = (ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p)


def readable(codes: Ints, handle: int, indices: Ints) -> Ints:
    """The codes, with UNKNOWN for those that are only glyph numbers."""
    unknown = (codes < 32) | ((codes >= 0x7F) & (codes < 0xA0)) | (codes > 0x10FFFF)
    unknown |= (codes >= 0xE000) & (codes < 0xF900)
    sampled = np.concatenate([indices[::5], indices[codes == _COMPANION_EURO]])
    if ask("HasUnicodeMapError", handle, sampled).any():
        # A font without a map gives its own numbers, which are right if they happen to be ASCII.
        guessed = ask("HasUnicodeMapError", handle, indices) == 1
        if _COMPANION_SIGNS.issuperset(codes[guessed].tolist()):
            codes = np.where(guessed & (codes == _COMPANION_EURO), ord("€"), codes)
        elif not _looks_written(codes[guessed]):
            unknown |= guessed
    return np.where(unknown, UNKNOWN, codes)


def with_tex_euros(codes: Ints, handle: int) -> Ints:
    """The euro of TeX's eurosym is an `e`, and that of marvosym a `¤`, each in its own font."""
    is_letter = np.pad(((codes | 32) >= ord("a")) & ((codes | 32) <= ord("z")), 1)
    lone = ((codes == ord("e")) | (codes == ord("¤"))) & ~is_letter[:-2] & ~is_letter[2:]
    name = ctypes.create_string_buffer(128)
    font_info = text_function("GetFontInfo", ctypes.c_ulong, *_FONT_INFO_ARGUMENTS)
    for index in np.flatnonzero(lone).tolist():
        length = font_info(handle, index, name, len(name), None)
        if 0 < length <= len(name) and _EURO_FONTS.search(name.value):
            codes[index] = ord("€")
    return codes


def _looks_written(codes: Ints) -> bool:
    if ((codes < 32) | (codes > 0xFF)).mean() > 0.02 or (codes > 0x7F).mean() > 0.3:
        return False
    text = "".join(map(chr, codes.clip(0, 0xFF).tolist())).lower()
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    vowels = sum(map(text.count, "aeiou"))
    return letters + digits > 0.6 * len(text) and (letters < 20 or vowels > 0.25 * letters)
