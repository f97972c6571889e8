"""Currency codes and symbols in text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bros_cli.values.tables import cldr
from bros_cli.values.text import plain

_SPELLINGS = {
    "USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD UYU": "$",
    "USD CAD AUD NZD SGD HKD": "dollar dollars",
    "MXN ARS CLP COP PHP UYU": "peso pesos",
    "SEK NOK DKK ISK": "kr Kr KR",
    "JPY CNY": "¥",
    "INR PKR LKR NPR MUR": "Rs RS rupees",
    "EUR": "€ euro euros eur",
    "GBP": "£ sterling gbp",
    "USD": "US$ $US U$S U$ usd",
    "CAD": "C$ CA$ CAD$ CAN$ CDN$ $CA",
    "AUD": "A$ AU$ AUD$ $AU",
    "NZD": "NZ$ $NZ",
    "SGD": "S$ SG$",
    "HKD": "HK$",
    "MXN": "MX$ Mex$",
    "TWD": "NT$",
    "BRL": "R$",
    "CHF": "Fr SFr sFr chf",
    "JPY": "円 JP¥ yen",
    "CNY": "元 CN¥ RMB yuan",
    "INR": "₹",
    "KRW": "₩ 원",
    "RUB": "₽ руб",
    "UAH": "₴ грн",
    "TRY": "₺ TL",
    "ILS": "₪ NIS",
    "VND": "₫",
    "THB": "฿ baht",
    "PHP": "₱",
    "NGN": "₦",
    "PLN": "zł",
    "CZK": "Kč",
    "HUF": "Ft FT",
    "RON": "lei",
    "BGN": "лв",
    "MYR": "RM",
    "IDR": "Rp RP rp",
    "ZAR": "R",
    "AED MAD": "Dh Dhs DH",
    "KES": "Ksh KSh",
}
_SYMBOLS = {
    symbol: tuple(codes.split())
    for codes, symbols in _SPELLINGS.items()
    for symbol in symbols.split()
}
# Any other code may be an abbreviation, as BHD is in a Malaysian firm's name.
_UNMISTAKABLE = """EUR USD GBP CHF JPY CNY AUD NZD SGD HKD INR MYR IDR SEK NOK DKK PLN CZK HUF ZAR
BRL MXN AED KRW"""
# These are also words, units or initials.
_WORDS = """ALL BHD CUP GEL KGS MNT MOP PEN TOP Fr Ft FT KR Kr kr RP RS TL R RM lei sterling peso
yen yuan euro dollar Dh DH 元 원"""
_UNMISTAKABLE_CODES, _ALSO_WORDS = frozenset(_UNMISTAKABLE.split()), frozenset(_WORDS.split())
_TOKEN = re.compile(
    r"(?:\b[A-Z][A-Za-z]{0,2})?[$¥](?:(?:US|CA|AU|NZ|S)\b)?|[€£₠-₿฿円元원]|[^\W\d_円元원]+"
)
_AMOUNT_FOLLOWS = re.compile(r"\.? ?-?[\d ]+[.,]\d{2,3}\b")
_POSTCODE = re.compile(r"\b\d{5}\b")
_AMOUNT_ENDS = re.compile(r"\d[.,](?:\d{2,3}|-) ?$")


class Mention(NamedTuple):
    text: str
    codes: tuple[str, ...]
    """The currencies that it can mean, the commonest first."""
    needs_figure: bool
    """Whether it means money only where its place says so."""


def currency_mentions(text: str) -> Iterator[Mention]:
    known = cldr()["currency_decimals"]
    for token in _TOKEN.findall(plain(text)):
        if token in known:
            yield Mention(token, (token,), token not in _UNMISTAKABLE_CODES)
        elif codes := _SYMBOLS.get(token) or _SYMBOLS.get(token.lower()):
            symbol = token if token in _SYMBOLS else token.lower()
            yield Mention(token, codes, symbol in _ALSO_WORDS)
        elif token[-1] in "$¥":
            codes = (token[:-1],) if token[:-1] in known else _SYMBOLS[token[-1]]
            yield Mention(token, codes, False)
        elif (code := token[-3:]) in _UNMISTAKABLE_CODES and token[-4].islower():
            yield Mention(code, (code,), False)


def certain_mentions(phrase: str) -> Iterator[Mention]:
    """Those that can only mean money, or whose place says so: `9.50 kr`, `(RM)`, `in CAD`."""
    for mention in currency_mentions(phrase):
        if not mention.needs_figure or _is_placed_as_money(mention.text, phrase):
            yield mention


def _is_placed_as_money(symbol: str, phrase: str) -> bool:
    before, _, after = phrase.partition(symbol)
    if len(symbol) == 1 and symbol.isascii():
        return bool(_AMOUNT_FOLLOWS.match(after))
    announced = before.lower().rstrip().endswith((":", "(", " in", " en")) and after[:1] in ").,"
    announced &= not _POSTCODE.search(before)  # 00100 Roma (RM)
    alone = phrase == symbol and is_currency_code(symbol) and symbol not in _ALSO_WORDS
    return announced or alone or bool(_AMOUNT_FOLLOWS.match(after) or _AMOUNT_ENDS.search(before))


def is_currency_code(code: str) -> bool:
    return code in cldr()["currency_decimals"]


def currency_decimals(code: str) -> int:
    return cldr()["currency_decimals"].get(code, 2)
