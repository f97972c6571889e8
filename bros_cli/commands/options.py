"""Arguments and flags that mean the same in every command. Comments give the usual default."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bros_cli.ingest import limits
from bros_cli.ingest.options import Engine, page_ranges

DEFAULT_TIMEOUT = limits.DEFAULT_TIMEOUT


def _checked_pages(pages: str | None) -> str | None:
    if pages is not None:
        page_ranges(pages)
    return pages


# An unreadable file is reported by the command, so that the other inputs are still processed.
Inputs = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT...", readable=False, help="Files, folders, or - for standard input."
    ),
]
Data = Annotated[
    list[Path], typer.Argument(metavar="DATA...", help="Files of documents, or data set folders.")
]
Output = Annotated[  # None
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", readable=False, help="Write here, not to standard output."
    ),
]
Jobs = Annotated[  # None
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="Cores to use; all by default."),
]
Device = Annotated[  # "auto"
    Literal["auto", "cpu", "cuda"], typer.Option("--device", help="Where the model runs.")
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Seed of every random choice.")]  # 0
Quiet = Annotated[  # False
    bool, typer.Option("--quiet", "-q", help="No progress and no messages but errors.")
]
Model = Annotated[  # None
    Path | None,
    typer.Option(
        "--model", metavar="DIR", help="A model folder; the bundled invoice model by default."
    ),
]

OcrEngine = Annotated[  # "auto"
    Engine,
    typer.Option(
        "--engine", help="auto takes a PDF's own text where it can; a named engine OCRs every page."
    ),
]
Lang = Annotated[  # None
    str | None,
    typer.Option("--lang", metavar="CODES", help="Languages of the scans, such as deu or rus+eng."),
]
Pages = Annotated[  # None
    str | None,
    typer.Option(
        "--pages", metavar="RANGES", callback=_checked_pages, help="Pages to read, such as 1,3-5."
    ),
]
Password = Annotated[  # None
    str | None,
    typer.Option("--password", metavar="TEXT", envvar="BROS_PASSWORD", help="For encrypted PDFs."),
]
Timeout = Annotated[  # DEFAULT_TIMEOUT
    float,
    typer.Option("--timeout", min=0, metavar="SECONDS", help="Limit for each file; 0 for none."),
]
SkipDone = Annotated[  # False
    bool, typer.Option("--skip-done", help="Skip what the -o file already holds, and add the rest.")
]
Cluster = Annotated[  # None
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Send the work to this Dask scheduler."),
]
