"""Documents and the pictures of their pages, as other tools' folders."""

import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

import orjson

from bros_cli.datasets import funsd
from bros_cli.datasets.label_studio.tasks import Config, task
from bros_cli.document import Document

if TYPE_CHECKING:
    from PIL.Image import Image

Pictured = tuple[Document, Iterable["Image"]]


def _name(number: int, document: Document, page: int) -> str:
    """Unique, and safe in a path and a URL whatever the source is called."""
    stem = re.sub(r"[^A-Za-z0-9_-]+", "_", PureWindowsPath(document.source).stem)
    return f"{number:05}-{stem[:60]}-{page}"


def write_label_studio(documents: Iterable[Pictured], folder: Path) -> None:
    (folder / "pages").mkdir()
    config = Config()
    with (folder / "tasks.json").open("wb") as tasks:
        tasks.write(b"[")
        for number, (document, pictures) in enumerate(documents, 1):
            images = []
            for page, picture in zip(document.pages, pictures, strict=True):
                path = f"pages/{_name(number, document, page.number)}.jpg"
                picture.save(folder / path, quality=85)
                images.append((path, picture.size))
            tasks.write(b"," * (number > 1) + b"\n" + orjson.dumps(task(document, images)))
            config.add(document)
        tasks.write(b"\n]\n")
    (folder / "config.xml").write_text(config.xml(), "utf-8")


def write_funsd(documents: Iterable[Pictured], folder: Path) -> None:
    """One form for each page."""
    for part in ("annotations", "images"):
        (folder / part).mkdir()
    for number, (document, pictures) in enumerate(documents, 1):
        for page, picture in zip(document.pages, pictures, strict=True):
            name = _name(number, document, page.number)
            picture.save(folder / "images" / f"{name}.png", compress_level=1)
            form = funsd.form(document, page.number, picture.size)
            (folder / "annotations" / f"{name}.json").write_bytes(orjson.dumps(form))
