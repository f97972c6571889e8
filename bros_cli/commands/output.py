"""Data goes to standard output or to a file; messages and progress go to standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bros_cli.errors import UsageError

# Control characters, and the marks that reverse the direction of what follows them.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Text that cannot steer a terminal. Hand it to Rich inside a `Text`, never as markup."""
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def say(message: str, quiet: bool = False) -> None:
    """One line on standard error."""
    if not quiet:
        print(printable(message), file=sys.stderr, flush=True)


def is_stdout(path: Path | None) -> bool:
    return path is None or str(path) == "-"


def is_terminal(path: Path | None) -> bool:
    """Whether output to `path` is read by a person."""
    return is_stdout(path) and sys.stdout.isatty()


def protect_inputs(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses to write over one of `inputs`, or over a file in a folder among them."""
    if path.is_dir():
        raise UsageError(f"-o {path} is a folder; name a file")
    if not path.is_file():
        return
    kept = [part.stat() for part in (path, *path.resolve().parents)]
    for source in inputs:
        with suppress(OSError):
            status = os.fstat(0) if str(source) == "-" else source.stat()
            if any(os.path.samestat(status, part) for part in kept):
                raise UsageError(f"-o {path} would overwrite an input; name another file")


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only once it is complete."""
    if path is None or is_stdout(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    protect_inputs(path, inputs)
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".bros-{os.getpid()}-{target.name[-100:]}")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def progress(label: str, total: int | None, quiet: bool = False) -> Iterator[Callable[..., None]]:
    """A bar, if standard error is a terminal. Yields `advance(steps=1, note="")`."""
    if quiet or total == 1 or not sys.stderr.isatty():
        yield lambda steps=1, note="": None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.fields[note]}", markup=False),
        console=Console(stderr=True, markup=False, highlight=False, emoji=False),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(printable(label), total=total, note="")
        yield lambda steps=1, note="": bar.update(task, advance=steps, note=printable(note))
