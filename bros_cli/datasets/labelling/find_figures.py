"""The words that print a number or a date, however it is spelled."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache

from rapidfuzz.distance import Levenshtein

from bros_cli.datasets.labelling.columns import without_currency
from bros_cli.datasets.labelling.printed import Match, Printed, distinct
from bros_cli.values.currencies import currency_mentions
from bros_cli.values.dates import date_readings
from bros_cli.values.numbers import number_readings
from bros_cli.values.tables import cldr

_GLUED, _OTHER_SIGN, _MISREAD, _PART = 1.0, 2.0, 2.0, 3.0

_AS_DIGITS = str.maketrans("OoIil|SBZb", "0011115826")
_LOOKALIKE_RUN = re.compile(r"(?<![A-Za-z])[\dOoIil|SBZb][\dOoIil|SBZb.,/-]*(?![a-z]{2})")
_FIGURE = re.compile(r"\d+(?:[.,']\d+)*")
_ONE_FIGURE = re.compile(
    r"\D*(\d{1,3}( \d\d)*( \d{3})+([.,]\d+)?|\d[\d.,' ]*( [.,] ?|[.,'] )\d+)\D*"
)
_MISREAD_SIGNS = {"€": ("E", "e", "C"), "£": ("f", "E"), "$": ("S",)}
_DATE_WORDS = 6


def _repaired(text: str) -> str:
    """With digits for the letters that OCR takes them for, where digits stand beside them."""

    def repair(run: re.Match[str]) -> str:
        is_figure = any(map(str.isdigit, run[0])) or (run[0] == text and len(text) == 1)
        return run[0].translate(_AS_DIGITS) if is_figure else run[0]

    return _LOOKALIKE_RUN.sub(repair, text)


@lru_cache(maxsize=1 << 16)
def _numbers_in(text: str) -> tuple[tuple[Decimal, float], ...]:
    """What a word may mean, each at a cost."""
    costs: dict[Decimal, float] = {}
    for spelling, cost in ((_repaired(text), _MISREAD), (text, 0.0)):
        figures = _FIGURE.findall(spelling)
        if len(figures) == 1:
            bare = without_currency(spelling)
            cost += _GLUED * any(map(str.isalpha, bare)) + _OTHER_SIGN * ("%" in bare)
            costs.update((reading.value, cost) for reading in number_readings(spelling))
        elif len(figures) == 2 and not re.search(r"\d[-/:]\d+$", spelling):
            for figure in figures:
                costs.update((reading.value, cost + _PART) for reading in number_readings(figure))
    return tuple(costs.items())


@lru_cache(maxsize=1 << 12)
def is_currency(text: str) -> bool:
    """Also with a minus before it, or a mark or a unit after it: `-USD`, `CHF,`, `€/h`."""
    bare = text.removeprefix("-").partition("/")[0].rstrip(".,;")
    return any(mention.text == bare for mention in currency_mentions(bare))


class Figures:
    """A document's numbers, by their size."""

    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        self.found: defaultdict[Decimal, list[tuple[Decimal, range, float]]] = defaultdict(list)
        parts = set[int]()
        for span, text in self._split_figures():
            # Figures that are no number with a space between them may be one without it.
            is_whole = bool(_ONE_FIGURE.fullmatch(text))
            if is_whole:
                parts.update(span)
            self._add(span, text.replace(" ", ""), 0.0 if is_whole else _PART)
        for position, text in enumerate(printed.texts):
            self._add(range(position, position + 1), text, _MISREAD * (position in parts))

    def find(self, numbers: tuple[Decimal, ...]) -> list[Match]:
        matches = []
        for number in numbers:
            for value, span, cost in self.found.get(abs(number), ()):
                positions = self._widened(span)
                if any(self.printed.texts[at][0] == "-" for at in positions if at < span[0]):
                    value = -abs(value)
                matches.append(Match(positions, cost + _OTHER_SIGN * (value != number), span[0]))
        return distinct(matches)

    def _add(self, span: range, text: str, cost: float) -> None:
        if len(text) == 1 or any(map(str.isdigit, text)):
            for value, own_cost in _numbers_in(text):
                self.found[abs(value)].append((value, span, cost + own_cost))

    def _split_figures(self) -> Iterator[tuple[range, str]]:
        texts = self.printed.texts
        for first, text in enumerate(texts):
            if not text.rstrip(".,'")[-1:].isdigit():
                continue
            for last in range(first + 1, first + 4):
                if not (self.printed.joined(last - 1) and re.match(r"[.,]?\d|[.,]$", texts[last])):
                    break
                text += " " + texts[last]
                if texts[last] not in (".", ","):
                    yield range(first, last + 1), text

    def _widened(self, span: range) -> tuple[int, ...]:
        """With the currency and the sign that stand beside it as words of their own."""
        printed, first, last = self.printed, span[0], span[-1]
        while printed.joined(first - 1) and self._belongs(first - 1, first - 2):
            first -= 1
        if printed.joined(last) and printed.texts[last + 1] != "-":
            last += self._belongs(last + 1, last + 2)
        return tuple(range(first, last + 1))

    def _belongs(self, word: int, beyond: int) -> bool:
        printed = self.printed
        has_neighbour = printed.joined(min(word, beyond))
        if printed.texts[word] == "-":
            return not has_neighbour or is_currency(printed.texts[beyond])
        if has_neighbour and any(map(str.isdigit, printed.texts[beyond])):
            return self._is_currency(word) and (beyond < word) == self._currency_leads
        return self._is_currency(word)

    def _is_currency(self, word: int) -> bool:
        """Or what OCR makes of one that the document prints elsewhere."""
        text = self.printed.texts[word]
        return is_currency(text) or any(
            text in _MISREAD_SIGNS.get(known, ())
            or (len(known) == len(text) == 3 and Levenshtein.distance(known, text) == 1)
            for known in self._currencies
        )

    @cached_property
    def _currencies(self) -> set[str]:
        return set(filter(is_currency, self.printed.texts))

    @cached_property
    def _currency_leads(self) -> bool:
        """A currency between two figures goes with the one that the document's others suggest."""
        printed = self.printed
        marks = [at for at, text in enumerate(printed.texts) if is_currency(text)]
        before = sum(printed.joined(at) and printed.texts[at + 1][0].isdigit() for at in marks)
        after = sum(printed.joined(at - 1) and printed.texts[at - 1][-1].isdigit() for at in marks)
        return before >= after


