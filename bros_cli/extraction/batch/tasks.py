"""Files to tasks. A file of documents gives one task for each, so they spread over the workers."""

import io
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from bros_cli.document.serial import split_records
from bros_cli.extraction.batch.work import Failure, Task
from bros_cli.ingest.files import STDIN, peek, reason, source_name
from bros_cli.ingest.kinds import HEAD, kind_of
from bros_cli.ingest.limits import MAX_BYTES


def source_key(source: str) -> str:
    """The same for every way to spell one path."""
    return os.path.realpath(source) if "\0" not in source else source


def may_hold_many(path: Path) -> bool:
    return _is_our_stream(path) or kind_of(peek(path) or b"") == "documents"


def make_tasks(files: Iterable[Path], done: Counter[str]) -> Iterator[Task | Failure]:
    """Leaves out as many documents of each source as `done` counts, and counts them off."""
    for path in files:
        name = source_name(path)
        try:
            tasks = _from_stream(path, name) if may_hold_many(path) else [Task(name, path)]
            for task in tasks:
                if not (done and _count_off(task, done)):
                    yield task
        except OSError as error:
            yield Failure(name, f"{name}: {reason(error)}")


def _is_our_stream(path: Path) -> bool:
    """Whether only this process can open it, as with the shell's `<(...)`."""
    return path == STDIN or str(path).startswith(("/dev/stdin", "/dev/fd/", "/proc/self/"))


def _open(path: Path) -> BinaryIO:
    if path != STDIN:
        return path.open("rb")
    # Python aborts at exit if a thread is waiting inside its own buffer of standard input.
    unbuffered: Any = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return io.BufferedReader(unbuffered)


def _from_stream(path: Path, name: str) -> Iterator[Task]:
    with _open(path) as stream:
        lines: list[bytes] = []
        while sum(map(len, lines)) < HEAD and (line := stream.readline(MAX_BYTES)):
            lines.append(line)
            if kind_of(b"".join(lines)) == "documents":
                for number, _, record in split_records(chain(lines, stream)):
                    yield Task(name, record, number)
                return
        yield Task(name, b"".join([*lines, stream.read(MAX_BYTES + 1)]))


def _count_off(task: Task, done: Counter[str]) -> bool:
    source = task.name if isinstance(task.source, Path) else None  # a stream has no lasting name
    if task.line and isinstance(task.source, bytes):
        with suppress(ValueError, KeyError, TypeError):  # its worker says what is wrong
            source = orjson.loads(task.source.decode("utf-8-sig"))["source"]
    if not isinstance(source, str) or source == str(STDIN) or not done[key := source_key(source)]:
        return False
    done[key] -= 1
    return True
