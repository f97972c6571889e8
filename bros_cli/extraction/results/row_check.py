"""Quantity × unit price = amount, allowing for what else the row prints."""

import math
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, product

from bros_cli.extraction.results.candidates import FAILED_CHECK, Candidate, read
from bros_cli.extraction.results.context import AMOUNT, QUANTITY, UNIT_PRICE, Context
from bros_cli.extraction.results.figures import rounding
from bros_cli.values import all_readings
from bros_cli.values.numbers import number_readings

_COLUMNS = (QUANTITY, UNIT_PRICE, AMOUNT)
_MULTIPLIES_OUT = 20.0
_CELLS_TRIED = 3
_MOST_FIGURES = 8


def check_row(
    columns: dict[str, list[Candidate]], lines: set[int], number: int, context: Context
) -> None:
    """Moves the cells that multiply out to the front of their columns, or warns.

    Among those may be the model's second readings of figures on the row's `lines`.
    """
    if not all(map(context.is_numeric, _COLUMNS)):
        return
    tried = (
        columns.get(name, [])[:_CELLS_TRIED] + _runners_up(name, lines, context)
        for name in _COLUMNS
    )
    choices = [cells for cells in product(*tried) if _are_apart(cells)]
    choices.sort(key=lambda cells: -math.prod(cell.chance for cell in cells))
    for cells, values in _readings(choices, context):
        quantity, price, amount = map(Decimal, values)
        if abs(abs(quantity * price) - abs(amount)) <= _tolerance(quantity, price, amount):
            taken = {word for cell in cells for word in cell.words}
            for name, cell, value in zip(_COLUMNS, cells, values, strict=True):
                cell.values = [value]
                cell.evidence *= _MULTIPLIES_OUT
                rivals = (one for one in columns.get(name, []) if taken.isdisjoint(one.words))
                columns[name] = [cell, *rivals]
            return
    if not all(name in columns for name in _COLUMNS):
        return
    cells = tuple(columns[name][0] for name in _COLUMNS)
    figures = _other_figures(columns, context)
    for values in product(*(cell.values for cell in cells)):
        quantity, price, amount = (abs(Decimal(value)) for value in values)
        reach = 2 * _tolerance(quantity, price, amount)
        if any(abs(one - amount) <= reach for one in _adjusted(quantity, price, figures, context)):
            return
    for cell in cells:
        cell.penalty *= FAILED_CHECK
    quantity, price, amount = (cell.number for cell in cells)
    message = (
        f"item {number}: {quantity} × {price} = {quantity * price}, but its amount is {amount}"
    )
    context.warn("item_mismatch", "items", message)


def _runners_up(name: str, lines: set[int], context: Context) -> list[Candidate]:
    entities = (one for line in sorted(lines) for one in context.runners_up_on[name, line])
    found = (read(entity, context, accepted=False) for entity in entities)
    # Any price times one gives itself, so arithmetic cannot tell such a quantity from a row number.
    kept = [one for one in found if one.values and not (name == QUANTITY and one.number == 1)]
    return sorted(kept, key=lambda one: -one.chance)[:_CELLS_TRIED]


def _are_apart(cells: tuple[Candidate, ...]) -> bool:
    return all(one.words.isdisjoint(other.words) for one, other in combinations(cells, 2))


def _readings(
    choices: list[tuple[Candidate, ...]], context: Context
) -> Iterator[tuple[tuple[Candidate, ...], tuple[str, ...]]]:
    """The settled values first; then those where `1.500` is a fraction after all, or is not."""
    for cells in choices:
        yield from ((cells, values) for values in product(*(cell.values for cell in cells)))
    for cells in choices:
        factors = (
            all_readings(context.text_of(cell.entity), context.schema.by_name[name].type)
            for name, cell in zip(_COLUMNS[:2], cells, strict=False)
        )
        yield from ((cells, values) for values in product(*factors, cells[2].values))


def _tolerance(quantity: Decimal, price: Decimal, amount: Decimal) -> Decimal:
    """Both factors may have been rounded for print."""
    tolerance = rounding(price, amount) / 2
    for factor, other in ((price, quantity), (quantity, price)):
        exponent = int(factor.as_tuple().exponent)
        if exponent <= -2 and (factor is price or factor % 1):
            tolerance += abs(other) * Decimal("0.5").scaleb(exponent)
    return tolerance


def _other_figures(columns: dict[str, list[Candidate]], context: Context) -> list[Decimal]:
    """The figures on the row's lines that are in none of its cells."""
    entities = [cells[0].entity for cells in columns.values()]
    taken = {
        word
        for entity in entities
        if entity.label in _COLUMNS or context.schema.by_name[entity.label].type == "text"
        for word in entity.words
    }
    lines = [line for entity in entities for line, _ in context.places(entity)]
    texts = (
        context.document.words[word].text
        for word in context.words_on(range(min(lines), max(lines) + 1))
        if word not in taken
    )
    figures = (abs(reading.value) for text in texts for reading in number_readings(text))
    return list(dict.fromkeys(filter(None, figures)))[-_MOST_FIGURES:]


def _adjusted(
    quantity: Decimal, price: Decimal, figures: list[Decimal], context: Context
) -> Iterator[Decimal]:
    """What the amount would be after a discount, with tax, or for a price by the hundred."""
    plain = quantity * price
    yield from (plain / 100, plain / 1000, *(plain * figure for figure in figures))
    rates = {*figures, *context.percentages}
    discounted = [plain, *(plain * (1 - rate / 100) for rate in rates)]
    discounted += [plain - figure * times for figure in figures for times in (1, quantity)]
    for net in discounted:
        yield net
        yield from (net + figure for figure in figures)
        yield from (net * (1 + rate / 100) for rate in rates)
        yield from (net / (1 + rate / 100) for rate in rates)
