"""Which labels a corpus uses and how, and the schema that follows from it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields

from bros_cli.codec.schema import Label, Role, Schema
from bros_cli.document import Document, ValueType
from bros_cli.document.types import KEY, ROW, VALUE

# A label repeats when documents that have it have this many different values on average.
_REPEATING = 1.5


@dataclass
class Census:
    documents: Counter[str] = field(default_factory=Counter)
    values: Counter[str] = field(default_factory=Counter)
    in_rows: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    types: Counter[tuple[str, ValueType]] = field(default_factory=Counter)
    categories: Counter[tuple[str, str]] = field(default_factory=Counter)

    def count(self, document: Document) -> None:
        values = defaultdict(set)
        for entity in document.entities:
            text = document.text_of(entity.words).casefold()
            # "€ 5.00" and "5,00" are one value, printed twice.
            typed = document.types.get(entity.label, "text") != "text"
            values[entity.label].add("".join(filter(str.isdigit if typed else str.isalnum, text)))
        self.documents.update(values.keys())
        self.values.update({label: len(texts) for label, texts in values.items()})
        for link in document.links:
            self.links[link.label] += 1
            if link.label == ROW:
                self.in_rows.update(
                    document.entities[end].label for end in (link.parent, link.child)
                )
        self.types.update(document.types.items())
        self.categories.update((label, value) for label, value, _ in document.categories)

    def merge(self, other: Census) -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    @property
    def names(self) -> list[str]:
        return [*self.documents, *self.links, *{label for label, _ in self.categories}]

    def schema(self, start: Schema) -> Schema:
        """The corpus's labels, or all of `start`'s if the corpus only uses some of those."""
        categories = defaultdict(list)
        for label, value in sorted(self.categories):
            categories[label].append(value)
        # Types are declared in the order that their author wants the fields in.
        declared = [name for name, _ in self.types if name in self.documents]
        names = dict.fromkeys([*declared, *self.documents])
        own = Schema(
            labels=tuple(self._label(name, start.by_name.get(name)) for name in names),
            links=tuple(sorted(self.links)),
            categories={label: tuple(values) for label, values in categories.items()},
        )
        familiar = (
            set(own.by_name) <= set(start.by_name)
            and set(own.links) <= set(start.links)
            and all(value in start.categories.get(label, ()) for label, value in self.categories)
        )
        if not familiar:
            return own
        labels = tuple(own.by_name.get(label.name, label) for label in start.labels)
        return Schema(labels, start.links, start.categories)

    def _label(self, name: str, known: Label | None) -> Label:
        declared = [kind for (label, kind), _ in self.types.most_common() if label == name]
        kind = declared[0] if declared else known.type if known else "text"
        role: Role = "field"
        if name in (KEY, VALUE) and KEY in self.documents and VALUE in self.documents:
            role = "pair"
        elif self.in_rows[name]:
            role = "cell"
        elif self.values[name] > _REPEATING * self.documents[name]:
            role = "cell" if known and known.role == "cell" else "repeating"
        elif known and known.role != "pair":
            role = known.role
        return Label(name, kind, role)
