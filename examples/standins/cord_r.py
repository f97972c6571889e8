"""CORD-r as documents: `python cord_r.py FOLDER train|val|test > FILE`.

Its OCR lines are given character by character, and are cut into words at spaces alone. Where an
entity ends inside a word, the word goes to the entity that has most of its characters, if that is
at least half of them. An entity that is left with no word is dropped.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bros_cli.datasets.native import checked, read_json, word_at
from bros_cli.document import Document, Entity, Page
from bros_cli.document.serial import dumps


def receipts(folder: Path, split: str) -> Iterator[tuple[Document, set[str]]]:
    """Each receipt, and the labels of the entities that do not end where words end."""
    for line in (folder / f"data.{split}.txt").read_text().splitlines():
        yield receipt(folder / line.split()[1])


def receipt(path: Path) -> tuple[Document, set[str]]:
    record = read_json(path)
    page = Page(1, record["img"]["width"], record["img"]["height"], engine="dataset")
    document = Document(record["img"]["image_path"], [page], [])
    entities = record["label_entities"]
    owner = {char: number for number, one in enumerate(entities) for char in one["word_idx"]}
    word_of, cut = {}, set()
    for line in record["document"]:
        for blank, run in groupby(line["words"], lambda char: not char["text"].strip()):
            if blank:
                continue
            chars = list(run)
            first, last = chars[0]["bndbox"], chars[-1]["bndbox"]
            corners = (*first[0], *last[1], *last[2], *first[3])
            owners = Counter(owner.get(char["id"]) for char in chars)
            if len(owners) > 1:
                cut |= {entities[number]["label"] for number in owners if number is not None}
            winner, share = owners.most_common(1)[0]
            for char in chars:
                if owner.get(char["id"]) == winner and 2 * share >= len(chars):
                    word_of[char["id"]] = len(document.words)
            document.words.append(word_at("".join(char["text"] for char in chars), corners, page))
    for entity in entities:
        if words := dict.fromkeys(word_of[char] for char in entity["word_idx"] if char in word_of):
            document.entities.append(Entity(entity["label"], tuple(words)))
    return checked(document, path), cut


if __name__ == "__main__":
    for document, _ in receipts(Path(sys.argv[1]), sys.argv[2]):
        sys.stdout.buffer.write(dumps(document))
