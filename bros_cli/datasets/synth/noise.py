"""What scanning and OCR do to a page, with the labels kept right."""

import random
import unicodedata
from dataclasses import replace

import numpy as np

from bros_cli.document import Document, Entity, Link, Page, Quad, Word
from bros_cli.document.types import KEY, PAIR, VALUE

_CONFUSIONS = (
    "0O O0 1lI l1Ii Il1 5S S5 8B3 B8 2Z Z2 6b GC ec ao oa nu un tl ft hb ce il vy gq yv rn EF "
    ",. ., :;. €EeC6 £fE $S5 /1l7 -—~."
)
_LOOKALIKES = {group[0]: group[1:] for group in _CONFUSIONS.split()}
_SPECKS = "|.-_,'~:‘=*"
_SHORT, _HANGING = frozenset("acemnorsuvwxzgpqy.,-:"), frozenset("gjpqy,;()/@")
_Owners = tuple[int | None, int | None]  # a word's entity in each of the two layers


def add_scan_noise(document: Document, rng: random.Random) -> Document:
    """A copy with misread, split, merged and dropped words, uneven boxes and skewed pages.

    Only words that follow one another in `document.words` can merge.
    """
    severity = rng.choice((0.2, 0.5, 1.0, 1.0, 2.5))
    words, sources = _reread(document, rng, severity)
    entities, links = _relabel(document, sources)
    pages, words = _rescan(document.pages, words, rng)
    return replace(document, pages=pages, words=words, entities=entities, links=links)


def _misread(text: str, rng: random.Random) -> str:
    at = rng.randrange(len(text))
    wrong = rng.choice(_LOOKALIKES.get(text[at], text[at]))
    if len(text) > 3 and text[at].isalpha() and rng.random() < 0.25:
        wrong = ""
    return text[:at] + wrong + text[at + 1 :]


def _reread(
    document: Document, rng: random.Random, severity: float
) -> tuple[list[Word], list[list[int]]]:
    """The new words, and for each the old words that it was read from."""
    owners: list[_Owners] = [(None, None)] * len(document.words)
    for index, entity in enumerate(document.entities):
        for member in entity.words:
            first, second = owners[member]
            owners[member] = (first, index) if entity.label in (KEY, VALUE) else (index, second)
    # Without its parent a link would be lost while its other end is still on the page.
    anchors = {document.entities[link.parent].words[0] for link in document.links}
    merging = rng.choice((0.01, 0.02, 0.04, 0.1, 0.3)) * min(severity, 1.5)
    loses_accents = rng.random() < 0.4
    words: list[Word] = []
    sources: list[list[int]] = []
    for index, word in enumerate(document.words):
        text, roll = word.text, rng.random() / severity
        if not text or (roll < (0.04 if len(text) == 1 else 0.006) and index not in anchors):
            continue
        if loses_accents and not text.isascii():
            letters = unicodedata.normalize("NFD", text)
            text = "".join(mark for mark in letters if not unicodedata.combining(mark)) or text
        if rng.random() < 0.035 * severity:
            text = _misread(text, rng)
        word = Word(text, word.page, word.quad, word.confidence)
        eagerness = 3 if words and words[-1].text[-1] in ":.#,$€£" else 1
        if (
            rng.random() < merging * eagerness
            and sources
            and sources[-1][-1:] == [index - 1]
            and _touch(words[-1], word)
            and all(_may_merge(document, owners[old], owners[index]) for old in sources[-1])
        ):
            last = words[-1]
            quad = (*last.quad[:2], *word.quad[2:6], *last.quad[6:])
            words[-1] = last._replace(text=last.text + text, quad=quad)
            sources[-1].append(index)
        elif len(text) > 3 and rng.random() < 0.015 * severity:
            words += _split(word, rng)
            sources += [[index], [index]]
        else:
            words.append(word)
            sources.append([index])
        if rng.random() < 0.004 * severity:
            start = rng.uniform(1.1, 1.6)
            words.append(
                Word(rng.choice(_SPECKS), word.page, _part(word.quad, start, start + 0.08))
            )
            sources.append([])
    return words, sources


def _touch(left: Word, right: Word) -> bool:
    height = left.quad[5] - left.quad[3]
    gap, step = right.quad[0] - left.quad[2], abs(right.quad[1] - left.quad[3])
    return left.page == right.page and 0 <= gap < min(0.012, height * 1.5) and step < height * 0.3


