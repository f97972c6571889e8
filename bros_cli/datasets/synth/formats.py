"""How one document spells its amounts and dates."""

import re
from datetime import date
from functools import cache

from babel import Locale
from babel.dates import get_day_names, get_month_names

from bros_cli.datasets.synth.grammar import Wording

_DATE_PART = re.compile(r"%(day|dd|d|th|month|mon|mm|m|yy|y)")
_NEGATIVES = ("-{}", "-{}", "-{}", "- {}", "({})", "{}-", "−{}")


class Numbers:
    def __init__(self, words: Wording) -> None:
        dice = words.dice
        foreign = dice.chance(0.14)
        self.code, *symbols = words("any_currency" if foreign else "currency").split()
        self.symbol = dice.ranked([*symbols, self.code])
        sample = words("any_number_style" if dice.chance(0.1) else "number_style")
        self.lakhs = sample.count(",") == 2
        self.separators = str.maketrans({",": sample[1:-6][-1:], ".": sample[-3]})
        self.point = sample[-3]
        self.places = 0 if self.code in ("JPY", "IDR", "CLP", "HUF") or dice.chance(0.03) else 2
        self.trimmed = dice.chance(0.03)
        habit = 0.8 if self.point == "." or words.language == "nl" else 0.15
        leads = dice.chance(0.96 if self.symbol in "$£₹" and words.language == "en" else habit)
        spaced = dice.chance(0.9 if self.symbol[-1].isalpha() or not leads else 0.25)
        self.frame = (" " * spaced).join((self.symbol, "{}") if leads else ("{}", self.symbol))
        if len(self.symbol) == 1 and leads and dice.chance(0.05):
            self.frame = dice.pick((f"{self.frame} {self.code}", f"{self.code} {self.frame}"))
        self.negative = dice.ranked(_NEGATIVES)
        dash = {"IN": "/-", "CH": ".-", "NL": ",-", "DE": ",-"}.get(words.country)
        self.no_cents = dash if dice.chance(0.03) else None
        self.sign_inside = dice.chance(0.3 if leads else 0.9)
        self.percent_frame = dice.ranked(("{}%", "{} %"))
        self.percent_places = dice.weighted({None: 7, 1: 1, 2: 2})

    def number(self, value: float, places: int | None = None) -> str:
        """With as many decimals as it needs, unless `places` is given."""
        digits = f"{value:,.{3 if places is None else places}f}"
        if places is None:
            digits = digits.rstrip("0").rstrip(".")
        if self.lakhs and value >= 100_000:
            head, _, tail = digits.rpartition(",")
            head = head.replace(",", "")
            digits = f"{head[:-2]},{head[-2:]},{tail}"
        return digits.translate(self.separators)

    def money(self, cents: float, symbol: bool = False, places: int | None = None) -> str:
        digits = self.number(abs(cents) / 100, None if self.trimmed else places or self.places)
        if self.no_cents and digits.endswith(f"{self.point}00"):
            digits = digits[:-3] + self.no_cents
        frame = self.frame if symbol else "{}"
        if cents >= 0:
            return frame.format(digits)
        if self.sign_inside:
            return frame.format(self.negative.format(digits))
        return self.negative.format(frame.format(digits))

    def percent(self, rate: float) -> str:
        return self.percent_frame.format(self.number(rate, self.percent_places))

    def rounded(self, cents: float) -> int:
        return round(cents) if self.places else round(cents / 100) * 100


class Dates:
    def __init__(self, words: Wording) -> None:
        kind = words.dice.weighted({"numeric_date": 55, "written_date": 33, "any_date": 12})
        self.pattern = words(kind)
        self.language = words.language
        self.upper = words.dice.chance(0.04)

    def __call__(self, day: date) -> str:
        months, short_months, weekdays = _names(self.language)
        ordinal = "th" if 3 < day.day < 21 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        parts = {
            "d": day.day,
            "dd": f"{day.day:02}",
            "th": f"{day.day}{ordinal}",
            "m": day.month,
            "mm": f"{day.month:02}",
            "mon": short_months[day.month],
            "month": months[day.month],
            "yy": f"{day.year % 100:02}",
            "y": day.year,
            "day": weekdays[day.weekday()],
        }
        spelled = _DATE_PART.sub(lambda match: str(parts[match[1]]), self.pattern)
        return spelled.upper() if self.upper else spelled

    def month(self, day: date) -> str:
        return f"{_names(self.language)[0][day.month]} {day.year}"


@cache
def country_name(country: str, language: str) -> str:
    return str(Locale(language).territories[country])


@cache
def _names(language: str) -> tuple[dict[int, str], dict[int, str], dict[int, str]]:
    return (
        dict(get_month_names("wide", locale=language)),
        dict(get_month_names("abbreviated", locale=language)),
        dict(get_day_names("wide", locale=language)),
    )
