"""`bros synth`: labelled synthetic documents."""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bros_cli.commands import options
from bros_cli.commands.output import open_output, progress
from bros_cli.errors import UsageError


def synth(
    count: Annotated[
        int, typer.Option("-n", "--count", min=1, metavar="N", help="How many documents.")
    ],
    output: options.Output = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    lang: Annotated[
        list[str] | None,
        typer.Option(
            "--lang", metavar="CODES", help="Among en, de, fr, es, it and nl; all by default."
        ),
    ] = None,
    pdf: Annotated[
        Path | None,
        typer.Option("--pdf", metavar="DIR", file_okay=False, help="Also draw each document here."),
    ] = None,
    quiet: options.Quiet = False,
) -> None:
    """Make labelled synthetic invoices, receipts and other pages."""
    from bros_cli.datasets.synth.generate import LANGUAGES, synthesize_lines
    from bros_cli.ingest.limits import usable_cores

    languages = [code for codes in lang or LANGUAGES for code in re.split("[,+]", codes.lower())]
    for code in languages:
        if code not in LANGUAGES:
            raise UsageError(f"--lang {code!r} is none of {', '.join(LANGUAGES)}")
    if pdf:
        pdf.mkdir(parents=True, exist_ok=True)
    batches = synthesize_lines(count, seed, languages, jobs or usable_cores(), pdf)
    with (
        open_output(output) as file,
        progress("Documents", count, quiet) as advance,
        closing(batches),
    ):
        for lines in batches:
            file.writelines(lines)
            advance(len(lines))
