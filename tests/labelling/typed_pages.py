"""Documents typed as plain text, and what `bros label` finds on them."""

import re

from bros_cli.datasets.labelling.placing import label_documents
from bros_cli.datasets.labelling.table import build_table
from bros_cli.datasets.labelling.table_files import FILE, ITEM, Row
from bros_cli.document import Document, Page, Word, rectangle


def typed(*pages, source="a.pdf"):
    """Three spaces or more part two columns."""
    document = Document(source, [], [])
    for number, text in enumerate(pages, 1):
        document.pages.append(Page(number, 600, 840))
        for row, line in enumerate(text.splitlines()):
            top = 0.02 + 0.016 * row
            for word in re.finditer(r"\S+", line):
                quad = rectangle(word.start() / 100, top, word.end() / 100, top + 0.012)
                document.words.append(Word(word[0], number, quad))
    return document


def label_all(*cases):
    """Each case is a page's text, its fields, and any number of items."""
    rows, documents = [], []
    for number, (text, fields, *items) in enumerate(cases):
        documents.append(typed(text, source=f"{number}.pdf"))
        for cells in [fields, *({ITEM + key: item[key] for key in item} for item in items)]:
            listed = {key: [value] if value else [] for key, value in cells.items()}
            rows.append(Row("", {FILE: [f"{number}.pdf"], **listed}))
    table = build_table(rows, "values")
    pairs = zip(documents, table.records, strict=True)
    return [labelled.document for labelled in label_documents(pairs, table)]


def label(text, *items, **fields):
    return label_all((text, fields, *items))[0]


def texts(document):
    return {entity.label: document.text_of(entity.words) for entity in document.entities}


def place(document, entity):
    """The line and the column at which it starts."""
    left, top, *_ = document.words[entity.words[0]].quad
    return round((top - 0.02) / 0.016), round(left * 100)


def places(document, name):
    return [place(document, entity) for entity in document.entities if entity.label == name]
