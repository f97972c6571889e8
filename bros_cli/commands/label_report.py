"""What `bros label` placed and what it did not, on standard error."""

from collections import Counter
from collections.abc import Iterator

from bros_cli.commands.inputs import counted
from bros_cli.commands.output import say
from bros_cli.datasets.labelling.comparing import some_of
from bros_cli.datasets.labelling.placing import Labelled
from bros_cli.datasets.labelling.table import Record, ValueTable
from bros_cli.document import Document, ValueType
from bros_cli.errors import InputError


class Report:
    def __init__(self, table: ValueTable, quiet: bool) -> None:
        self.table, self.quiet = table, quiet
        self.documents = 0
        self.without_row: list[str] = []
        self.wanted, self.placed = Counter[str](), Counter[str]()
        self.types: dict[str, ValueType] = {}

    def with_records(self, documents: Iterator[Document]) -> Iterator[tuple[Document, Record]]:
        for document in documents:
            if record := self.table.record_for(document.source):
                yield document, record
            else:
                self.without_row.append(document.source)

    def add(self, labelled: Labelled) -> None:
        self.documents += 1
        self.types = labelled.document.types
        for one in labelled.placements:
            self.wanted[one.label] += 1
            self.placed[one.label] += bool(one.words)
            if not one.words:
                name = one.label if one.item is None else f"item {one.item + 1}, {one.label}"
                source = labelled.document.source
                say(f"{source}: {name} {one.value.text!r}: {one.problem}", self.quiet)

    def finish(self) -> None:
        table, unclaimed = self.table, [record.file for record in self.table.unclaimed()]
        if not self.documents:
            seen = f", and the inputs are {some_of(self.without_row)}" if self.without_row else ""
            raise InputError(f"{table.name}: no row fits; its files are {some_of(unclaimed)}{seen}")
        if self.without_row:
            say(f"warning: left out, no row in the table: {some_of(self.without_row)}", self.quiet)
        if unclaimed:
            say(f"warning: rows without an input: {some_of(unclaimed)}", self.quiet)
        if not self.placed.total():
            raise InputError(f"{table.name}: none of its values is printed on the inputs")
        width = max(map(len, self.wanted))
        for label in filter(self.wanted.__contains__, table.types):
            role = "item" if label in table.item_labels else "field"
            kind = self.types.get(label, "left out")
            share = f"{self.placed[label]:,} of {self.wanted[label]:,}"
            say(f"  {label:{width}}  {role:5}  {kind:10}  {share}", self.quiet)
        values = f"{self.placed.total():,} of {counted(self.wanted.total(), 'value')}"
        say(f"placed {values} on {counted(self.documents, 'document')}", self.quiet)
