"""How many values `bros label` places, and how many of its placements are right.

    python tests/benchmarks/labelling.py [--sroie FOLDER] [-n 600] [--seed 7] [--misses]

Synthetic documents give the truth: their values are read from the clean page into a table, and
searched for on a copy with OCR noise. A placement is right when its words are those of one of the
field's entities, give or take currency and punctuation that stand alone; a cell must also be in
its own row. A value counts as printed twice when it matches in several places.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from bros_cli.datasets import sroie
from bros_cli.datasets.labelling.find_figures import is_currency
from bros_cli.datasets.labelling.placing import Placement, label_documents
from bros_cli.datasets.labelling.table import build_table
from bros_cli.datasets.labelling.table_files import FILE, ITEM, Row
from bros_cli.datasets.synth.generate import synthesize
from bros_cli.datasets.synth.noise import add_scan_noise
from bros_cli.document import Document
from bros_cli.document.order import layouts
from bros_cli.document.types import KEY, VALUE
from bros_cli.values import Conventions, page_text, parse
from bros_cli.values.text import squeeze

CELLS = ("description", "quantity", "unit_price", "amount")


def item_members(document: Document) -> list[list[int]]:
    """Each item's entities."""
    head_of = {link.child: link.parent for link in document.links}
    items: dict[int, list[int]] = {}
    for index, entity in enumerate(document.entities):
        if entity.label in CELLS:
            items.setdefault(head_of.get(index, index), []).append(index)
    return list(items.values())


def table_rows(document: Document) -> list[Row]:
    conventions = Conventions(page_text(document, layouts(document)))

    def cell(index: int) -> list[str]:
        label, words, _ = document.entities[index]
        values = parse(document.text_of(words), document.types.get(label, "text"), conventions)
        return values if len(values) == 1 else ["?"]

    fields: dict[str, list[str]] = {}
    # A table holds a seller's full name, not its logo's.
    for index, entity in sorted(enumerate(document.entities), key=lambda one: -len(one[1].words)):
        if entity.label not in (*CELLS, KEY, VALUE):
            fields.setdefault(entity.label, cell(index))
    items = [
        {ITEM + document.entities[index].label: cell(index) for index in members}
        for members in item_members(document)
    ]
    return [Row("", {FILE: [document.source], **cells}) for cells in (fields, *items)]


def core(document: Document, words: tuple[int, ...]) -> set[int]:
    texts = {word: document.words[word].text for word in words}
    return {word for word, text in texts.items() if squeeze(text) and not is_currency(text)}


def is_right(placement: Placement, head: Placement | None, truth: Document) -> bool:
    found = core(truth, placement.words)
    same = {
        index
        for index, entity in enumerate(truth.entities)
        if entity.label == placement.label and core(truth, entity.words) == found
    }
    if head is None:
        return bool(same)
    return any(
        same.intersection(members)
        and any(set(truth.entities[index].words) & set(head.words) for index in members)
        for members in item_members(truth)
    )


def measure_synthetic(count: int, seed: int, show_misses: bool) -> None:
    made = (synthesize(seed, index) for index in range(100 * count))
    clean = (one for one in made if one.pages[0].engine == "text" and table_rows(one)[0].cells)
    originals = [next(clean) for _ in range(count)]
    table = build_table([row for one in originals for row in table_rows(one)], "synthetic")
    noisy = [add_scan_noise(one, random.Random(one.source)) for one in originals]
    tallies: dict[str, Counter[str]] = {}
    pairs = zip(noisy, table.records, strict=True)
    for truth, labelled in zip(noisy, label_documents(pairs, table), strict=True):
        heads: dict[int, Placement] = {}
        for one in labelled.placements:
            head = None if one.item is None else heads.setdefault(one.item, one)
            right = bool(one.words) and is_right(one, head, truth)
            groups = [one.label, "all", "fields" if head is None else "cells"]
            for group in groups + ["printed twice"] * (one.matches > 1):
                tally = tallies.setdefault(group, Counter())
                tally.update(values=1, placed=bool(one.words), right=right)
            if show_misses and not right:
                true = [truth.text_of(e.words) for e in truth.entities if e.label == one.label]
                got = truth.text_of(one.words) or one.problem
                print(f"{truth.source} {one.label} {one.value.text!r}: {got!r}, true {true[:4]}")
    print(f"{'':16}{'values':>8}{'placed':>8}{'right':>8}")
    for group, tally in sorted(tallies.items(), key=lambda pair: pair[1]["values"]):
        placed, right = tally["placed"] / tally["values"], tally["right"] / max(tally["placed"], 1)
        print(f"{group:16}{tally['values']:8}{placed:8.1%}{right:8.1%}")


def measure_sroie(folder: Path) -> None:
    files = sroie.find(folder)
    table = sroie.values(files)
    labelled = label_documents(zip(map(sroie.receipt, files), table.records, strict=True), table)
    placed = [bool(one.words) for receipt in labelled for one in receipt.placements]
    print(f"SROIE: placed {sum(placed)} of {len(placed)} values, {sum(placed) / len(placed):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sroie", type=Path, metavar="FOLDER")
    parser.add_argument("-n", type=int, default=600, help="synthetic documents")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    if arguments.sroie:
        measure_sroie(arguments.sroie)
    measure_synthetic(arguments.n, arguments.seed, arguments.misses)
