"""Choosing between the readings of 03/04/26. The strongest kind of evidence decides."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from bros_cli.document.types import DateOrder
from bros_cli.values.conventions import Conventions, leader
from bros_cli.values.dates import DateReading, date_readings
from bros_cli.values.tables import cldr, country_facts

_Test = Callable[[DateReading], bool]
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_TERMS = re.compile(r"\bnet ?(\d{1,3})\b|\b(\d{1,3}) ?(?:days|tage|jours|dias|giorni|gg|dagen)")
_USUAL_TERMS = {7, 10, 14, 15, 21, 30, 45, 60, 90}
_LONGEST_TERM = 185
_ISSUER = 6  # more votes for a country than a customer's address gives
# Both orders are in daily use here.
_UNDECIDED_COUNTRIES = {"CA"}


def settle_date(text: str, conventions: Conventions) -> list[date]:
    """The days that `text` can still mean in this document, day first before month first."""
    readings = date_readings(text)
    tests = _evidence(text, readings, conventions)
    while len({reading.value for reading in readings}) > 1 and (test := next(tests, None)):
        readings = [reading for reading in readings if test(reading)] or readings
    return list(dict.fromkeys(reading.value for reading in readings))


def _evidence(text: str, readings: list[DateReading], conventions: Conventions) -> Iterator[_Test]:
    if readings[0].order is None:
        local = conventions.country and country_facts(conventions.country).language
        yield lambda reading: conventions.language in reading.languages
        yield lambda reading: local in reading.languages
        yield lambda reading: "en" in reading.languages
        return
    if conventions.date_order == "ymd":
        yield _has_order("ymd")
    if any(reading.order == "ymd" for reading in readings):
        years = set(_YEAR.findall(conventions.folded))
        if not conventions.date_order:
            custom = _local_order(conventions)
            if custom == "ymd" or not (custom or "/" in text or "." in text):
                yield lambda reading: str(reading.value.year) in years
            if custom == "ymd":
                yield _has_order("ymd")
        yield lambda reading: reading.order != "ymd"
    yield _has_order(conventions.proven_order(text))
    yield _has_order(conventions.date_order)
    spelled = set(_certain_dates(conventions.folded))
    terms = _terms(conventions.period)
    printed = {int(net or days) for net, days in _TERMS.findall(conventions.folded)}
    yield _leaves(terms, lambda days: days >= 0)
    yield _leaves(terms, printed.__contains__)
    yield lambda reading: reading.value in spelled
    yield _has_order(_local_order(conventions))
    yield _has_order(_customary_order(text, conventions))
    yield _leaves(terms, _USUAL_TERMS.__contains__)
    yield _leaves(terms, lambda days: days <= _LONGEST_TERM)


def _has_order(order: DateOrder | None) -> _Test:
    return lambda reading: reading.order == order


def _leaves(terms: dict[DateOrder, int], fits: Callable[[int], bool]) -> _Test:
    return lambda reading: reading.order in terms and fits(terms[reading.order])


def _terms(period: tuple[str, str] | None) -> dict[DateOrder, int]:
    """The days from the period's start to its end, in each order."""
    terms: dict[DateOrder, int] = {}
    ends = [date_readings(text) for text in period or ()]
    order: DateOrder
    for order in ("dmy", "mdy"):
        days = [
            next((reading for reading in readings if reading.order == order), readings[0]).value
            for readings in ends
            if readings
        ]
        if len(days) == 2:
            terms[order] = (days[1] - days[0]).days
    return terms


def _certain_dates(folded: str) -> Iterable[date]:
    for line in set(folded.splitlines()):
        if _YEAR.search(line) and len(readings := date_readings(line)) == 1:
            yield readings[0].value


def _local_order(conventions: Conventions) -> DateOrder | None:
    votes: Counter[DateOrder] = Counter()
    if conventions.country not in _UNDECIDED_COUNTRIES:
        for code, weight in conventions.countries.items():
            if code not in _UNDECIDED_COUNTRIES:
                votes[country_facts(code).date_order] += weight
    order = leader(votes)
    # An American address says little on a page in German, or a customer's on one in euros.
    foreign_money = conventions.main_currency not in ("USD", "PHP", None) and votes["mdy"] < _ISSUER
    is_foreign = foreign_money or conventions.language not in ("en", "es", None)
    return None if order == "mdy" and is_foreign else order


def _customary_order(text: str, conventions: Conventions) -> DateOrder | None:
    """What the language, the marks, the kind of tax and the currency suggest."""
    dotted = re.search(r"\d\. ?\d\d?\. ?\d", text)
    if dotted or conventions.language not in ("en", None) or conventions.decimal_mark == ",":
        return "dmy"
    if conventions.country in _UNDECIDED_COUNTRIES:
        return None
    currency = conventions.main_currency
    if "vat" in conventions.words:
        return "dmy"
    if currency == "USD" or "sales tax" in conventions.folded:
        return "mdy"
    return leader(
        Counter(
            order
            for code, (tender, order, *_) in cldr()["countries"].items()
            if tender == currency and code not in _UNDECIDED_COUNTRIES
        )
    )