def _may_merge(document: Document, left: _Owners, right: _Owners) -> bool:
    """Words of the same entities may, and so may a key and the value after it."""
    if left == right:
        return True
    if left[0] is not None or left[1] is None or right[1] is None:
        return False
    return (document.entities[left[1]].label, document.entities[right[1]].label) == (KEY, VALUE)


def _split(word: Word, rng: random.Random) -> list[Word]:
    breaks = [at + 1 for at, mark in enumerate(word.text[:-1]) if not mark.isalnum()]
    at = rng.choice(breaks or range(1, len(word.text)))
    share = at / len(word.text)
    return [
        word._replace(text=word.text[:at], quad=_part(word.quad, 0, share - 0.02)),
        word._replace(text=word.text[at:], quad=_part(word.quad, share + 0.02, 1)),
    ]


def _part(quad: Quad, start: float, end: float) -> Quad:
    """The stretch of a quad between two fractions of its width."""
    x0, y0, x1, y1, x2, y2, x3, y3 = quad
    top = [value for t in (start, end) for value in (x0 + (x1 - x0) * t, y0 + (y1 - y0) * t)]
    low = [value for t in (end, start) for value in (x3 + (x2 - x3) * t, y3 + (y2 - y3) * t)]
    return (*top, *low)


def _relabel(document: Document, sources: list[list[int]]) -> tuple[list[Entity], list[Link]]:
    read_as: dict[int, list[int]] = {}
    for new, olds in enumerate(sources):
        for old in olds:
            read_as.setdefault(old, []).append(new)
    members = [
        dict.fromkeys(new for old in entity.words for new in read_as.get(old, ()))
        for entity in document.entities
    ]
    labelled = list(zip(document.entities, members, strict=True))
    in_values = {new for entity, words in labelled if entity.label == VALUE for new in words}
    for entity, words in labelled:
        if entity.label == KEY:
            for new in in_values.intersection(words):
                del words[new]
    keyed = {link.child for link in document.links if members[link.parent]}
    for link in document.links:
        if link.label == PAIR and link.child not in keyed:
            members[link.child].clear()
    kept = {old: new for new, old in enumerate(old for old, words in enumerate(members) if words)}
    return [document.entities[old]._replace(words=tuple(members[old])) for old in kept], [
        link._replace(parent=kept[link.parent], child=kept[link.child])
        for link in document.links
        if link.parent in kept and link.child in kept
    ]


def _rescan(
    pages: list[Page], words: list[Word], rng: random.Random
) -> tuple[list[Page], list[Word]]:
    """Boxes as an OCR engine draws them, on pages that lay askew."""
    noise = np.random.default_rng(rng.getrandbits(32))
    corners = np.array([word.quad for word in words]).reshape(-1, 4, 2)
    down = corners[:, 3] - corners[:, 0]
    top, bottom = noise.normal(0, rng.uniform(0.01, 0.07), (2, len(words), 1)).clip(-0.15, 0.15)
    if rng.random() < 0.35:  # boxes that hug the ink
        top += np.array([0.22 * _SHORT.issuperset(word.text) for word in words]).reshape(-1, 1)
        bottom -= np.array([0.2 * _HANGING.isdisjoint(word.text) for word in words]).reshape(-1, 1)
    corners[:, :2] += (top * down)[:, None]
    corners[:, 2:] += (bottom * down)[:, None]
    across = corners[:, 1] - corners[:, 0]
    letter = across / np.array([len(word.text) for word in words]).reshape(-1, 1)
    for side in ([0, 3], [1, 2]):
        corners[:, side] += (noise.uniform(-0.25, 0.25, (len(words), 1)) * letter)[:, None]

    numbers = np.array([word.page for word in words])
    scanned = []
    for page in pages:
        known = rng.random() < 0.55
        skew = rng.gauss(0, 1.6 if known else 0.3)
        cos, sin = np.cos(np.radians(skew)), np.sin(np.radians(skew))
        size, here = np.array([page.width, page.height]), numbers == page.number
        zoom = rng.uniform(0.93, 1) / (cos + abs(sin) * size.max() / size.min())
        turn = np.array([[cos, sin], [-sin, cos]]) * zoom
        corners[here] = ((corners[here] - 0.5) * size) @ turn / size + 0.5
        angle = round((page.angle + known * (skew + rng.gauss(0, 0.12))), 2)
        scanned.append(page._replace(angle=angle, engine="rapidocr"))
    quads = corners.clip(0, 1).round(4).reshape(-1, 8).tolist()
    return scanned, [
        Word(word.text, word.page, tuple(quad), word.confidence)
        for word, quad in zip(words, quads, strict=True)
    ]
