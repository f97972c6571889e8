"""Any input file to documents."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from bros_cli.document import Document, Notice
from bros_cli.document.parts import part_of
from bros_cli.document.serial import loads, split_records
from bros_cli.errors import InputError
from bros_cli.ingest.files import read_bytes, source_name
from bros_cli.ingest.kinds import HEAD, kind_of, unknown_kind
from bros_cli.ingest.limits import MAX_PAGE_WORDS, MAX_WORDS, check_limit
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet

_WARNINGS = {
    "blank_page": "no words were found on {}",
    "unread_text": "much of {} could not be read; for another script, set --lang",
}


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
    for number, _, record in split_records(io.BytesIO(data)):
        yield read_saved(record, f"{name}, line {number}", options)


def read_saved(record: bytes, where: str, options: ReadOptions) -> Document:
    """One of our own documents, under the same limits and choice of pages as any other input."""
    document = loads(record, where)
    try:
        if document.pages:
            chosen = options.chosen_pages(sorted(page.number for page in document.pages))
            document = _only_pages(document, set(chosen)) if options.pages else document
        _check_words(len(document.words), Counter(word.page for word in document.words))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return document


def _only_pages(document: Document, numbers: set[int]) -> Document:
    words = (index for index, word in enumerate(document.words) if word.page in numbers)
    return part_of(document, [page for page in document.pages if page.number in numbers], words)


def _check_words(total: int, on_page: dict[int, int]) -> None:
    check_limit(total, MAX_WORDS, "words", "choose some pages with --pages")
    for number, words in on_page.items():
        check_limit(words, MAX_PAGE_WORDS, f"words on page {number}")


def read_document(data: bytes, name: str, options: ReadOptions) -> Document:
    document = Document(name, [], [])
    flagged = defaultdict(list)
    for number, sheet in _sheets(data, options):
        page, words = sheet.numbered(number)
        document.pages.append(page)
        document.words += words
        _check_words(len(document.words), {number: len(words)})
        if sheet.is_doubtful or not words:
            flagged["unread_text" if sheet.is_doubtful else "blank_page"].append(str(number))
    for code, numbers in flagged.items():
        pages = f"page{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
        document.warnings.append(Notice(code, _WARNINGS[code].format(pages)))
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
