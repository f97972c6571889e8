"""Entities as typed values, and the contest between a field's candidates.

Evidence multiplies a candidate's odds, and the candidates of one field share one probability.
"""

from dataclasses import dataclass, field
from decimal import Decimal

from bros_cli.document import Entity
from bros_cli.document.geometry import box_around
from bros_cli.extraction.results.context import Context, confidence_of
from bros_cli.extraction.results.types import Field
from bros_cli.values import parse
from bros_cli.values.text import squeeze, trim

FAILED_CHECK = 0.7
"""What remains of a value's confidence when it fails a check."""
_SUREST = 0.9999
# One model reads all occurrences, so a second one is worth half of an independent witness.
_SECOND_WITNESS = 0.5
# OCR confidence from this up does not count against a value.
_LEGIBLE = 0.85


@dataclass(eq=False, slots=True)
class Candidate:
    """One value, with all the places at which it is printed."""

    entity: Entity
    """Its likeliest occurrence."""
    values: list[str]
    """One; none if the text is not of the label's type; several if nothing settles it."""
    chance: float
    accepted: bool = True
    """False for a runner-up, which needs other evidence to become a field."""
    others: list[Entity] = field(default_factory=list)
    evidence: float = 1.0
    penalty: float = 1.0
    words: set[int] = field(init=False)
    """Those of all its occurrences."""

    def __post_init__(self) -> None:
        self.words = set(self.entity.words)

    @property
    def odds(self) -> float:
        chance = min(self.chance, _SUREST)
        return self.evidence * chance / (1 - chance)

    @property
    def occurrences(self) -> list[Entity]:
        return [self.entity, *self.others]

    @property
    def number(self) -> Decimal:
        return Decimal(self.values[0])

    def add(self, other: Candidate) -> None:
        """Counts in another occurrence of the same value."""
        if self.words & other.words:  # two readings of one place exclude each other
            self.chance = min(self.chance + other.chance, 1.0)
        elif other.accepted:
            self.chance += (1 - self.chance) * other.chance * _SECOND_WITNESS
        self.accepted |= other.accepted
        self.others += other.occurrences
        self.words |= other.words


def read(entity: Entity, context: Context, *, accepted: bool = True) -> Candidate:
    label, text = context.schema.by_name[entity.label], context.text_of(entity)
    if label.type == "text" and label.role in ("cell", "pair"):
        # A colon inside a description or a key belongs to it.
        values = [trim(text) or text]
    else:
        values = parse(text, label.type, context.conventions)
    return Candidate(entity, values, confidence_of(entity), accepted)


def usable(candidate: Candidate, context: Context) -> bool:
    return bool(candidate.values) or not context.options.checks


def field_candidates(name: str, context: Context) -> list[Candidate]:
    """One for each distinct value, the likeliest first."""
    found = [read(entity, context) for entity in context.entities[name]]
    unreadable = {word for one in found if not one.values for word in one.words}
    if context.options.checks:
        # Where the model's first reading of a place does not parse, its second stands in.
        found += [
            read(entity, context, accepted=not unreadable.isdisjoint(entity.words))
            for entity in context.runners_up[name]
        ]
    return merged([one for one in found if usable(one, context)], context)


def merged(found: list[Candidate], context: Context) -> list[Candidate]:
    by_value: dict[object, Candidate] = {}
    for candidate in sorted(found, key=lambda one: (not one.accepted, -one.chance)):
        first = by_value.setdefault(identity(candidate, context), candidate)
        if first is not candidate:
            first.add(candidate)
    return sorted(by_value.values(), key=lambda one: -one.chance)


def likeliest(candidates: list[Candidate]) -> Candidate | None:
    accepted = (candidate for candidate in candidates if candidate.accepted)
    return max(accepted, key=lambda candidate: candidate.odds, default=None)


def share_of(candidate: Candidate, rivals: list[Candidate]) -> float:
    """The chance that it, and none of its rivals, is the field."""
    # A runner-up's chance is already missing from the winner's.
    against = sum(one.odds for one in rivals if one.accepted and one is not candidate)
    return candidate.odds / (1 + candidate.odds + against)


def to_field(
    candidate: Candidate, context: Context, rivals: list[Candidate] | None = None
) -> Field:
    """`rivals` are the field's candidates, this one among them."""
    entity, document = candidate.entity, context.document
    confidence = candidate.penalty * share_of(candidate, rivals or [])
    legibility = max(
        min(document.words[word].confidence for word in occurrence.words)
        for occurrence in candidate.occurrences
    )
    confidence *= (1 + min(max(legibility, 0.0) / _LEGIBLE, 1.0)) / 2
    page = document.words[entity.words[0]].page
    on_page = (word for word in entity.words if document.words[word].page == page)
    left, top, right, bottom = (round(edge, 5) for edge in box_around(document, on_page))
    settled = len(candidate.values) == 1
    return Field(
        value=candidate.values[0] if settled else None,
        text=context.text_of(entity),
        confidence=round(confidence, 3),
        page=page,
        box=(left, top, right, bottom),
        candidates=() if settled else tuple(candidate.values),
    )


def identity(candidate: Candidate, context: Context) -> object:
    """Equal for two spellings of one value."""
    kind = context.schema.by_name[candidate.entity.label].type
    if kind in ("amount", "number") and candidate.values:
        return tuple(map(Decimal, candidate.values))
    return tuple(map(squeeze, candidate.values or [context.text_of(candidate.entity)]))
