"""Joins a text layer's characters into words. Distances are in text heights."""

import re
import unicodedata

import numpy as np

from bros_cli.document.geometry import Bools, Floats, Ints, union_by_group
from bros_cli.ingest.pdf_codes import UNKNOWN
from bros_cli.ingest.pdf_glyphs import Glyphs
from bros_cli.ingest.sheet import Sheet, quads_along

_TOUCHING = 0.02  # a wider gap ends a word if PDFium saw a pause there
_WIDE = 0.22  # and this one in any case
_LETTER_SPACED = 1.5  # the widest gap within a spaced-out title

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# TeX draws an accent and then the letter under it.
_ACCENTS = dict(
    zip("¨´ˆ˜ˇ˚˘˝˙", "\u0308\u0301\u0302\u0303\u030c\u030a\u0306\u030b\u0307", strict=True)
)
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])(\\w)")


def join_glyphs(glyphs: Glyphs, width: float, height: float) -> Sheet:
    if not len(glyphs.codes):
        return Sheet(width, height, "text")
    glyphs = _without_overstrikes(glyphs)
    starts = np.flatnonzero(_word_starts(glyphs))
    quads = quads_along(glyphs.direction[starts], union_by_group(glyphs.boxes, starts))
    texts = _spell(glyphs, starts)
    sheet = Sheet(width, height, "text", texts, quads, np.ones(len(texts)))
    known = np.logical_or.reduceat(glyphs.codes != UNKNOWN, starts)
    return sheet.where(known & ~_repeats(texts, quads)).visible()


def _without_overstrikes(glyphs: Glyphs) -> Glyphs:
    """Bold is sometimes each glyph drawn twice, a little apart. The letters of `ﬀ` share a box."""
    shift = np.abs(np.diff(glyphs.boxes[:, :2], axis=0)).max(axis=1)
    width = (glyphs.boxes[:, 2] - glyphs.boxes[:, 0])[1:]
    again = (np.diff(glyphs.codes) == 0) & (shift > 0) & (shift < 0.4 * width)
    if not again.any():
        return glyphs
    return Glyphs._make(column[np.append(True, ~again)] for column in glyphs)


def _word_starts(glyphs: Glyphs) -> Bools:
    before, after = glyphs.boxes[:-1].T, glyphs.boxes[1:].T
    heights = np.maximum(glyphs.boxes[:, 3] - glyphs.boxes[:, 1], 1e-3)
    shared = np.minimum(before[3], after[3]) - np.maximum(before[1], after[1])
    same_line = (shared > 0.5 * np.minimum(heights[:-1], heights[1:])) & (
        (glyphs.direction[:-1] * glyphs.direction[1:]).sum(axis=1) > 0.9999
    )
    # Either way round, since Arabic and Hebrew run leftwards.
    gaps = np.maximum(after[0] - before[2], before[0] - after[2])
    gaps /= np.maximum(heights[:-1], heights[1:])
    pause = glyphs.after_pause[1:]
    ends = ~same_line | glyphs.after_space[1:] | (gaps > np.where(pause, _TOUCHING, _WIDE))
    # A cell's text may run into the next cell's. Accents and ligatures overlap by design.
    plain = (glyphs.codes < 0x7F) & (glyphs.codes != ord("`"))
    # So do kerned and italic letters, most of all the small ones.
    slight = (pause | (glyphs.codes[1:] < ord("a"))) & (glyphs.codes[:-1] != ord("f"))
    overlaps = (gaps < np.where(slight, -0.33, -0.5)) & (after[0] != before[0])
    ends |= overlaps & plain[:-1] & plain[1:]

    apart = same_line & (gaps > _TOUCHING) & (gaps < _LETTER_SPACED) & (after[0] > before[0])
    edges = np.flatnonzero(np.diff(apart, prepend=False, append=False)).reshape(-1, 2)
    for first, last in edges[edges[:, 1] - edges[:, 0] > 1].tolist():
        # The glyphs at both ends may belong to ordinary words.
        first += bool(first and ends[first] and not ends[first - 1])
        last -= bool(last < len(ends) and ends[last - 1] and not ends[last])
        if last - first > 1 and ends[first:last].any():
            _close_up(glyphs, gaps[first:last], ends[first:last], first)
    return np.append(True, ends)


def _close_up(glyphs: Glyphs, gaps: Floats, ends: Bools, first: int) -> None:
    """Where a run of lone glyphs is letter-spaced text, leaves only its wider gaps as `ends`."""
    between = slice(first + 1, first + 1 + len(gaps))
    text = "".join(map(chr, glyphs.codes[first : between.stop].tolist()))
    usual = float(np.sort(gaps)[(len(gaps) - 1) // 2])
    letters = sum(map(str.isalpha, text))
    is_title = letters > 0.6 * len(text) and letters >= (3 if text.isupper() else 4)
    spaces = glyphs.after_space[between]
    wider = gaps > usual + max(0.12, 0.25 * usual)
    if spaces.mean() > 0.7:
        if is_title:
            ends[:] = wider
    # Lone digits may be a table's cells, which stand further apart and are placed one by one.
    elif is_title or usual < 0.18 or (usual < 0.6 and glyphs.after_pause[between].mean() < 0.5):
        ends[:] = wider | spaces


def _spell(glyphs: Glyphs, starts: Ints) -> list[str]:
    units = np.insert(glyphs.codes, starts[1:], ord(" ")).astype("<u4")
    text = units.tobytes().decode("utf-32-le", "surrogatepass")
    if not text.isascii():
        # Emoji come as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = unicodedata.normalize(
            "NFC", _LOOSE_ACCENT.sub(_accented, text.translate(_LIGATURES))
        )
    return text.split(" ")


def _accented(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
    # An acute accent before a consonant is someone's apostrophe.
    is_apostrophe = found[1] == "´" and found[2].lower() not in "aeıiouy"
    return letter if len(letter) == 1 and not is_apostrophe else found[0]


def _repeats(texts: list[str], quads: Floats) -> Bools:
    """Words that were drawn again in almost the same place, for bold or for a shadow."""
    first_use: dict[str, int] = {}
    kinds = np.array([first_use.setdefault(text, index) for index, text in enumerate(texts)])
    places = quads[:, 0]
    reach = 0.2 * np.hypot(*(quads[:, 3] - places).T)
    order = np.lexsort((places @ (1, 7.3), kinds))
    repeats = np.zeros(len(texts), dtype=bool)
    for step in (1, 2):
        one, other = order[:-step], order[step:]
        near = np.abs(places[one] - places[other]).max(axis=1) < reach[one]
        repeats[np.maximum(one, other)[near & (kinds[one] == kinds[other])]] = True
    return repeats
