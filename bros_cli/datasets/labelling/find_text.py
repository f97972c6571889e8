"""The words that print a text, though it wraps, sticks to its label or holds OCR errors."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rapidfuzz.distance import Indel, Levenshtein

from bros_cli.datasets.labelling.printed import Match, Printed, distinct
from bros_cli.values.text import fold, squeeze

_SAME_SHAPE = str.maketrans("0li5826", "o11sbzb")
_COST_OF_ALL_WRONG = 25.0
_GLUED, _IN_PHRASE, _WRAPPED = 1.0, 0.7, 0.05
_WEB_ADDRESS = re.compile(r"\w@[\w-]+\.\w|www\.|://", re.IGNORECASE)
_LINES_AHEAD = 4
_BEAM = 6

_Chain = tuple[tuple[int, ...], str, int]  # positions, their characters, those cut from the first


class Texts:
    """Grows chains of words while they resemble the start of the value."""

    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        self.shapes = [text.translate(_SAME_SHAPE) for text in printed.squeezed]
        self._positions_of = defaultdict(list)
        for position, shape in enumerate(self.shapes):
            if shape:
                self._positions_of[shape].append(position)
        self._phrase_ends = {phrase: last for last, phrase in enumerate(printed.phrases)}
        self._below = cache(self._words_below)

    def find(self, value: str, errors: float) -> list[Match]:
        """`errors` is the share of the value's characters that may be wrong."""
        exact = squeeze(value)
        target = exact.translate(_SAME_SHAPE)
        allowed = int(len(target) * errors)
        matches: list[Match] = []
        for start in sorted(self._starts(target, allowed)) if target else ():
            chains = [start]
            while chains:
                matches += filter(None, (self._match(one, exact, allowed) for one in chains))
                chains = self._grown(chains, target, allowed)
        if not _WEB_ADDRESS.search(value):  # which often holds a company's name
            matches = [one for one in matches if not _WEB_ADDRESS.search(self.printed.text_of(one))]
        return [self._with_marks(match, value) for match in distinct(matches)]

    def _starts(self, target: str, allowed: int) -> Iterator[_Chain]:
        for shape, positions in self._positions_of.items():
            most = min(allowed, _early_errors(shape), len(shape) - 1)
            if _slips(shape[: len(target)], target) <= most:
                yield from (((position,), shape, 0) for position in positions)
            if (cut := shape.find(target[:3], 1)) > 0:
                cuttable = (at for at in positions if self._can_cut(at, cut, target))
                yield from (((position,), shape[cut:], cut) for position in cuttable)

    def _grown(self, chains: list[_Chain], target: str, allowed: int) -> list[_Chain]:
        grown = []
        for positions, text, cut in chains:
            if len(text) >= len(target) + allowed or text == target:
                continue
            for following in self._following(positions):
                longer = text + self.shapes[following]
                slips = _slips(longer[: len(target)], target)
                if slips <= min(allowed, _early_errors(longer)):
                    grown.append((slips, ((*positions, following), longer, cut)))
        return [chain for _, chain in sorted(grown)[:_BEAM]]

    def _following(self, positions: tuple[int, ...]) -> set[int]:
        """The next word in reading order, and the starts of the lines below the chain."""
        printed, last = self.printed, positions[-1]
        height = printed.height(last)
        left, right = printed.extent(positions)
        following = {self._lettered(last + 1, last)}
        for word, start, end, opens_phrase in self._below(last):
            overlaps = start < right + height and end > left - height
            if overlaps and (opens_phrase or abs(start - left) < height):
                following.add(word)
        return following.difference(positions)

    def _words_below(self, last: int) -> list[tuple[int, float, float, bool]]:
        """Each with its left edge, its phrase's right edge, and whether it opens that phrase."""
        printed, below = self.printed, []
        for line in range(printed.lines[last], printed.lines[last] + _LINES_AHEAD):
            for word in printed.on_line.get(line, ()):
                start, top = printed.boxes[word][:2]
                if 0 < top - printed.boxes[last][1] < _LINES_AHEAD * printed.height(last):
                    end = printed.boxes[self._phrase_ends[printed.phrases[word]]][2]
                    opens_phrase = not printed.joined(word - 1)
                    below.append((self._lettered(word, last), start, end, opens_phrase))
        return below

    def _lettered(self, word: int, last: int) -> int:
        """Steps over lone punctuation. Past the end of `last`'s page, gives `last`."""
        pages = self.printed.pages
        while word < len(pages) and pages[word] == pages[last]:
            if self.shapes[word]:
                return word
            word += 1
        return last

    def _match(self, chain: _Chain, exact: str, allowed: int) -> Match | None:
        printed, (positions, text, cut) = self.printed, chain
        target, first, last = exact.translate(_SAME_SHAPE), positions[0], positions[-1]
        cost, spare = _GLUED * bool(cut), len(text) - len(target)
        if spare < -allowed:
            return None
        if spare > 0 and text.endswith(target[-3:], 0, len(target)):
            kept = len(self.shapes[last]) - spare
            if kept > 0 and self._can_cut(last, kept, target):
                text, cost = text[: len(target)], cost + _GLUED
        errors = Levenshtein.distance(text, target, score_cutoff=allowed)
        if errors > allowed:
            return None
        read = "".join(printed.squeezed[position] for position in positions)[cut:][: len(text)]
        cost += _COST_OF_ALL_WRONG * (2 * errors + Indel.distance(read, exact)) / 3 / len(exact)
        cost += _IN_PHRASE * (printed.joined(last) and printed.texts[last][-1].isalnum())
        cost += _WRAPPED * (printed.lines[last] - printed.lines[first])
        return Match(positions, cost, first)

    def _can_cut(self, position: int, at: int, target: str) -> bool:
        """A value ends inside a word at a mark, or if it is long, wherever no number is cut."""
        letters = self.printed.squeezed[position]
        text = fold(self.printed.texts[position])
        offsets = [offset for offset, char in enumerate(text) if char.isalnum()]
        if at >= len(offsets):
            return False
        between = text[offsets[at - 1] + 1 : offsets[at]]
        if letters[at - 1 : at + 1].isdigit():
            return bool(between) and len(target) >= 6
        return bool(between) or len(target) >= 5

    def _with_marks(self, match: Match, value: str) -> Match:
        """Adds the lone punctuation that was stepped over, and any that ends the value."""
        printed, positions = self.printed, []
        for position in match.positions:
            positions.append(position)
            after = position + 1
            while printed.joined(after - 1) and not self.shapes[after]:
                if position == match.positions[-1] and not value.endswith(printed.texts[after]):
                    break
                positions.append(after)
                after += 1
        return match._replace(positions=tuple(positions))


def _early_errors(text: str) -> int:
    return 1 + len(text) // 3 if len(text) < 12 else 3 + len(text) // 4


def _slips(text: str, target: str) -> int:
    """The edits that make `text` a start of `target`."""
    size, slips = len(text), Levenshtein.distance(text, target[: len(text)])
    # A letter that was lost or added counts twice in a start of the same length.
    if 1 < slips < size:
        others = range(size - slips // 2, size + slips // 2 + 1)
        return min(Levenshtein.distance(text, target[:other]) for other in others)
    return slips
