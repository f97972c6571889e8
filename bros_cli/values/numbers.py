"""Amounts and quantities in any locale's spelling."""

import re
from decimal import Decimal
from typing import NamedTuple

from bros_cli.values.text import mend_digits, plain

OTHER_MARK = {".": ",", ",": "."}

# Digits with their marks. A space joins only a group of three, or a mark that OCR set apart.
_FIGURE = re.compile(
    r"(?:(?<![\w.,])[.,](?=\d{1,4}(?![.,]?\d)))?\d+(?:(?:[.,']| ?[.,] ?|' )\d+| \d{3}(?!\d))*"
)
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}(?:(?:[ .,']\d{3})+|(?:[, ]\d\d)+[, ]\d{3})")
_CENTS_APART = re.compile(r"^(\D*\d[\d ]*?(?:,\d{3})*)(?: ?€ ?|[ *·-])(\d\d)(?=\D*$)")
_SPLIT_FIGURE = re.compile(r"(?<=\d) (?=\d)")
_FRACTION = re.compile(r"\D*(?:(\d+) )?([1357])[/⁄]([248])(?!\d)")
# No minus: the dashes in `Sub-total 5`, `Total:- 5` and `-----5`.
_MINUS_BEFORE = re.compile(r"(?<!-)(?!(?<=:)- )(?:-|(?<![^\W\d])- ?[^\W\d]{1,5}) ?[^\w\s:-]?\.? ?$")
_MINUS_AFTER = re.compile(r" ?(?:[^\w\s.,/-]|[A-Z]{3})? ?(?:-(?![-\w]| ?\d)|C[Rr]\b)")
_DATE_OR_TIME = re.compile(r"\d+([-/:])\d+\1\d")
_APART = re.compile(r"[:=@x×$€£()]|[^\W\d]{2}")
_RATE = re.compile(r" ?%")
_PERCENTAGE = re.compile(r"(?<![\d.,])(\d\d?(?:[.,]\d{1,4})?) ?%")
_LONGEST_FIGURE = 26


class NumberReading(NamedTuple):
    value: Decimal
    mark: str | None
    """The decimal mark that this reading implies."""


def number_readings(text: str, *, money: bool = False) -> list[NumberReading]:
    """None, one, or for `1.234` two: the whole number, then the fraction.

    Of several figures, a quantity is the first: `2x500ml`.
    """
    text = plain(text.replace("½", " 1/2").replace("¼", " 1/4").replace("¾", " 3/4"))
    text = mend_digits(text)
    if not money and (fraction := _FRACTION.match(text)):
        whole, over, under = (Decimal(part or 0) for part in fraction.groups())
        return [NumberReading(whole + over / under, None)]
    figure = _money_figure(text) if money else _FIGURE.search(text)
    if not figure or _DATE_OR_TIME.match(figure.string, figure.start()):
        return []
    text = figure.string
    before, after = text[: figure.start()], text[figure.end() :]
    digits = figure[0]
    if after[:2] in (",-", ".-", ",=") and not _has_cents(digits):
        digits, after = f"{digits}{after[0]}00", ""
    readings = figure_readings(digits)
    if _is_negative(before, after):
        return [NumberReading(-value, mark) for value, mark in readings]
    return readings


def figure_readings(figure: str) -> list[NumberReading]:
    """The readings of bare digits and marks."""
    if len(figure) > _LONGEST_FIGURE:
        return []
    if " " in figure:
        figure = re.sub(r" ?([.,']) ?", r"\1", figure)
    at = max(figure.rfind("."), figure.rfind(","))
    if at < 0:
        return [NumberReading(_whole(figure), None)] if _GROUPED.fullmatch(figure) else []
    whole, mark, decimals = figure[:at], figure[at], figure[at + 1 :]
    readings = []
    if _GROUPED.fullmatch(figure) and not any(other in whole for other in OTHER_MARK[mark] + "'"):
        readings.append(NumberReading(_whole(figure), OTHER_MARK[mark]))
    # A repeated mark groups thousands, unless cents follow: OCR reads 1,234.56 as 1.234.56.
    can_be_decimal = decimals.isdigit() and (mark not in whole or len(decimals) == 2)
    if not can_be_decimal or (whole and not _GROUPED.fullmatch(whole)):
        return readings
    fraction = NumberReading(Decimal(f"{_whole(whole or '0')}.{decimals}"), mark)
    return [fraction] if " " in whole else [*readings, fraction]


def percentages_in(text: str) -> set[Decimal]:
    return {Decimal(figure.replace(",", ".")) for figure in _PERCENTAGE.findall(text)}


def _whole(digits: str) -> Decimal:
    return Decimal("".join(filter(str.isdigit, digits)))


def _has_cents(figure: str) -> bool:
    return figure[-3:-2] in OTHER_MARK


def _money_figure(text: str) -> re.Match[str] | None:
    """The one figure that is no rate, unit or part of a label. A garbled one gives no fragment."""
    text = _CENTS_APART.sub(r"\1.\2", text)
    figures = _amounts_in(text)
    if len(figures) > 1 and sum(_has_cents(figure[0]) for figure in figures) < 2:
        text = _SPLIT_FIGURE.sub("", text)
        figures = _amounts_in(text)
    if len(figures) > 1 and not _APART.search(text[figures[-2].end() : figures[-1].start()]):
        return None
    return max(reversed(figures), key=lambda figure: _has_cents(figure[0]), default=None)


def _amounts_in(text: str) -> list[re.Match[str]]:
    figures = [found for found in _FIGURE.finditer(text) if not _RATE.match(text, found.end())]
    unit = text.find("/", figures[0].end()) if figures else -1
    return [figure for figure in figures if unit < 0 or figure.start() < unit]


def _is_negative(before: str, after: str) -> bool:
    bracketed = before.rfind("(") > before.rfind(")") and ")" in after.partition("(")[0]
    return bracketed or bool(_MINUS_BEFORE.search(before) or _MINUS_AFTER.match(after))
