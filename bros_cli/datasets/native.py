"""What the readers of other people's formats share: files, page sizes and boxes in pixels."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from bros_cli.document import Document, Page, Word
from bros_cli.document.serial import from_json, to_json
from bros_cli.errors import InputError
from bros_cli.ingest.foreign.lines import Token, split_line


@contextmanager
def reading(where: object) -> Iterator[None]:
    """Turns whatever a malformed file raises into one message that names the place."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{where}: {error} is missing") from None
    except OSError as error:
        raise InputError(f"{where}: {error.strerror or error}") from None
    except (TypeError, ValueError, IndexError, AttributeError, ZeroDivisionError) as error:
        raise InputError(f"{where}: {error}") from None


def read_json(path: Path) -> Any:
    with reading(path):
        return orjson.loads(path.read_text("utf-8-sig"))


def beside(path: Path, folder: str, suffix: str) -> Path:
    """The file of the same name in a sister folder."""
    return Path(os.path.normpath(path.parent / ".." / folder / (path.stem + suffix)))


def checked(document: Document, where: object) -> Document:
    """The document as if read from a file of our own: boxes mended, faults named."""
    return from_json(to_json(document), str(where))


def image_page(image: Path) -> Page:
    from PIL import Image

    with reading(f"{image} (needed for the page's size)"), Image.open(image) as opened:
        return Page(1, *opened.size, engine="dataset")


def word_at(text: str, corners: Sequence[float], page: Page) -> Word:
    """A word from its four corners in the page's units."""
    size = (page.width, page.height) * 4
    if len(corners) != len(size):
        raise ValueError(f"a box has 4 corners, not {len(corners) / 2:g}")
    quad = tuple(round(value / extent, 5) for value, extent in zip(corners, size, strict=True))
    return Word(text, page.number, quad)


def words_of_line(text: str, corners: Sequence[float], page: Page) -> list[Word]:
    """Cuts a line's box into words, each as wide as its share of the characters."""
    line = Token(text, list(zip(corners[0::2], corners[1::2], strict=True)))
    return [
        word_at(word.text, [float(value) for corner in word.corners for value in corner], page)
        for word in split_line(line)
    ]
