"""From an input to the bytes of its picture or web page."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bros_cli.codec.schema import Prediction, Schema
from bros_cli.display import picture, web
from bros_cli.display.backgrounds import is_scan, original_of, page_images, typeset_images
from bros_cli.display.overlay import Overlay, entity_overlay, mask_overlay
from bros_cli.document import Document
from bros_cli.errors import InputError, UsageError
from bros_cli.extraction.extractor import Extractor
from bros_cli.extraction.pipeline import extract_document
from bros_cli.extraction.results import Result, ResultOptions
from bros_cli.extraction.results.building import build_result
from bros_cli.ingest.files import read_bytes
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.reader import read_documents
from bros_cli.training.census import Census


class Subject(NamedTuple):
    document: Document
    scan: bytes | None
    """The PDF or image of its pages."""
    original: Path | None
    """Where that was found, if the input itself is none."""
    has_next: bool


class View(NamedTuple):
    overlay: Overlay
    result: Result


def read_subject(data: bytes, path: Path, name: str, number: int, options: ReadOptions) -> Subject:
    """The input's document with this number, from 1."""
    documents = list(islice(read_documents(data, options, name), number - 1, number + 1))
    if not documents:
        raise UsageError(f"--document {number}: {name} has fewer documents")
    if is_scan(data):
        return Subject(documents[0], data, None, has_next=False)
    original = original_of(documents[0], path)
    scan = read_bytes(original) if original else None
    return Subject(documents[0], scan, original, has_next=len(documents) > 1)


def view_of_masks(document: Document, seed: int) -> View:
    return View(mask_overlay(document, seed), Result(document.source))


def view_of_labels(document: Document) -> View:
    """The document's own entities, with the roles that fine-tuning would give them."""
    census = Census()
    census.count(document)
    result = build_result(Prediction(document), census.schema(Schema()), "", ResultOptions())
    return View(entity_overlay(document), result)


def view_of_model(subject: Subject, model: Extractor, reading: ReadOptions) -> View:
    origin = None if subject.original else subject.scan
    result, found = extract_document(subject.document, model, ResultOptions(), origin, reading)
    return View(entity_overlay(found), result)


def draw(subject: Subject, view: View, password: str | None, *, html: bool) -> bytes:
    document, scan, pages = subject.document, subject.scan, subject.document.pages
    if not pages:
        raise InputError(f"{document.source}: there is no page to show")
    most = web.MAX_PAGES if html else picture.MAX_PAGES
    if len(pages) > most:
        raise UsageError(
            f"{len(pages)} pages, and at most {most} are drawn; choose some with --pages"
        )
    if html:
        images = page_images(scan, pages, password) if scan else None
        return web.draw_html(document, images, view.overlay, view.result)
    images = page_images(scan, pages, password) if scan else typeset_images(document, pages)
    return picture.draw_png(zip(pages, images, strict=True), view.overlay)
