"""Every generated document is well formed, and its labels say what is on the page."""

import re
from collections import Counter, defaultdict

import pytest

from bros_cli.datasets.synth.bill import TYPES
from bros_cli.datasets.synth.generate import synthesize
from bros_cli.document import Document
from bros_cli.document.serial import dumps, loads

CELLS = {"description", "quantity", "unit_price", "amount"}


@pytest.fixture(scope="module")
def documents() -> list[Document]:
    return [synthesize(7, index) for index in range(400)]


def texts(document: Document) -> dict[str, list[str]]:
    found = defaultdict(list)
    for entity in document.entities:
        found[entity.label].append(document.text_of(entity.words))
    return found


def clean(documents: list[Document]) -> list[Document]:
    return [document for document in documents if document.pages[0].engine == "text"]


def test_documents_survive_json(documents: list[Document]) -> None:
    for document in documents[:60]:
        assert loads(dumps(document)) == document


def test_a_word_is_in_one_entity_of_each_layer_at_most(documents: list[Document]) -> None:
    for document in documents:
        uses = Counter(
            (word, entity.label in ("key", "value"))
            for entity in document.entities
            for word in entity.words
        )
        assert set(uses.values()) <= {1}, document.source


def test_an_entity_stays_on_one_page(documents: list[Document]) -> None:
    for document in documents:
        for entity in document.entities:
            assert len({document.words[word].page for word in entity.words}) == 1


def test_every_value_and_cell_has_one_parent(documents: list[Document]) -> None:
    parents = {"value": ("pair", "key")} | dict.fromkeys(
        CELLS - {"description"}, ("row", "description")
    )
    for document in documents:
        links = defaultdict(list)
        for link in document.links:
            links[link.child].append((link.label, document.entities[link.parent].label))
        for index, entity in enumerate(document.entities):
            wanted = [parents[entity.label]] if entity.label in parents else []
            assert links[index] == wanted, document.source


def test_all_labels_and_kinds_occur(documents: list[Document]) -> None:
    labels = {entity.label for document in documents for entity in document.entities}
    kinds = {document.categories[0].value for document in documents}
    assert labels == {*TYPES, "key", "value"}
    assert kinds == {"invoice", "credit_note", "receipt", "other"}


def test_other_pages_have_no_fields_unless_they_are_offers(documents: list[Document]) -> None:
    others = [set(texts(one)) for one in clean(documents) if one.categories[0].value == "other"]
    offers = [labels for labels in others if labels - {"key", "value"}]
    assert 0 < len(offers) < len(others) / 2
    assert all("total" in labels and "invoice_number" not in labels for labels in offers)


def test_every_bill_has_a_total(documents: list[Document]) -> None:
    for document in clean(documents):
        assert texts(document)["total"] or document.categories[0].value == "other"


@pytest.mark.parametrize("label", ["invoice_number", "iban", "subtotal", "tax", "total"])
def test_repeats_of_a_field_have_the_same_digits(documents: list[Document], label: str) -> None:
    for document in clean(documents):
        digits = {re.sub(r"\D", "", text) for text in texts(document)[label]}
        assert len(digits) <= 1, document.source


def test_no_notation_reaches_a_page(documents: list[Document]) -> None:
    for document in documents:
        for word in document.words:
            assert re.fullmatch(r"[^\s{}<>]+", word.text), document.source


def test_words_lie_on_their_page(documents: list[Document]) -> None:
    for document in clean(documents):
        for word in document.words:
            assert 0 < min(word.quad) < max(word.quad) < 1, (document.source, word)
