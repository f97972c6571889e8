"""From a prediction to a result."""

from dataclasses import replace

from bros_cli.codec.schema import Prediction, Schema
from bros_cli.document.types import PAIR
from bros_cli.extraction.results.candidates import Candidate, read, to_field, usable
from bros_cli.extraction.results.context import Context, confidence_of
from bros_cli.extraction.results.currency import find_currency
from bros_cli.extraction.results.fields import choose_fields
from bros_cli.extraction.results.gates import ITEMS, field_names, has_currency, unmet_gates
from bros_cli.extraction.results.rows import build_rows
from bros_cli.extraction.results.types import CURRENCY, Field, Item, Pair, Result, ResultOptions

_NOT_THE_MODELS_KIND = ("document_type", "other")
_SETTLING_FLAGS = {"date": "--date-order", CURRENCY: "--currency"}


def build_result(
    prediction: Prediction, schema: Schema, model_name: str, options: ResultOptions
) -> Result:
    context = Context(prediction, schema, options)
    rows = build_rows(context)
    winners, candidates = choose_fields(rows, context)
    lists = {
        label.name: _repeated(label.name, context)
        for label in schema.labels
        if label.role == "repeating"
    }
    fields: dict[str, list[Field]] = {
        **{name: [to_field(one, context, candidates[name])] for name, one in winners.items()},
        **{name: [to_field(one, context) for one in found] for name, found in lists.items()},
    }
    items = [{name: to_field(cell, context) for name, cell in row.items()} for row in rows]
    if has_currency(schema):
        groups = (winners.values(), *lists.values(), *(row.values() for row in rows))
        chosen = (one for group in groups for one in group)
        amounts = [one for one in chosen if schema.by_name[one.entity.label].type == "amount"]
        if currency := find_currency(amounts, context):
            fields[CURRENCY] = [currency]

    for label, value, confidence in context.document.categories:
        chance = 1.0 if confidence is None else confidence
        if (label, value) == _NOT_THE_MODELS_KIND:
            fields, items = _doubted(fields, items, 1 - chance)
        fields[label] = [Field(value, "", round(chance, 3))]

    result = Result(context.document.source, model=model_name, items=items, pairs=_pairs(context))
    for name in field_names(schema):
        if found := fields.get(name):
            result.fields[name] = found if name in lists else found[0]
    _warn_of_ambiguity(result, context)
    unmet = unmet_gates(result, options)
    result.warnings = context.warnings + unmet
    result.status = "review" if unmet else "ok"
    return result


def _repeated(name: str, context: Context) -> list[Candidate]:
    found = (read(entity, context) for entity in context.entities[name])
    return [one for one in found if usable(one, context)]


def _doubted(
    fields: dict[str, list[Field]], items: list[Item], share: float
) -> tuple[dict[str, list[Field]], list[Item]]:
    def scaled(field: Field) -> Field:
        return replace(field, confidence=round(field.confidence * share, 3))

    return (
        {name: list(map(scaled, found)) for name, found in fields.items()},
        [{name: scaled(cell) for name, cell in item.items()} for item in items],
    )


def _pairs(context: Context) -> list[Pair]:
    entities = context.document.entities
    linked = [
        (entities[link.parent], entities[link.child], link.confidence)
        for link in context.document.links
        if link.label == PAIR
        and context.is_printed(entities[link.parent])
        and context.is_printed(entities[link.child])
    ]
    linked.sort(key=lambda link: (context.places(link[0]), context.places(link[1])))
    pairs = []
    for key, entity, confidence in linked:
        value = read(entity, context)
        if context.schema.by_name[entity.label].type == "text":  # `45,00-` keeps its sign
            value.values = [context.text_of(entity).lstrip(": ") or ":"]
        value.chance = confidence_of(entity) * (1.0 if confidence is None else confidence)
        pairs.append(Pair(to_field(read(key, context), context), to_field(value, context)))
    return pairs


def _warn_of_ambiguity(result: Result, context: Context) -> None:
    """One warning for each field, and one for each column of the items."""
    named = [(name, name, field) for name in result.fields for field in result.all_of(name)]
    named += [(ITEMS, name, cell) for item in result.items for name, cell in item.items()]
    warned = set()
    for owner, name, field in named:
        if field.candidates and name not in warned:
            warned.add(name)
            label = context.schema.by_name.get(name)
            kind = label.type if label else CURRENCY
            message = f"{field.text!r} can be {' or '.join(field.candidates)}"
            flag = _SETTLING_FLAGS.get(kind)
            context.warn(f"ambiguous_{kind}", owner, f"{message}; set {flag}" if flag else message)
