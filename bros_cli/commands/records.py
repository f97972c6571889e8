"""Output that grows by whole records, so that `--skip-done` can take up an interrupted run."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from bros_cli.commands.output import is_stdout, is_terminal, protect_inputs
from bros_cli.errors import UsageError
from bros_cli.ingest.files import peek
from bros_cli.ingest.kinds import kind_of


class Layout(NamedTuple):
    """How a file's lines look: JSON with a `format`, or CSV under a `header`."""

    format: str = ""
    header: bytes = b""


def check_output(path: Path | None, files: list[Path], skip_done: bool) -> None:
    if path is None or is_stdout(path):
        if skip_done:
            raise UsageError("--skip-done needs -o FILE")
        return
    protect_inputs(path, files)
    if kind_of(peek(path) or b"") in ("pdf", "image"):  # as after `-o *.pdf`
        raise UsageError(f"-o {path} would overwrite a PDF or an image; name another file")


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
