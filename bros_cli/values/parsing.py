"""From printed text to the canonical string of a value type."""

from decimal import Decimal

from bros_cli.document import ValueType
from bros_cli.values.conventions import Conventions
from bros_cli.values.date_order import settle_date
from bros_cli.values.dates import date_readings
from bros_cli.values.iban import parse_iban
from bros_cli.values.numbers import number_readings
from bros_cli.values.tables import country_facts
from bros_cli.values.text import parse_identifier, parse_text

_PARSERS = {"text": parse_text, "identifier": parse_identifier, "iban": parse_iban}


def all_readings(text: str, kind: ValueType) -> list[str]:
    """Every value that `text` can mean in some document; none if it is not of this type."""
    if kind == "date":
        return list(dict.fromkeys(reading.value.isoformat() for reading in date_readings(text)))
    if kind in ("amount", "number"):
        return [f"{value:f}" for value, _ in number_readings(text, money=kind == "amount")]
    value = _PARSERS[kind](text)
    return [] if value is None else [value]


def parse(text: str, kind: ValueType, conventions: Conventions) -> list[str]:
    """The values that `text` can mean in this document: one, unless nothing settles it."""
    if kind == "date":
        return [day.isoformat() for day in settle_date(text, conventions)]
    if kind in ("amount", "number"):
        return [f"{value:f}" for value in settle_number(text, conventions, money=kind == "amount")]
    return all_readings(text, kind)


def settle_number(text: str, conventions: Conventions, *, money: bool) -> list[Decimal]:
    readings = number_readings(text, money=money)
    if len(readings) < 2:
        return [reading.value for reading in readings]
    whole, fraction = readings
    mark = conventions.decimal_mark
    if money and (conventions.money_decimals == 0 or not mark):
        return [fraction.value if conventions.money_decimals == 3 else whole.value]
    if not mark and conventions.country:
        mark = country_facts(conventions.country).decimal_mark
    if not mark and conventions.language:
        mark = "." if conventions.language == "en" else ","
    return [reading.value for reading in readings if mark in (None, reading.mark)]
