"""Every date that a text can mean."""

import re
from datetime import date
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from bros_cli.document.types import DateOrder
from bros_cli.values.tables import cldr
from bros_cli.values.text import fold, mend_digits

_TIME = re.compile(r"(?<![\d:])[0-2]?\d[:h][0-5]\d(?::[0-5]\d)?(?![\d/-]|\.\d\d?\.)")
_UNIT_WORDS = re.compile(r" ?(?:[年月년월]|,? thang|,? nam|thg) ?(?=\d)")
# Misreadings that would otherwise leave another valid date.
_MISREAD = re.compile(r"\b0(?=[ck]t)|(?<=\bn)0(?=v)|(?<=\ba[bpv]ri)1\b|(?<=\b\d)[il]\b")
_MEANT = {"0": "o", "1": "l", "i": "1", "l": "1"}
# OCR may have glued a time to the year.
_END = r"(?=\D|$|\d\d?:\d\d)"
_NUMERIC = re.compile(
    r"(?<!\d)(\d{4}|\d\d?)( ?[-./,] ?| )(\d\d?)(?: ?[-./,'] ?| )((?:19|20|25)\d\d|\d\d?)" + _END
)
_COMPACT = re.compile(r"(?<!\d)(\d{8}|\d{6}(?!\d))(?:\d{4}|\d{6})?" + _END)
_SPLIT_YEAR = re.compile(r"(\d(?:, ?|[./]|[a-z. ]{4,})(?:19|20)) (\d\d)$")
_FOUR_DIGITS = re.compile(r"(?:\d\D*){4}")
_TOKEN = re.compile(r"(?:19|20)\d\d(?=\d\d?:)|\d+|[^\W\d_]+")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_FILLERS = ("de", "del", "of", "st", "nd", "rd", "th", "er", "o", "ב")
_CENTURY_PIVOT = 60
_BUDDHIST_ERA = 543


class DateReading(NamedTuple):
    value: date
    order: DateOrder | None = None
    """None where the month is named."""
    languages: tuple[str, ...] = ()
    """Where the month is named, the languages in which the name has this meaning."""


def date_readings(text: str) -> list[DateReading]:
    """The readings of the first date in `text`. Two of them may be the same day."""
    text = _UNIT_WORDS.sub("-", _TIME.sub(" ", fold(mend_digits(text))))
    text = _MISREAD.sub(lambda found: _MEANT[found[0]], text)
    text = _SPLIT_YEAR.sub(r"\1\2", text.replace("|", "/"))
    return _readings(text) or (_readings(_mended(text)) if _FOUR_DIGITS.search(text) else [])


def numeric_readings(first: str, second: str, third: str) -> list[DateReading]:
    orders: dict[DateOrder, date | None] = {
        "dmy": _date(third, second, first),
        "mdy": _date(third, first, second),
        "ymd": _date(first, second, third),
    }
    return [DateReading(day, order) for order, day in orders.items() if day]


def _readings(text: str) -> list[DateReading]:
    return _named(text) or _numeric(text) or _compact(text)


def _mended(text: str) -> str:
    """With figures that OCR split joined, and one wrong letter in a month's name put right."""
    joined = re.sub(r"(?<=\d) (?=\d{1,3}\b)", "", text)
    return re.sub(r"[a-z][a-z01]{3,8}[a-z]", lambda word: _respelled(word[0]), joined)


@lru_cache(maxsize=4096)
def _respelled(word: str) -> str:
    alike = (name for name in cldr()["months"] if len(name) == len(word))
    return next((name for name in alike if sum(map(ne, name, word, strict=True)) <= 1), word)


def _numeric(text: str) -> list[DateReading]:
    start = 0
    while found := _NUMERIC.search(text, start):
        if readings := numeric_readings(found[1], found[3], found[4]):
            return readings
        start = found.end(1)
    return []


def _compact(text: str) -> list[DateReading]:
    found = _COMPACT.search(text)
    if not found:
        return []
    digits = found[1]
    year_first = numeric_readings(digits[:4], digits[4:6], digits[6:]) if digits[6:] else []
    return year_first or numeric_readings(digits[:2], digits[2:4], digits[4:])


def _named(text: str) -> list[DateReading]:
    tokens: list[str] = _TOKEN.findall(text)
    figures = [at for at, token in enumerate(tokens) if token.isdigit()]
    best: tuple[int, list[DateReading]] = (0, [])
    for at, word in enumerate(tokens):
        if word.isdigit() or not (month := _month(word)):
            continue
        before = [tokens[figure] for figure in figures if at - 4 <= figure < at]
        after = [tokens[figure] for figure in figures if figure > at]
        exact, meanings = month
        for rank, year, day in _years_and_days(before, after, roman=word in _ROMAN):
            readings = [
                DateReading(value, None, tuple(languages))
                for number, languages in meanings.items()
                if (value := _date(year, number, day))
            ]
            # A month between its figures outranks one before them, which may be a weekday: mar.
            if readings and rank + 3 * exact > best[0]:
                best = (rank + 3 * exact, readings)
    # A word that merely holds a month's name gives way to a date in figures.
    return [] if best[0] <= 3 and _numeric(text) else best[1]


def _years_and_days(
    before: list[str], after: list[str], *, roman: bool
) -> list[tuple[int, str, str]]:
    """Rank, year and day for each way in which the figures may stand around a month."""
    ways = []
    if before and after:
        ways += [(3 if len(after[0]) == 4 else 2, after[0], before[-1])]
        ways += [(2 if len(before[-1]) == 4 else 1, before[-1], after[0])]
    if roman:
        return [way for way in ways if len(way[1]) == 4]
    if len(after) > 1:
        ways += [(3 if before and len(after[1]) == 4 else 1, after[1], after[0])]
    if after and len(after[0]) in (5, 6):
        ways += [(1, after[0][-4:], after[0][:-4])]
    if len(before) > 1 and len(before[-2]) == 4:
        ways += [(1, before[-2], before[-1])]
    return ways


@lru_cache(maxsize=4096)
def _month(word: str) -> tuple[bool, dict[str, list[str]]] | None:
    """Whether `word` is a month's name and nothing else, and the months that it can mean."""
    months = cldr()["months"]
    if word in months:
        return True, months[word]
    if word in _ROMAN:
        return False, {str(_ROMAN.index(word) + 1): []}
    if len(word) > 40:
        return None
    # Without its spaces, the name follows a label or an ordinal and precedes a filler.
    stems = [word, *(word.removesuffix(filler) for filler in _FILLERS if word.endswith(filler))]
    tails = (stem[start:] for stem in stems for start in range(len(stem) - 2))
    name = max((tail for tail in tails if tail in months), key=len, default=None)
    return (False, months[name]) if name else None


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _CENTURY_PIVOT else 1900
    elif 2500 <= number < 2600:
        number -= _BUDDHIST_ERA
    try:
        return date(number, int(month), int(day)) if 1900 <= number < 2100 else None
    except ValueError:
        return None