def find_date(printed: Printed, days: tuple[date, ...]) -> list[Match]:
    matches = []
    for day in days:
        year = f"{day.year % 100:02}"
        for position, text in enumerate(printed.texts):
            if year in text.translate(_AS_DIGITS) and (match := _date_at(printed, position, day)):
                matches.append(match)
    return distinct(matches)


def _date_at(printed: Printed, position: int, day: date) -> Match | None:
    """The fewest words around a year that read as this day."""
    line = printed.lines[position]
    for size in range(1, _DATE_WORDS + 1):
        for first in range(max(0, position - size + 1), min(position, len(printed) - size) + 1):
            span = tuple(range(first, first + size))
            if any(_breaks_date(printed, left, line) for left in span[:-1]):
                continue
            text = " ".join(printed.texts[first : first + size])
            if (cost := _date_cost(text, day)) is not None:
                return Match(span, cost + _PART * (printed.lines[first] != line), first)
    return None


def _breaks_date(printed: Printed, left: int, line: int) -> bool:
    if printed.lines[left] == printed.lines[left + 1]:
        return printed.gap_after(left) > 2 * printed.height(left)
    return printed.pages[left] != printed.pages[left + 1] or printed.lines[left + 1] != line


def _date_cost(text: str, day: date) -> float | None:
    repaired = _repaired(text)
    if str(day.day) not in repaired:
        return None
    if any(reading.value == day for reading in date_readings(text)):
        # Eight digits in a row are as often a part of an id.
        return (
            _PART if re.search(r"\d{6}", text) and not re.search(r"\d[./-]\d\d?[./-]", text) else 0
        )
    mended = re.sub(r"[^\W\d_]{3,}", lambda word: _month_like(word[0], day.month), repaired)
    for spelling in {mended, mended.replace(" ", "")} - {text}:
        if any(reading.value == day for reading in date_readings(spelling)):
            return _MISREAD
    # A stroke between the figures may be read as 1 or 7.
    d, m, y = f"{day:%d}", f"{day:%m}", f"{day.year}"
    slips = (f"{a}{one}{b}{two}{y}" for a, b in ((d, m), (m, d)) for one, two in ("/.", "./"))
    return _PART if re.search("|".join(slips), repaired) else None


def _month_like(word: str, month: int) -> str:
    """The name of this month that `word` is one letter away from, unless it names another."""
    word = word.lower()
    if word in cldr()["months"]:
        return word
    near = (name for name in _names(month) if Levenshtein.distance(word, name, score_cutoff=1) < 2)
    return next(near, word) if len(word) < 12 else word


@cache
def _names(month: int) -> list[str]:
    months = cldr()["months"]
    return [name for name in months if len(name) > 2 and str(month) in months[name]]
