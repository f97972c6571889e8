"""Labels documents with the words that print their known values."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from bros_cli.datasets.labelling import rows
from bros_cli.datasets.labelling.assignment import assign
from bros_cli.datasets.labelling.columns import Known, printed_type
from bros_cli.datasets.labelling.context import Context, Surroundings
from bros_cli.datasets.labelling.find_figures import Figures, find_date
from bros_cli.datasets.labelling.find_text import Texts
from bros_cli.datasets.labelling.printed import Match, Printed
from bros_cli.datasets.labelling.table import CATEGORY, CURRENCY, Record, ValueTable
from bros_cli.document import Category, Document, Entity, Link, ValueType
from bros_cli.document.types import ROW

# Context is learned from this many documents at a time, which bounds the memory.
_BATCH = 1000
# In log odds: a match this much worse than the cleanest is not considered at all.
_WORST_COST = 4.0
_TIE = 0.25
_TEXT_ERRORS, _CODE_ERRORS = 0.22, 0.13


class Placement(NamedTuple):
    label: str
    value: Known
    item: int | None
    """The number of its item in the record, from 0."""
    words: tuple[int, ...]
    """Empty if it was not placed."""
    matches: int
    """In how many places the document prints it."""
    obstacle: str
    """Why none of those was taken, if none was."""

    @property
    def problem(self) -> str:
        return self.obstacle if self.matches else "not found"


@dataclass(frozen=True)
class Labelled:
    document: Document
    placements: list[Placement]


class _Search:
    """Where each value of one record may be on its document."""

    def __init__(self, document: Document, record: Record, types: dict[str, ValueType]) -> None:
        self.record, self.types = record, types
        self.printed = Printed(document)
        self.around = Surroundings(self.printed)
        self._in_items = Counter(cell for item in record.items for cell in item.items())
        find = cache(self._find)
        self.fields = [
            (label, value, find(label, value))
            for label, values in record.fields.items()
            for value in values
            if label not in (CATEGORY, CURRENCY)
        ]
        self.anywhere = [
            {label: find(label, item[label]) for label in sorted(item, key=self._rank)}
            for item in record.items
        ]
        self.items = rows.narrow(self.printed, self.anywhere)

    def _rank(self, label: str) -> int:
        """A row's head is its first text."""
        return {"text": 0, "identifier": 1}.get(self.types[label], 2)

    @cached_property
    def _figures(self) -> Figures:
        return Figures(self.printed)

    @cached_property
    def _texts(self) -> Texts:
        return Texts(self.printed)

    def _find(self, label: str, value: Known) -> list[Match]:
        kind, matches = self.types[label], []
        if kind == "date" and value.dates:
            matches = find_date(self.printed, value.dates)
        elif kind in ("number", "amount") and value.numbers:
            matches = self._figures.find(value.numbers) or find_date(self.printed, value.dates)
            # A long run of digits may be an id, printed in groups.
            if not matches and value.text.isdigit() and len(value.text) > 5:
                matches = self._texts.find(value.text, _CODE_ERRORS)
        else:
            # A long statement's rows resemble each other, so try exact matches first.
            wanted = self._in_items[label, value]
            matches = self._texts.find(value.text, 0) if wanted else []
            if sum(match.cost < _TIE for match in matches) < max(wanted, 1):
                errors = _TEXT_ERRORS if kind == "text" else _CODE_ERRORS
                matches = self._texts.find(value.text, errors)
        cleanest = min((match.cost for match in matches), default=0.0)
        return [match for match in matches if match.cost <= cleanest + _WORST_COST]

    def examples(self) -> Iterator[tuple[str, list[Match]]]:
        yield from ((label, matches) for label, _, matches in self.fields)
        for item in self.items:
            yield from item.items()

    def place(self, contexts: dict[str, Context]) -> list[Placement]:
        def score(label: str, match: Match) -> float:
            return contexts[label].score(self.around, match)

        cells = rows.place_cells(self.printed, self.items, score)
        used = {at for item in cells for cell in item.values() for at in cell.positions}
        options, doubtful = [], set()
        for number, (label, _, matches) in enumerate(self.fields):
            free = [match for match in matches if used.isdisjoint(match.positions)]
            worths = [score(label, match) for match in free]
            if self._is_guess(label, worths, contexts[label]):
                doubtful.add(number)
            else:
                options += [(w, number, label, m) for w, m in zip(worths, free, strict=True)]
        chosen = {number: match for _, number, _, match in assign(options)}

        placements = []
        for number, (label, value, matches) in enumerate(self.fields):
            obstacle = "found only as another value"
            if number in doubtful:
                obstacle = (
                    f"printed {len(matches)} times, and too few documents show which is meant"
                )
            words = self._words(chosen.get(number))
            placements.append(Placement(label, value, None, words, len(matches), obstacle))
        for row, item in enumerate(self.anywhere):
            for label, matches in item.items():
                value, words = self.record.items[row][label], self._words(cells[row].get(label))
                obstacle = "not found in its row"
                placements.append(Placement(label, value, row, words, len(matches), obstacle))
        return placements

    def _is_guess(self, label: str, worths: list[float], context: Context) -> bool:
        """Equal numbers and dates may be chance, so something must speak for one of them."""
        if self.types[label] not in ("number", "amount", "date") or len(worths) < 2:
            return False
        second, best = sorted(worths)[-2:]
        return best - second < _TIE and not context.has_learned

    def _words(self, match: Match | None) -> tuple[int, ...]:
        return tuple(self.printed.words[at] for at in match.positions) if match else ()


