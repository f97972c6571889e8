"""Output that grows by whole records, so that `--skip-done` can take up an interrupted run."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

import orjson

from bros_cli.commands.output import is_stdout, is_terminal, open_output, protect_inputs
from bros_cli.errors import UsageError
from bros_cli.extraction.batch.tasks import source_key
from bros_cli.ingest.files import peek, source_name
from bros_cli.ingest.kinds import kind_of


class Layout(NamedTuple):
    """How a file's lines look: JSON with a `format`, or CSV under a `header`."""

    format: str = ""
    header: bytes = b""


class Earlier(NamedTuple):
    """What an output file holds, by the real path of each source."""

    done: Counter[str]
    in_review: Counter[str]


def check_output(path: Path | None, files: list[Path], skip_done: bool) -> None:
    if path is None or is_stdout(path):
        if skip_done:
            raise UsageError("--skip-done needs -o FILE")
        return
    protect_inputs(path, files)
    if kind_of(peek(path) or b"") in ("pdf", "image"):  # as after `-o *.pdf`
        raise UsageError(f"-o {path} would overwrite a PDF or an image; name another file")


def take_up(path: Path | None, layout: Layout, files: list[Path]) -> Earlier:
    """Also removes a torn last line, and the errors of files that are about to be tried again."""
    earlier = Earlier(Counter(), Counter())
    if path is None or not path.is_file():
        return earlier
    retried = {source_key(source_name(file)) for file in files}
    opening = layout.header or orjson.dumps({"format": layout.format})[:-1]
    dropped = set()
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            is_whole = line.endswith(b"\n")
            entry = _entry(line, layout, number) if is_whole or not layout.header else None
            if entry is None:
                is_row = bool(layout.header) and number > 1
                if is_whole or not (is_row or opening.startswith(line[: len(opening)])):
                    raise UsageError(f"--skip-done: line {number} of {path} is other output")
                dropped.add(number)
            elif entry[0]:
                key, status = source_key(entry[0]), entry[1]
                if status == "error":
                    dropped.update([number] * (key in retried))
                else:
                    earlier.done[key] += 1
                    earlier.in_review[key] += status == "review"
    if dropped or (path.stat().st_size and not is_whole):
        with path.open("rb") as lines, open_output(path) as kept:
            for number, line in enumerate(lines, 1):
                if number not in dropped:
                    kept.write(line.removesuffix(b"\n") + b"\n")
    return earlier


def _entry(line: bytes, layout: Layout, number: int) -> tuple[str, str] | None:
    """The line's source and status, both empty if it is no record, or None if it is foreign."""
    with suppress(ValueError, KeyError, TypeError):
        text = line.decode("utf-8-sig").strip()
        if not text:
            return "", ""
        if not layout.header:
            record = orjson.loads(text)
            if record["format"] == layout.format:
                return str(record["source"]), record.get("status", "ok")
        elif number > 1:
            source, status, *_ = next(csv.reader([text]))
            return re.sub(r"^'(?=\s*[-=+@])", "", source), status
        elif text == layout.header.decode().strip():
            return "", ""
    return None


@contextmanager
def open_records(
    path: Path | None, header: bytes = b"", append: bool = False
) -> Iterator[Callable[[bytes], None]]:
    """Yields `write`. The file is untouched until then, so a false start loses nothing."""
    with ExitStack() as stack:
        sink: Callable[[bytes], None] | None = None

        def write(record: bytes) -> None:
            nonlocal sink
            if sink is None:
                if path is None or is_stdout(path):
                    sink, is_new = _to_terminal if is_terminal(path) else _to_stdout, True
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    file = stack.enter_context(FileIO(path, "a" if append else "w"))
                    sink, is_new = _to_file(file), not (file.seekable() and file.tell())
                record = header * is_new + record
            sink(record)

        yield write
        write(b"")


def _to_stdout(record: bytes) -> None:
    sys.stdout.buffer.write(record)
    sys.stdout.buffer.flush()


def _to_terminal(record: bytes) -> None:
    """As text, which a progress bar makes way for. JSON leaves some control characters bare."""
    text = re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", record.decode())
    print(text, end="", flush=True)


def _to_file(file: FileIO) -> Callable[[bytes], None]:
    def write(record: bytes) -> None:
        written = 0
        try:
            while written < len(record):
                written += file.write(record[written:])
        except OSError as error:  # a full disk takes part of a record
            with suppress(OSError):
                file.truncate(file.tell() - written)
            error.filename = file.name
            raise

    return write
