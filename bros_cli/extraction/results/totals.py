"""Subtotal, tax and total are chosen together, by the model's odds and by whether they add up."""

import math
from decimal import Decimal
from enum import Enum
from itertools import product
from typing import NamedTuple

from bros_cli.extraction.results.candidates import FAILED_CHECK, Candidate
from bros_cli.extraction.results.context import AMOUNT, SUBTOTAL, TAX, TOTAL, Context
from bros_cli.extraction.results.figures import explains, money_among, rounding
from bros_cli.extraction.results.rows import Row

_CANDIDATES_TRIED = 4
_LINES_AROUND, _LINES_BELOW, _LONGEST_BLOCK = 2, 6, 24
_ITEMS_AGREE = 4.0
_ITEMS_DISAGREE = 0.85


class _Fit(Enum):
    """How much likelier three figures are to be the right ones, given how they add up."""

    EXACT = 40.0
    WITH_EXTRAS = 6.0
    UNTAXED = 2.0
    UNKNOWN = 1.0
    WRONG = 0.3


class Totals(NamedTuple):
    subtotal: Candidate | None
    tax: Candidate | None
    total: Candidate | None

    @property
    def found(self) -> list[Candidate]:
        return [candidate for candidate in self if candidate]


def choose_totals(
    candidates: dict[str, list[Candidate]], rows: list[Row], context: Context
) -> Totals:
    """`candidates` holds only fields whose type is an amount."""
    items = _items_sum(rows) if context.is_numeric(AMOUNT) else None
    for subtotal in candidates.get(SUBTOTAL, []):
        if subtotal.accepted and items is not None and abs(items) == abs(subtotal.number):
            subtotal.evidence *= _ITEMS_AGREE
    in_items = {word for row in rows for cell in row.values() for word in cell.entity.words}
    choices = [_choices(candidates.get(name, [])) for name in (SUBTOTAL, TAX, TOTAL)]
    ranked = []
    for totals in map(Totals._make, product(*choices)):
        fit = _fit(totals, in_items, context)
        if all(one.accepted for one in totals.found) or _confirms_runners_up(totals, fit):
            ranked.append((fit.value * math.prod(one.odds for one in totals.found), fit, totals))
    _, fit, totals = max(ranked, key=lambda entry: entry[0])
    _apply(fit, totals, context)
    if items is not None:
        _check_items_sum(items, rows, totals, in_items, context)
    return totals


def _choices(candidates: list[Candidate]) -> list[Candidate | None]:
    """A field that the model found is never dropped to make a sum come out."""
    ranked = sorted(candidates, key=lambda one: not one.accepted)[:_CANDIDATES_TRIED]
    return [*ranked] if ranked and ranked[0].accepted else [None, *ranked]


def _confirms_runners_up(totals: Totals, fit: _Fit) -> bool:
    found = totals.found
    separate = len(set().union(*(one.words for one in found))) >= len(found)
    return fit is _Fit.EXACT and separate and any(one.accepted for one in found)


def _fit(totals: Totals, in_items: set[int], context: Context) -> _Fit:
    subtotal, tax, total = totals
    if not (subtotal and total):
        return _Fit.UNKNOWN
    # A credit note may print its minus on the total alone.
    net, gross, levy = abs(subtotal.number), abs(total.number), abs(tax.number) if tax else 0
    gap, tolerance = gross - net - levy, rounding(*(one.number for one in totals.found))
    if abs(gap) <= tolerance:
        # Without tax, any figure that is printed twice adds up.
        return _Fit.EXACT if levy > tolerance and net > tolerance else _Fit.UNTAXED
    if not tax or net == gross:  # prices include the tax
        return _Fit.UNKNOWN
    taken = [in_items, *(one.words for one in totals.found)]
    block = context.words_on(_block(totals.found, context))
    around = [word for word in block if not any(word in words for words in taken)]
    extras = money_among(around, [net, gross], context)
    gaps = (gap, gross - net)
    return _Fit.WITH_EXTRAS if any(explains(extras, one, tolerance) for one in gaps) else _Fit.WRONG


def _block(found: list[Candidate], context: Context) -> range:
    """The lines of the totals, at the occurrences that follow the first figure most closely."""
    start = context.line_of(found[0].entity)
    lines = [
        min(
            map(context.line_of, one.occurrences),
            key=lambda line: (line < start, abs(line - start)),
        )
        for one in found
    ]
    last = max(lines) + _LINES_AROUND
    return range(max(min(lines) - _LINES_AROUND, last - _LONGEST_BLOCK), last + 1)


def _apply(fit: _Fit, totals: Totals, context: Context) -> None:
    for one in totals.found:
        if fit is _Fit.WRONG:
            one.penalty *= FAILED_CHECK
        elif fit is _Fit.EXACT or one is not totals.tax:  # the extras may be more tax
            one.evidence *= fit.value
    if fit is _Fit.WRONG:
        subtotal, tax, total = (one.number for one in totals.found)
        message = f"subtotal {subtotal} + tax {tax} = {subtotal + tax}, but the total is {total}"
        context.warn("sum_mismatch", TOTAL, message)


def _items_sum(rows: list[Row]) -> Decimal | None:
    amounts = [row[AMOUNT].number for row in rows if AMOUNT in row]
    return sum(amounts, Decimal(0)) if amounts else None


def _check_items_sum(
    items: Decimal, rows: list[Row], totals: Totals, in_items: set[int], context: Context
) -> None:
    subtotal, tax, total = totals
    closing = subtotal or total
    if not closing:
        return
    sums = [abs(one.number) for one in (subtotal, total) if one]
    if total and tax:
        sums.append(abs(total.number) - abs(tax.number))
    cells = [row[AMOUNT] for row in rows if AMOUNT in row]
    tolerance = rounding(items, *sums) * max(1, len(cells) // 4)
    gaps = [figure - abs(items) for figure in sums]
    if any(abs(gap) <= tolerance for gap in gaps):
        for one in cells if subtotal or tax else [*cells, closing]:
            one.evidence *= _ITEMS_AGREE
        return
    below = context.line_of(cells[-1].entity) + 1
    lines = {*range(below, below + _LINES_BELOW), *_block(totals.found, context)}
    taken = in_items.union(*(one.words for one in (subtotal, total) if one))
    words = [word for word in context.words_on(sorted(lines)) if word not in taken]
    extras = money_among(words, sums, context)
    # The items may include the tax, or a discount may be printed only as its rate.
    extras += [base * rate / 100 for base in (abs(items), sums[0]) for rate in context.percentages]
    if not any(explains(extras, gap, tolerance) for gap in gaps):
        for cell in cells:
            cell.penalty *= _ITEMS_DISAGREE
        name = SUBTOTAL if subtotal else TOTAL
        message = f"the items add up to {items}, but the {name} is {closing.number}"
        context.warn("items_sum_mismatch", name, message)
