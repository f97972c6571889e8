"""FUNSD: `annotations/NAME.json` beside `images/NAME.png`."""

from collections.abc import Iterator
from pathlib import Path

from bros_cli.datasets.native import beside, checked, image_page, read_json, reading, word_at
from bros_cli.document import Document, Entity, Link, rectangle

LINK = "link"
UNLABELLED = "other"


def find(folder: Path) -> list[Path]:
    return sorted(folder.glob("annotations/*.json"))


def read(files: list[Path]) -> Iterator[Document]:
    return map(_read_form, files)


def _read_form(path: Path) -> Document:
    with reading(path):
        parts = list(read_json(path)["form"])
    image = beside(path, "images", ".png")
    page = image_page(image)
    document = Document(str(image), [page], [])
    entity_of: dict[int, int] = {}
    pairs: set[tuple[int, int]] = set()
    for number, part in enumerate(parts):
        first = len(document.words)
        with reading(f"{path}, entity {number}"):
            for index, word in enumerate(part["words"]):
                with reading(f"{path}, entity {number}, word {index}"):
                    if text := word["text"].strip():
                        document.words.append(word_at(text, rectangle(*word["box"]), page))
            words = tuple(range(first, len(document.words)))
            if words and part["label"] != UNLABELLED:
                entity_of[part["id"]] = len(document.entities)
                document.entities.append(Entity(part["label"], words))
            pairs.update((parent, child) for parent, child in part["linking"])
    document.links = sorted(
        Link(LINK, entity_of[parent], entity_of[child])
        for parent, child in pairs
        if parent != child and parent in entity_of and child in entity_of
    )
    return checked(document, path)
