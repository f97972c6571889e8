"""Finds the files that INPUT arguments stand for, and reads their bytes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bros_cli.errors import InputError
from bros_cli.ingest.kinds import HEAD, SCAN_SUFFIXES, is_ocr_output, kind_of
from bros_cli.ingest.limits import MAX_BYTES, check_limit

STDIN = Path("-")


class Listing(NamedTuple):
    files: list[Path]
    skipped: int  # files in folders that are no documents


def list_files(inputs: Iterable[Path]) -> Listing:
    """A folder gives its PDFs and images; if it has none, its documents and OCR output."""
    files, skipped = [], 0
    for path in inputs:
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            files.append(path)
            continue
        found = list(_walk(path, ()))
        chosen = list(filter(_is_scan, found))
        chosen = chosen or [file for file in found if is_ocr_output(peek(file) or b"")]
        files += chosen
        skipped += len(found) - len(chosen)
    return Listing(files, skipped)


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[Path]:
    real = os.path.realpath(folder)
    if real in above:  # a link back up
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder  # to be reported when it is read
        return
    for entry in entries:
        if os.path.isdir(entry):  # noqa: PTH112
            yield from _walk(folder / entry.name, (*above, real))
        else:
            yield folder / entry.name


def _is_scan(path: Path) -> bool:
    if path.name.startswith("._") and (peek(path) or b"").startswith(b"\0\5\26\7"):
        return False  # macOS leaves one of these beside each file that it copies
    if path.suffix.lower() in SCAN_SUFFIXES:
        return True
    head = peek(path)
    # What cannot be opened might be one, and must not go missing unnoticed.
    return kind_of(head) in ("pdf", "image") if head is not None else os.path.exists(path)  # noqa: PTH110


def peek(path: Path) -> bytes | None:
    """A file's first bytes, or None if it cannot be read. A pipe is left untouched."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            return b""
        with path.open("rb") as file:
            return file.read(HEAD)
    except OSError:
        return None


def source_name(path: Path) -> str:
    """The path as valid text, whatever bytes its name holds."""
    return os.fsencode(path).decode(errors="backslashreplace")


def read_bytes(source: Path | bytes) -> bytes:
    if isinstance(source, Path):
        try:
            check_limit(source.stat().st_size, MAX_BYTES, "bytes")
            return source.read_bytes()
        except OSError as error:
            raise InputError(reason(error)) from None
    check_limit(len(source), MAX_BYTES, "bytes")
    return source


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
