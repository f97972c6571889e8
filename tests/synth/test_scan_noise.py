"""Scan noise changes words and boxes, and keeps the labels on the right ones."""

import random
from copy import deepcopy

import numpy as np
import pytest
from rapidfuzz import fuzz

from bros_cli.datasets.synth.noise import add_scan_noise
from bros_cli.document import Document, Entity, Link, Page, Word, rectangle
from bros_cli.document.geometry import upright_quads

LINES = ["Invoice number: INV-20260142", "Grand total: 1,190.00 EUR", "Thank you for the order"]


@pytest.fixture
def document() -> Document:
    words = []
    for row, line in enumerate(LINES):
        left, top = 0.1, 0.2 + row / 20
        for text in line.split():
            words.append(Word(text, 1, rectangle(left, top, left + len(text) / 100, top + 0.012)))
            left += len(text) / 100 + 0.005
    entities = [
        Entity("invoice_number", (2,)),
        Entity("total", (5, 6)),
        Entity("key", (3, 4)),
        Entity("value", (5, 6)),
    ]
    return Document("scan", [Page(1, 595, 842)], words, entities, [Link("pair", 2, 3)])


def test_labels_follow_their_words(document: Document) -> None:
    numbers = []
    for seed in range(150):
        noisy = add_scan_noise(document, random.Random(seed))
        for entity in noisy.entities:
            if entity.label == "invoice_number":
                numbers.append(noisy.text_of(entity.words))
        for link in noisy.links:
            key, value = noisy.entities[link.parent], noisy.entities[link.child]
            assert (key.label, value.label) == ("key", "value")
            assert not set(key.words) & set(value.words)
    assert len(numbers) > 140 and len(set(numbers)) > 3
    assert all(fuzz.partial_ratio(number, "INV-20260142") > 80 for number in numbers)


def test_the_original_is_left_alone(document: Document) -> None:
    before = deepcopy(document)
    assert add_scan_noise(document, random.Random(1)).words != document.words
    assert document == before


def test_the_page_angle_undoes_the_skew(document: Document) -> None:
    scans = [add_scan_noise(document, random.Random(seed)) for seed in range(40)]
    skewed = [scan for scan in scans if abs(scan.pages[0].angle) > 1]
    assert skewed
    for scan in skewed:
        quads, _ = upright_quads(scan.words, scan.pages[0])
        across = (quads[:, 1] - quads[:, 0]).sum(axis=0)
        assert abs(np.degrees(across[1] / across[0])) < 0.5


def test_a_blank_page_stays_blank() -> None:
    blank = Document("blank", [Page(1, 595, 842)], [])
    assert all(not add_scan_noise(blank, random.Random(seed)).words for seed in range(8))
