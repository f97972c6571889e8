"""`bros convert`."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from bros_cli.commands import options
from bros_cli.commands.data import each_document
from bros_cli.commands.inputs import counted
from bros_cli.commands.output import is_stdout, open_output, say
from bros_cli.errors import UsageError

if TYPE_CHECKING:
    from bros_cli.datasets.writing import Pictured
    from bros_cli.document import Document


def convert(
    data: options.Data,
    to: Annotated[
        Literal["documents", "label-studio", "funsd"], Option("--to", help="The format to write.")
    ] = "documents",
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PATH", help="A file for documents, else a new folder."),
    ] = None,
    password: options.Password = None,
    quiet: options.Quiet = False,
) -> None:
    """Convert data sets and Label Studio's files to and from documents."""
    from bros_cli.commands.records import check_output
    from bros_cli.datasets import writing
    from bros_cli.document.serial import dumps

    if to == "documents":
        check_output(output, data, skip_done=False)
        with open_output(output) as file:
            file.writelines(dumps(document) for document, _ in _read(data, quiet))
        return
    if output is None or is_stdout(output):
        raise UsageError(f"--to {to} writes a folder; name it with -o")
    write = writing.write_funsd if to == "funsd" else writing.write_label_studio
    with _new_folder(output) as folder:
        write(_with_pictures(_read(data, quiet), password, quiet), folder)


def _read(data: list[Path], quiet: bool) -> Iterator[tuple[Document, Path]]:
    count = 0
    for found in each_document(data, "Converting", quiet):
        count += 1
        yield found
    say(f"converted {counted(count, 'document')}", quiet)


def _with_pictures(
    documents: Iterator[tuple[Document, Path]], password: str | None, quiet: bool
) -> Iterator[Pictured]:
    from bros_cli.display.backgrounds import original_of, page_images, typeset_images
    from bros_cli.ingest.files import read_bytes

    typeset = 0
    for document, path in documents:
        if original := original_of(document, path):
            yield document, page_images(read_bytes(original), document.pages, password)
        else:
            typeset += 1
            yield document, typeset_images(document, document.pages)
    if typeset:
        which = counted(typeset, "document")
        say(f"warning: the pages of {which} are drawn from their words: no `source` file", quiet)


@contextmanager
def _new_folder(path: Path) -> Iterator[Path]:
    """A folder that appears at `path` only once it is complete."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise UsageError(f"-o {path} exists; name a new folder")
    target = path.resolve()
    draft = target.with_name(f".bros-{os.getpid()}-{target.name}")
    draft.mkdir(parents=True)
    try:
        yield draft
        draft.replace(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
