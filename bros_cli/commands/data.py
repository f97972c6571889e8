"""DATA arguments, for the commands that go through them once."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from bros_cli.commands.output import progress, say

if TYPE_CHECKING:
    from bros_cli.document import Document


def each_document(data: list[Path], label: str, quiet: bool) -> Iterator[tuple[Document, Path]]:
    """With the path that held it, and a progress bar. Warnings go to standard error."""
    from bros_cli.datasets.reading import read_data

    with progress(label, None, quiet) as advance:
        for path in data:
            for document in read_data(path):
                for notice in document.warnings:
                    say(f"warning: {document.source}: {notice.message}", quiet)
                yield document, path
                advance()
