"""Figures that are printed near a sum and may account for a difference in it."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations

from bros_cli.extraction.results.context import Context
from bros_cli.values.parsing import settle_number

# For each number of terms: more figures to choose from would explain any difference by chance.
_MOST_FIGURES = {1: 60, 2: 16, 3: 10}


def rounding(*amounts: Decimal) -> Decimal:
    """How far a sum of these amounts may be off through rounding alone."""
    has_cents = any(amount.as_tuple().exponent for amount in amounts)
    return Decimal("0.021") if has_cents else Decimal(1)


def money_among(words: Iterable[int], beside: list[Decimal], context: Context) -> list[Decimal]:
    """The sizes of the amounts among some words. Beside amounts with cents, a bare `1` is none."""
    cents = all(amount.as_tuple().exponent for amount in beside)
    figures = []
    texts = [context.document.words[word].text for word in words]
    for before, text, after in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
        if after.startswith("%"):
            continue
        # `1 200,00` is two words.
        joined = [f"{before} {text}"] if before[-1:].isdigit() and text[:3].isdigit() else []
        for spelling in (text, *joined):
            figures += [
                abs(value)
                for value in settle_number(spelling, context.conventions, money=True)
                if value and (not cents or value.as_tuple().exponent or not spelling.isalnum())
            ]
    return figures


def explains(figures: list[Decimal], gap: Decimal, tolerance: Decimal) -> bool:
    """Whether up to three of the figures, each added or taken off, make up `gap`."""
    for count, most in _MOST_FIGURES.items():
        for chosen in combinations(figures[:most], count):
            sums = {chosen[0]}
            for figure in chosen[1:]:
                sums = {total + sign * figure for total in sums for sign in (1, -1)}
            if any(abs(abs(total) - abs(gap)) <= tolerance for total in sums):
                return True
    return False
