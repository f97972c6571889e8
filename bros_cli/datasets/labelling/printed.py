"""A document's words in reading order, in the form that the search for values needs."""

from collections import defaultdict
from typing import NamedTuple

from bros_cli.document import Document
from bros_cli.document.order import layouts
from bros_cli.values.text import plain, squeeze


class Match(NamedTuple):
    """Words that may print a value. Positions count in reading order."""

    positions: tuple[int, ...]
    cost: float
    """How far the words are from the value, in log odds; 0 for a clean match."""
    anchor: int
    """The word whose surroundings count."""


class Printed:
    """Each list has one entry for each position. Lines and phrases are numbered through."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.words: list[int] = []
        self.boxes: list[list[float]] = []  # left, top, right, bottom, in page widths
        self.pages: list[int] = []
        self.lines: list[int] = []
        self.phrases: list[int] = []
        for page, layout in enumerate(layouts(document)):
            start = len(self.words)
            self.words += layout.words.tolist()
            self.boxes += (layout.boxes / layout.size[0]).tolist()
            self.pages += [page] * len(layout.words)
            self.lines += (layout.line + (self.lines[-1] + 1 if start else 0)).tolist()
            self.phrases += (layout.phrase + start).tolist()
        self.texts = [plain(document.words[index].text) or " " for index in self.words]
        self.squeezed = [squeeze(text) for text in self.texts]
        self.on_line: defaultdict[int, list[int]] = defaultdict(list)
        for position, line in enumerate(self.lines):
            self.on_line[line].append(position)

    def __len__(self) -> int:
        return len(self.words)

    def joined(self, left: int) -> bool:
        """Whether the word after `left` is in the same phrase."""
        return 0 <= left < len(self) - 1 and self.phrases[left] == self.phrases[left + 1]

    def gap_after(self, left: int) -> float:
        return self.boxes[left + 1][0] - self.boxes[left][2]

    def height(self, position: int) -> float:
        return max(self.boxes[position][3] - self.boxes[position][1], 1e-6)

    def middle(self, position: int) -> float:
        return (self.boxes[position][1] + self.boxes[position][3]) / 2

    def extent(self, positions: tuple[int, ...]) -> tuple[float, float]:
        """Left and right edge."""
        boxes = [self.boxes[position] for position in positions]
        return min(box[0] for box in boxes), max(box[2] for box in boxes)

    def text_of(self, match: Match) -> str:
        return " ".join(self.texts[position] for position in match.positions)


def distinct(matches: list[Match]) -> list[Match]:
    """The cheapest of the matches that share words, in reading order."""
    kept, used = [], set[int]()
    for match in sorted(matches, key=lambda match: (match.cost, len(match.positions))):
        if used.isdisjoint(match.positions):
            kept.append(match)
            used.update(match.positions)
    return sorted(kept)
