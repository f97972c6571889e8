"""Write bros_cli/values/cldr.json from Babel, whose own data is too slow to load for each run."""

from collections import defaultdict
from datetime import date
from pathlib import Path

import orjson
from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_currency_precision, get_decimal_symbol, get_territory_currencies

from bros_cli.values import tables
from bros_cli.values.text import fold

MONTH_LOCALES = """af ar bg bs ca cs cy da de de_AT el en en_AU en_GB es es_MX es_PE et fi fr fr_CA
ga gl he hr hu id is it lt lv mk ms mt nb nl pl pt ro ru sk sl sq sr sr_Latn sv sw tr uk"""
# Printed often, but not in CLDR.
MORE_MONTHS = {
    "ca": {"ag": 8},
    "de": {"maerz": 3, "mrz": 3, "febr": 2},
    "fr": {"fev": 2, "aou": 8, "jul": 7},
}
# CLDR gives ISO dates for more countries, where people still write the day first.
YEAR_FIRST = {"CN", "HU", "JP", "KR", "LT", "MN", "SE", "TW"}
NAME_LANGUAGES = ["en", "de", "fr", "es", "it", "nl"]
# Far more often a person, a state or a thing.
MISLEADING_NAMES = {"georgia", "jersey", "jordan", "chad", "mali", "reunion", "granada", "island"}
MORE_NAMES = {
    "US": ["usa", "u s a", "united states of america"],
    "GB": ["uk", "england", "scotland", "wales", "great britain"],
    "AE": ["uae"],
    "HK": ["hong kong"],
    "CZ": ["czech republic"],
}
# Replaced by the euro, but still in archives.
FORMER_CURRENCIES = ["ATS", "BEF", "BGN", "DEM", "FIM", "FRF", "HRK", "ITL", "NLG"]


def months() -> dict[str, dict[str, list[str]]]:
    """Name to month number to the languages in which it has that meaning."""
    found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for locale in map(Locale.parse, MONTH_LOCALES.split()):
        names = [
            (fold(name).removeprefix("de ").removeprefix("d'").rstrip("."), number)
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in locale.months[context][width].items()
        ]
        names = [(name, number) for name, number in names if name.isalpha() and len(name) >= 3]
        for name, number in [*names, *MORE_MONTHS.get(locale.language, {}).items()]:
            found[name][str(number)].add(locale.language)
    return {
        name: {number: sorted(languages) for number, languages in meanings.items()}
        for name, meanings in found.items()
    }


def main_locales() -> dict[str, Locale]:
    locales = {}
    for country in Locale("en").territories:
        if country.isalpha() and country in get_global("territory_languages") and country != "ZZ":
            likely = get_global("likely_subtags").get(f"und_{country}", "en_Latn_US")
            for name in (likely, f"{likely.split('_')[0]}_{country}", f"en_{country}", "en_001"):
                try:
                    locales[country] = Locale.parse(name, resolve_likely_subtags=False)
                except UnknownLocaleError:
                    continue
                break
    return locales


def date_order(country: str, locale: Locale) -> str:
    first = next(letter for letter in locale.date_formats["short"].pattern if letter in "dMy")
    return "mdy" if first == "M" else "ymd" if country in YEAR_FIRST else "dmy"


def main() -> None:
    locales = main_locales()
    tender = {code: get_territory_currencies(code, date(2026, 6, 1)) for code in locales}
    names = {
        " ".join(fold(name).replace("-", " ").split()): code
        for code, own in locales.items()
        for locale in [*map(Locale, NAME_LANGUAGES), own]
        for name in [locale.territories.get(code, ""), *MORE_NAMES.get(code, [])]
    }
    table = {
        "credit": "From the Unicode CLDR, (c) Unicode, Inc., under the Unicode License v3",
        "months": months(),
        "countries": {
            code: [
                tender[code][0],
                date_order(code, locale),
                get_decimal_symbol(locale),
                locale.language,
            ]
            for code, locale in locales.items()
            if tender[code]
        },
        "country_names": {
            name: code
            for name, code in names.items()
            if name and name not in MISLEADING_NAMES and tender[code]
        },
        "currency_decimals": {
            code: get_currency_precision(code)
            for codes in [*tender.values(), FORMER_CURRENCIES]
            for code in codes
        },
    }
    options = orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    Path(tables.__file__).with_name("cldr.json").write_bytes(orjson.dumps(table, option=options))


if __name__ == "__main__":
    main()