def label_documents(
    pairs: Iterable[tuple[Document, Record]], table: ValueTable
) -> Iterator[Labelled]:
    """The documents in their order, with the table's labels in place of any that they had."""
    pairs, types = iter(pairs), dict[str, ValueType]()
    while batch := [_Search(*pair, table.types) for pair in islice(pairs, _BATCH)]:
        examples = defaultdict(list)
        for search in batch:
            for label, matches in search.examples():
                examples[label].append((search.around, matches))
        contexts = {label: Context(label, own) for label, own in examples.items()}
        placed = [(search.printed.document, search.place(contexts)) for search in batch]
        types = _types(placed, table) | types
        for search, (document, placements) in zip(batch, placed, strict=True):
            yield Labelled(_annotate(document, search.record, placements, table, types), placements)


def _types(
    placed: list[tuple[Document, list[Placement]]], table: ValueTable
) -> dict[str, ValueType]:
    """Of the columns that were placed somewhere. The others teach nothing, not even absence."""
    found = defaultdict(list)
    for document, placements in placed:
        for placement in placements:
            if placement.words:
                found[placement.label].append((placement.value, document.text_of(placement.words)))
    return {
        label: printed_type(found[label]) if kind == "number" else kind
        for label, kind in table.types.items()
        if label in found
    }


def _annotate(
    document: Document,
    record: Record,
    placements: list[Placement],
    table: ValueTable,
    types: dict[str, ValueType],
) -> Document:
    entities, links, heads = list[Entity](), list[Link](), dict[int, int]()
    for label, _, item, words, *_ in placements:
        if words:
            if item is not None and heads.setdefault(item, len(entities)) != len(entities):
                links.append(Link(ROW, heads[item], len(entities)))
            entities.append(Entity(label, words))
    known = [*record.fields, *(table.item_labels if record.items else ())]
    unsure = record.unknown_cells | {one.label for one in placements if not one.words}
    categories = [
        Category(CATEGORY, "_".join(value.text.lower().split()))
        for value in record.fields.get(CATEGORY, ())[:1]
    ]
    annotated = [label for label in known if label in types and label not in unsure]
    annotated += [ROW] * bool(links) + [category.label for category in categories]
    return replace(
        document,
        entities=entities,
        links=links,
        categories=categories,
        annotated=annotated,
        types=dict(types),
    )
