"""Any DATA as documents: our own files, public data sets, or Label Studio's export."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bros_cli.datasets import cord, funsd, scitsr, sroie
from bros_cli.datasets.label_studio import corrections
from bros_cli.datasets.native import reading
from bros_cli.document import Document
from bros_cli.document.serial import FORMAT, load_lines
from bros_cli.errors import InputError

Reader = Callable[[list[Path]], Iterator[Document]]

_STDIN = Path("-")
# SciTSR comes before CORD because both may have a `json` folder.
_FOLDERS = (
    (scitsr.find, scitsr.read),
    (funsd.find, funsd.read),
    (cord.find, cord.read),
    (sroie.find, sroie.read),
)
_FILES = (
    (re.compile(rb'"form"\s*:\s*\['), funsd.read),
    (re.compile(rb'"valid_line"\s*:|\A.*\b%b\b' % cord.CSV_COLUMN.encode()), cord.read),
)
_HINT = "`bros ocr` and `bros label` make documents from PDFs and images"
_ARRAY = re.compile(rb"(\xef\xbb\xbf)?\s*\[")
_HEAD_BYTES = 1 << 16


def read_data(path: Path) -> Iterator[Document]:
    """The documents of a file, a folder, a data set's split or standard input (`-`)."""
    if path == _STDIN:
        return load_lines(sys.stdin.buffer, "standard input")
    read, files = _identify(path)
    return read(files)


def document_files(path: Path) -> list[Path] | None:
    """The files of `path` if it holds documents in our own format, which can be read by offset."""
    if path == _STDIN:
        return None
    read, files = _identify(path)
    return files if read is _read_documents else None


def is_data_set(path: Path) -> bool:
    """Whether `path` is the folder of a public data set's split."""
    return path.is_dir() and _data_set(path) is not None


def _read_documents(files: list[Path]) -> Iterator[Document]:
    for path in files:
        with reading(path), path.open("rb") as lines:
            yield from load_lines(lines, str(path))


def _identify(path: Path) -> tuple[Reader, list[Path]]:
    if not path.is_dir():
        return _file_reader(path), [path]
    if found := _data_set(path):
        return found
    # Reading every split at once would mix test data into training.
    if splits := [str(child) for child in sorted(path.iterdir()) if _data_set(child)]:
        raise InputError(f"{path}: name one of its splits: {', '.join(splits)}")
    files = [file for file in sorted(path.rglob("*")) if _holds_documents(file)]
    if not files:
        raise InputError(
            f"{path}: no documents (.jsonl) and no FUNSD, SROIE, CORD or SciTSR split; {_HINT}"
        )
    return _read_documents, files


def _data_set(folder: Path) -> tuple[Reader, list[Path]] | None:
    for find, read in _FOLDERS:
        if (files := find(folder)) and not _holds_documents(files[0]):
            return read, files
    return None


def _head(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _holds_documents(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    suffix = path.suffix.lower()
    return suffix in (".jsonl", ".ndjson") or (
        suffix == ".json" and _starts_with_document(_head(path))
    )


def _starts_with_document(head: bytes) -> bool:
    return FORMAT.encode() in head and not _ARRAY.match(head)


def _file_reader(path: Path) -> Reader:
    # Looking into a pipe, as from `<(...)`, would use up its start.
    if path.is_fifo():
        return _read_documents
    head = _head(path)
    if _ARRAY.match(head):
        return corrections.read
    if FORMAT.encode() in head:
        return _read_documents
    if b"\0" in head or head.startswith(b"%PDF"):
        raise InputError(f"{path}: not UTF-8 JSON; {_HINT}")
    return next((read for sign, read in _FILES if sign.search(head)), _read_documents)
