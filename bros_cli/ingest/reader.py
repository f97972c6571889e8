"""Any input file to documents."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from bros_cli.document import Document, Notice
from bros_cli.document.serial import load_lines
from bros_cli.errors import InputError
from bros_cli.ingest.files import read_bytes, source_name
from bros_cli.ingest.kinds import HEAD, kind_of, unknown_kind
from bros_cli.ingest.limits import MAX_PAGE_WORDS, MAX_WORDS, check_limit
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet


def read_documents(
    source: Path | bytes, options: ReadOptions = ReadOptions(), name: str | None = None
) -> Iterator[Document]:
    """The one document of a PDF, an image or OCR output, or each one in a file of documents."""
    name = name or (source_name(source) if isinstance(source, Path) else "-")
    try:
        data = read_bytes(source)
        if kind_of(data[:HEAD]) != "documents":
            yield read_document(data, name, options)
            return
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    yield from load_lines(io.BytesIO(data), name)


def read_document(data: bytes, name: str, options: ReadOptions) -> Document:
    document = Document(name, [], [])
    blank = []
    for number, sheet in _sheets(data, options):
        page, words = sheet.numbered(number)
        document.pages.append(page)
        document.words += words
        check_limit(len(words), MAX_PAGE_WORDS, f"words on page {number}")
        check_limit(len(document.words), MAX_WORDS, "words", "choose some pages with --pages")
        if not words:
            blank.append(str(number))
    if blank:
        pages = f"page{'s' * (len(blank) > 1)} {', '.join(blank)}"
        document.warnings.append(Notice("blank_page", f"no words were found on {pages}"))
    return document


def _sheets(data: bytes, options: ReadOptions) -> Iterable[tuple[int, Sheet]]:
    kind = kind_of(data[:HEAD])
    if kind == "pdf":
        from bros_cli.ingest.pdf import read_pdf

        return read_pdf(data, options)
    if kind == "image":
        from bros_cli.ingest.images import read_frames

        return read_frames(data, options)
    if kind is None:
        raise unknown_kind(data)
    from bros_cli.ingest.foreign.formats import read_foreign

    return read_foreign(data, kind, options)
