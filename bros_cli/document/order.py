"""Reading order from geometry alone: words join into phrases, and phrases into lines."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from bros_cli.document.geometry import Floats, Ints, bounds, union_by_group, upright_quads
from bros_cli.document.types import Document, Page

# A gap wider than this many text heights ends a phrase.
_PHRASE_GAP = 1.1
# A word's right neighbour is sought among this many words above and below it, so cost is linear.
_BAND = 48


@dataclass(frozen=True, slots=True)
class Layout:
    """One page's non-blank words in reading order. Arrays have one row for each word."""

    page: Page
    words: Ints  # indices into the document's words
    quads: Floats  # [n, 4, 2], upright, in the page's units
    size: tuple[float, float]  # of the upright page
    phrase: Ints  # rising number of the word's run of close neighbours
    line: Ints  # rising number of the word's line across the page

    @property
    def boxes(self) -> Floats:
        return bounds(self.quads)


def layouts(document: Document) -> list[Layout]:
    """Each page that has words. The order of the document's words makes no difference."""
    on_page = words_by_page(document)
    return [
        lay_out(document, page, on_page[page.number])
        for page in document.pages
        if page.number in on_page
    ]


def reading_order(document: Document) -> list[int]:
    return [index for layout in layouts(document) for index in layout.words.tolist()]


def words_by_page(document: Document) -> dict[int, list[int]]:
    on_page = defaultdict(list)
    for index, word in enumerate(document.words):
        if word.text.strip():
            on_page[word.page].append(index)
    return dict(on_page)


def lay_out(document: Document, page: Page, words: list[int]) -> Layout:
    # Sorting by content first settles every later tie the same way, whatever the input order.
    words = sorted(
        words, key=lambda index: (document.words[index].quad, document.words[index].text)
    )
    quads, size = upright_quads((document.words[index] for index in words), page)
    boxes = bounds(quads)
    phrases = _phrases(boxes)
    lengths = np.array([len(phrase) for phrase in phrases])
    members = np.array([word for phrase in phrases for word in phrase])
    starts = np.cumsum(lengths) - lengths
    middles = np.add.reduceat((boxes[members, 1] + boxes[members, 3]) / 2, starts) / lengths
    heights = np.add.reduceat(boxes[members, 3] - boxes[members, 1], starts) / lengths
    lines = _lines(middles, heights)
    ranked = np.lexsort((union_by_group(boxes[members], starts)[:, 0], lines))
    order = np.array([word for phrase in ranked.tolist() for word in phrases[phrase]])
    return Layout(
        page=page,
        words=np.array(words)[order],
        quads=quads[order],
        size=size,
        phrase=np.repeat(np.arange(len(phrases)), lengths[ranked]),
        line=np.repeat(lines[ranked], lengths[ranked]),
    )


def _phrases(boxes: Floats) -> list[list[int]]:
    """Chains of words that are each other's nearest neighbour to the right and to the left."""
    count = len(boxes)
    by_height = np.argsort(boxes[:, 1] + boxes[:, 3], kind="stable")
    left, top, right, bottom = boxes[by_height].T.astype(np.float32)
    band = min(2 * _BAND, count)
    near = np.clip(np.arange(count) - _BAND, 0, count - band)[:, None] + np.arange(band)
    height = np.maximum(bottom - top, 1e-6)
    lower = np.minimum(height[:, None], height[near])
    higher = np.maximum(height[:, None], height[near])
    shared = np.minimum(bottom[:, None], bottom[near]) - np.maximum(top[:, None], top[near])
    gap = left[near] - right[:, None]
    joins = (
        (shared > 0.5 * lower)
        & (gap < _PHRASE_GAP * np.minimum(higher, 2 * lower))
        & (left[near] > left[:, None])
        & (right[near] > right[:, None])
    )
    cost = np.where(joins, gap + 0.5 * (higher - shared), np.inf)
    costs, neighbours = cost.min(axis=1), near[np.arange(count), cost.argmin(axis=1)].tolist()

    following: dict[int, int] = {}
    taken = set()
    for word in np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()].tolist():
        if neighbours[word] not in taken:
            following[word] = neighbours[word]
            taken.add(neighbours[word])
    original = by_height.tolist()
    return [
        [original[word] for word in follow(first, following)]
        for first in range(count)
        if first not in taken
    ]


def follow(first: int, following: dict[int, int]) -> list[int]:
    """The chain from `first` along `following`, which must hold no cycle."""
    chain = [first]
    while chain[-1] in following:
        chain.append(following[chain[-1]])
    return chain


def _lines(middles: Floats, heights: Floats) -> Ints:
    lines = np.empty(len(middles), dtype=np.int64)
    line, level, reach = -1, -np.inf, 0.0
    order = np.argsort(middles, kind="stable")
    for phrase, middle, height in zip(
        order.tolist(), middles[order].tolist(), heights[order].tolist(), strict=True
    ):
        if middle - level > 0.55 * min(height, reach):
            line, level, reach = line + 1, middle, height
        lines[phrase] = line
    return lines
