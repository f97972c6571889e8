"""INPUT arguments, for every command that takes them."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from bros_cli.commands.output import progress, say
from bros_cli.errors import GateError, InputError
from bros_cli.ingest.options import ReadOptions

if TYPE_CHECKING:
    from bros_cli.document import Document
    from bros_cli.extraction.batch.running import BatchOptions


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def before_workers() -> None:
    """Call before NumPy is imported: its idle threads slow the start and rule out forking."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class InputFiles:
    """The files that INPUTs stand for, and how they fared. Call `finish` after the output."""

    def __init__(self, inputs: Sequence[Path], quiet: bool = False) -> None:
        from bros_cli.ingest.files import list_files

        self.files, skipped = list_files(inputs)
        self.quiet = quiet
        self.failed = self.in_review = 0
        if skipped:
            say(f"skipped {counted(skipped, 'file')}: no PDF or image, and not named", quiet)
        if not self.files:
            say("warning: found nothing to read", quiet)

    def documents(
        self, reading: ReadOptions = ReadOptions(), batch: BatchOptions | None = None
    ) -> Generator[Document]:
        """In order, with a progress bar. Failures and warnings go to standard error."""
        from bros_cli import api

        batch = batch or api.BatchOptions()
        with (
            closing(api.read_batch(self.files, reading, batch)) as outputs,
            progress("Reading", self.expected(batch), self.quiet) as advance,
        ):
            for output in outputs:
                if isinstance(output, api.Failure):
                    self.fail(output.message)
                else:
                    for notice in output.warnings:
                        say(f"warning: {output.source}: {notice.message}", self.quiet)
                    yield output
                advance()

    def expected(self, batch: BatchOptions) -> int | None:
        """How many documents will come, if that is known beforehand."""
        from bros_cli.extraction.batch.tasks import may_hold_many, source_key

        if any(map(may_hold_many, self.files)):
            return None
        return sum(not (batch.done and batch.done[source_key(str(file))]) for file in self.files)

    def fail(self, message: str) -> None:
        self.failed += 1
        say(f"error: {message}")

    def finish(self) -> None:
        """Exits with the code that applies. Each cause has had its line already."""
        if self.failed or self.in_review:
            raise typer.Exit((InputError if self.failed else GateError).exit_code)
