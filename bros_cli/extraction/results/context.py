"""What every step of building a result needs to know about the document."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from bros_cli.codec.schema import Prediction, Schema
from bros_cli.document import Entity, Notice
from bros_cli.document.order import layouts
from bros_cli.extraction.results.types import ResultOptions
from bros_cli.values import Conventions, page_text
from bros_cli.values.numbers import percentages_in

# The labels that have a meaning for conventions and checks, in any model that has them.
ISSUE_DATE, DUE_DATE = "issue_date", "due_date"
SUBTOTAL, TAX, TOTAL, AMOUNT_DUE = "subtotal", "tax", "total", "amount_due"
QUANTITY, UNIT_PRICE, AMOUNT = "quantity", "unit_price", "amount"
_MOST_RATES = 12
_ISSUER = ("seller_address", "seller_tax_id", "iban")


def confidence_of(entity: Entity) -> float:
    return 1.0 if entity.confidence is None else entity.confidence


class Context:
    """Entities come in reading order, so that the order of the words makes no difference."""

    def __init__(self, prediction: Prediction, schema: Schema, options: ResultOptions) -> None:
        self.document = prediction.document
        self.schema = schema
        self.options = options
        self.warnings = list(self.document.warnings)

        pages = layouts(self.document)
        self.lines: list[list[int]] = []
        for layout in pages:
            lines = defaultdict(list)
            for word, line in zip(layout.words.tolist(), layout.line.tolist(), strict=True):
                lines[line].append(word)
            self.lines += lines.values()
        self._places = {
            word: (number, column)
            for number, line in enumerate(self.lines)
            for column, word in enumerate(line)
        }
        self.entities = self._by_label(self.document.entities)
        self.runners_up = self._by_label(prediction.runners_up)

        issue, due = self._likeliest_text(ISSUE_DATE), self._likeliest_text(DUE_DATE)
        self.conventions = Conventions(
            page_text(self.document, pages),
            issuer=" , ".join(map(self._likeliest_text, _ISSUER)),
            period=(issue, due) if issue and due else None,
            date_order=options.date_order,
            currency=options.currency,
        )

    def is_printed(self, entity: Entity) -> bool:
        """Whether it has a label of the schema, and a word that is not blank."""
        return entity.label in self.schema.by_name and any(map(self._places.get, entity.words))

    def is_numeric(self, name: str) -> bool:
        label = self.schema.by_name.get(name)
        return label is not None and label.type in ("amount", "number")

    @cached_property
    def percentages(self) -> list[Decimal]:
        """Those printed anywhere, among them the rates of tax and discount."""
        return sorted(percentages_in(self.conventions.text))[:_MOST_RATES]

    @cached_property
    def runners_up_on(self) -> defaultdict[tuple[str, int], list[Entity]]:
        """By label and line."""
        found = defaultdict(list)
        for label, entities in self.runners_up.items():
            for entity in entities:
                found[label, self.line_of(entity)].append(entity)
        return found

    def places(self, entity: Entity) -> list[tuple[int, int]]:
        """Line and column of its words, in reading order. Lines count on across pages."""
        return sorted(self._places[word] for word in entity.words if word in self._places)

    def line_of(self, entity: Entity) -> int:
        return self.places(entity)[0][0]

    def text_of(self, entity: Entity) -> str:
        return self.document.text_of(entity.words).strip()

    def words_on(self, lines: Iterable[int]) -> list[int]:
        return [word for line in lines if 0 <= line < len(self.lines) for word in self.lines[line]]

    def warn(self, code: str, name: str, message: str) -> None:
        self.warnings.append(Notice(code, message, name))

    def _by_label(self, entities: Iterable[Entity]) -> defaultdict[str, list[Entity]]:
        labelled = defaultdict(list)
        for entity in sorted(filter(self.is_printed, entities), key=self.places):
            labelled[entity.label].append(entity)
        return labelled

    def _likeliest_text(self, label: str) -> str:
        entity = max(self.entities[label], key=confidence_of, default=None)
        return self.text_of(entity) if entity else ""
