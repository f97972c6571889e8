"""What a column's cells mean: their type, and which reading of 1.234 or 03/04/26 is meant."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from bros_cli.document import ValueType
from bros_cli.values.conventions import leader
from bros_cli.values.currencies import currency_mentions
from bros_cli.values.dates import DateReading, date_readings
from bros_cli.values.iban import is_valid_iban
from bros_cli.values.numbers import NumberReading, number_readings
from bros_cli.values.text import plain, squeeze

_BARE_NUMBER = re.compile(r"[-+(]? ?[.,]?\d[\d.,' ]*[-)%]?")
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[Ee][-+]\d\d")
# A date that has lost its format in a spreadsheet is a count of days: here, 1954 to 2064.
_DAY_COUNT = re.compile(r"[2-5]\d{4}")
_DAY_ZERO = date(1899, 12, 30)
_CENTS = re.compile(r"\d[.,] ?(\d\d(?![\d%]| %)|-)")
_MOST = 0.8


class Known(NamedTuple):
    """A cell, and what it may mean as a number or as a date."""

    text: str
    numbers: tuple[Decimal, ...] = ()
    dates: tuple[date, ...] = ()


def without_currency(text: str) -> str:
    text = plain(text)
    for mention in currency_mentions(text):
        # R1042 is more likely an id than a sum in rand.
        if not mention.needs_figure or not text.isalnum():
            text = re.sub(rf"{re.escape(mention.text)}(\.(?!\d\d$))?", "", text)
    return text.strip()


def _as_number(text: str) -> list[NumberReading]:
    if _EXPONENT.fullmatch(text):
        return [NumberReading(Decimal(text.replace(",", ".")), None)]
    bare = without_currency(text)
    return number_readings(bare) if _BARE_NUMBER.fullmatch(bare) else []


def _as_date(text: str) -> list[DateReading]:
    if _DAY_COUNT.fullmatch(text):
        return [DateReading(_DAY_ZERO + timedelta(int(text)))]
    if len(text) > 40 or (text.isdigit() and len(text) != 8):
        return []
    readings = date_readings(text)
    is_code = readings and readings[0].order and not re.match(r"(\(|[^\W\d]+[.,]* )?\d", text)
    # No spreadsheet puts a two-digit year first.
    return [] if is_code else [one for one in readings if one.order != "ymd"] or readings


def decimal_mark(texts: Iterable[str]) -> str | None:
    readings = map(_as_number, texts)
    return leader(Counter(one[0].mark for one in readings if len(one) == 1 and one[0].mark))


def read_column(texts: Iterable[str], table_mark: str | None) -> dict[str, Known]:
    """Each doubtful cell is read as the column's certain ones are written."""
    dates = {text: _as_date(text) for text in texts}
    mark = decimal_mark(dates) or table_mark
    orders: Counter[str] = Counter(
        reading.order for readings in dates.values() for reading in readings if reading.order
    )
    column = {}
    for text, days in dates.items():
        numbers = _as_number(text)
        usual = max((orders[day.order or ""] for day in days), default=0)
        column[text] = Known(
            text,
            tuple(one.value for one in numbers if len(numbers) == 1 or mark in (None, one.mark)),
            tuple({day.value: 0 for day in days if orders[day.order or ""] == usual}),
        )
    return column


def _mostly(test: Callable[[str], object], texts: list[str], share: float = _MOST) -> bool:
    return sum(bool(test(text)) for text in texts) >= share * len(texts) > 0


def _looks_like_code(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    return digits > 0 and (" " not in text or digits >= max(4, len(squeeze(text)) / 2))


def column_type(column: dict[str, Known]) -> ValueType:
    """Any column of numbers is a `number` here; see `printed_type`."""
    texts = list(column)
    share = 1 if all(map(str.isdigit, texts)) else _MOST
    if _mostly(lambda text: column[text].dates and not _DAY_COUNT.fullmatch(text), texts, share):
        return "date"
    if _mostly(lambda text: column[text].numbers, texts):
        return "number"
    if _mostly(lambda text: is_valid_iban(squeeze(text).upper()), texts, 0.5):
        return "iban"
    return "identifier" if _mostly(_looks_like_code, texts) else "text"


def printed_type(found: list[tuple[Known, str]]) -> ValueType:
    """A spreadsheet shows 1200 for a sum, a count and an id alike; the pages tell them apart."""
    printed = [text for _, text in found]
    if (
        sum(bool(known.dates and _as_date(text)) and not text.isdigit() for known, text in found)
        > len(found) / 2
    ):
        return "date"
    if _mostly(lambda text: _CENTS.search(text) or without_currency(text) != text, printed, 0.6):
        return "amount"
    whole = all(number % 1 == 0 for known, _ in found for number in known.numbers)
    if whole and _mostly(lambda text: re.search(r"\d{5}|(?<![\d.,])0\d", text), printed, 0.5):
        return "identifier"
    unique = len(set(printed)) >= _MOST * len(printed)
    if whole and unique and _mostly(lambda text: re.search(r"\d{4}", text), printed):
        return "identifier"
    return "number"
