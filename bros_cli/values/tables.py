"""Locale facts from cldr.json, which scripts/make_cldr_table.py writes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

import orjson

from bros_cli.document.types import DateOrder


class Country(NamedTuple):
    currency: str
    date_order: DateOrder
    decimal_mark: str
    language: str


class Tables(TypedDict):
    months: dict[str, dict[str, list[str]]]  # folded name, month number, languages
    countries: dict[str, tuple[str, DateOrder, str, str]]
    country_names: dict[str, str]
    currency_decimals: dict[str, int]


@cache
def cldr() -> Tables:
    tables: Tables = orjson.loads(Path(__file__).with_name("cldr.json").read_bytes())
    return tables


def country_facts(code: str) -> Country:
    return Country(*cldr()["countries"][code])
