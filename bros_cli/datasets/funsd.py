"""FUNSD: `annotations/NAME.json` beside `images/NAME.png`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bros_cli.datasets.native import beside, checked, image_page, read_json, reading, word_at
from bros_cli.document import Document, Entity, Link, rectangle
from bros_cli.document.geometry import box_around
from bros_cli.document.order import words_by_page
from bros_cli.document.serial import Json
from bros_cli.document.types import KEY, VALUE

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


def form(document: Document, page: int, size: tuple[int, int]) -> Json:
    """One page in FUNSD's JSON, for an image of this size.

    A word has one entity there, so a key or value that shares words with a field is left out.
    """

    def box(words: Iterable[int]) -> list[int]:
        sides = zip(box_around(document, words), size * 2, strict=True)
        return [round(side * extent) for side, extent in sides]

    free = dict.fromkeys(words_by_page(document).get(page, ()))
    parts: dict[int, Entity] = {}
    numbered = enumerate(document.entities)
    for index, entity in sorted(numbered, key=lambda pair: pair[1].label in (KEY, VALUE)):
        words = tuple(word for word in entity.words if document.words[word].page == page)
        if words and all(word in free for word in words):
            parts[index] = Entity(entity.label, words)
            for word in set(words):
                del free[word]
    parts |= {-1 - word: Entity(UNLABELLED, (word,)) for word in free}
    ids = {index: n for n, index in enumerate(sorted(parts, key=lambda one: parts[one].words))}
    links = [
        [ids[link.parent], ids[link.child]]
        for link in document.links
        if link.parent in ids and link.child in ids
    ]
    return {
        "form": [
            {
                "id": number,
                "label": parts[index].label,
                "text": document.text_of(parts[index].words),
                "box": box(parts[index].words),
                "words": [
                    {"text": document.words[word].text, "box": box([word])}
                    for word in parts[index].words
                ],
                "linking": [link for link in links if number in link],
            }
            for index, number in ids.items()
        ]
    }
