"""The currency, from the symbol or code at the amounts, or else from elsewhere on the page."""

from collections.abc import Iterator
from typing import NamedTuple

from bros_cli.document import Entity
from bros_cli.extraction.results.candidates import Candidate, to_field
from bros_cli.extraction.results.context import TOTAL, Context
from bros_cli.extraction.results.types import CURRENCY, Field
from bros_cli.values.currencies import Mention, currency_mentions

# These come from no model, so their confidence is a rule of thumb for each kind of evidence.
_AT_AMOUNTS, _ELSEWHERE, _INFERRED = 0.99, 0.9, 0.95
_ITEM_AMOUNTS_READ = 20


class _Sign(NamedTuple):
    mention: Mention
    word: int
    weight: float


def find_currency(amounts: list[Candidate], context: Context) -> Field | None:
    """`amounts` are the chosen fields and cells whose type is an amount."""
    at_amounts = _outside_names(_at_amounts(amounts, context), context)
    signs = at_amounts or _outside_names(_elsewhere(context), context)
    if not signs:
        given = context.options.currency
        return Field(given, "", 1.0) if given and amounts else None
    support: dict[tuple[str, ...], list[_Sign]] = {}
    settled = {
        codes: context.conventions.settle_currency(codes)
        for codes in {sign.mention.codes for sign in signs}
    }
    for sign in sorted(signs, key=lambda sign: (len(sign.mention.codes) > 1, -sign.weight)):
        # `$` beside `CAD` is the same money.
        same = (codes for codes in support if set(codes) < set(sign.mention.codes))
        support.setdefault(next(same, settled[sign.mention.codes]), []).append(sign)
    weights = {codes: sum(sign.weight for sign in found) for codes, found in support.items()}
    codes = max(weights, key=weights.__getitem__)
    mention, word, _ = support[codes][0]
    chance = (_AT_AMOUNTS if at_amounts else _ELSEWHERE) * weights[codes] / sum(weights.values())
    chance *= _INFERRED if len(mention.codes) > 1 else 1
    return to_field(Candidate(Entity(CURRENCY, (word,)), list(codes), chance), context)


def _outside_names(signs: Iterator[_Sign], context: Context) -> list[_Sign]:
    """CUP or TOP is no currency where the model reads it as part of a name or a description."""
    named = {
        word
        for label in context.schema.labels
        if label.type == "text" and label.role != "pair"
        for entity in context.entities[label.name]
        for word in entity.words
    }
    return [sign for sign in signs if not (sign.mention.needs_figure and sign.word in named)]


def _at_amounts(amounts: list[Candidate], context: Context) -> Iterator[_Sign]:
    words = context.document.words
    for amount in amounts[:_ITEM_AMOUNTS_READ]:
        label = context.schema.by_name[amount.entity.label]
        weight = 8.0 if label.name == TOTAL else 2.0 if label.role == "field" else 0.25
        for entity in amount.occurrences:
            signs = [
                _Sign(mention, word, weight)
                for word in entity.words
                for mention in currency_mentions(words[word].text)
            ]
            places = context.places(entity)
            for (line, column), step in ((places[0], -1), (places[-1], 1)):
                if 0 <= column + step < len(context.lines[line]):
                    word = context.lines[line][column + step]
                    signs += [
                        _Sign(mention, word, weight)
                        for mention in currency_mentions(words[word].text)
                        if _belongs(mention, words[word].text, signs, follows=step > 0)
                    ]
            yield from signs


def _belongs(mention: Mention, neighbour: str, signs: list[_Sign], *, follows: bool) -> bool:
    """Whether a symbol in the next word is this amount's, and not another's or a tax code."""
    if any(map(str.isdigit, neighbour)) or (follows and mention.text == "R"):
        return False
    return all(set(mention.codes) < set(sign.mention.codes) for sign in signs)


def _elsewhere(context: Context) -> Iterator[_Sign]:
    words = context.words_on(range(len(context.lines)))
    for mention, count in context.conventions.mentions.items():
        for word in words:
            text = context.document.words[word].text
            if mention.text in text and mention in currency_mentions(text):
                yield _Sign(mention, word, count)
                break
