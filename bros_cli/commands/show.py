"""`bros show`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bros_cli.commands import options as flags
from bros_cli.commands.output import open_output, protect_inputs, say
from bros_cli.errors import InputError, UsageError


def show(
    source: Annotated[
        Path,
        Argument(metavar="INPUT", help="A PDF, an image, a document, or - for standard input."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="A .png or .html file.")],
    model: flags.Model = None,
    masks: Annotated[bool, Option("--masks", help="Draw what pretraining would hide.")] = False,
    number: Annotated[
        int | None,
        Option("--document", min=1, metavar="N", help="Which one of a file of documents."),
    ] = None,
    engine: flags.OcrEngine = "auto",
    lang: flags.Lang = None,
    pages: flags.Pages = None,
    password: flags.Password = None,
    device: flags.Device = "auto",
    seed: flags.Seed = 0,
    quiet: flags.Quiet = False,
) -> None:
    """Draw a document's pages with what was found on them."""
    if output.suffix.lower() not in (".png", ".html"):
        raise UsageError(f"-o {output}: name a .png or .html file")
    if masks and model:
        raise UsageError("--masks needs no --model; leave one of them out")
    from bros_cli.display import views
    from bros_cli.extraction.extractor import load_model
    from bros_cli.ingest.files import STDIN, read_bytes, source_name
    from bros_cli.ingest.options import ReadOptions

    reading, name = ReadOptions(engine, lang, pages, password), source_name(source)
    with open_output(output, [source]) as file:
        try:
            data = read_bytes(sys.stdin.buffer.read() if source == STDIN else source)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        subject = views.read_subject(data, source, name, number or 1, reading)
        document = subject.document
        protect_inputs(output, [subject.original or source])
        if masks:
            view = views.view_of_masks(document, seed)
        elif document.entities and not model:
            view = views.view_of_labels(document)
        else:
            view = views.view_of_model(subject, load_model(model, device), reading)
        file.write(views.draw(subject, view, password, html=output.suffix.lower() == ".html"))
    if subject.original:
        say(f"the pages are those of {source_name(subject.original)}", quiet)
    if subject.has_next and not number:
        say(f"drew the first document of {name}; choose another with --document N", quiet)
