"""`bros extract`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from bros_cli.commands import options
from bros_cli.commands.inputs import InputFiles, before_workers
from bros_cli.commands.output import is_terminal, progress, say
from bros_cli.errors import UsageError
from bros_cli.ingest.options import ReadOptions

Format = Annotated[
    Literal["jsonl", "csv", "items-csv", "document", "table"] | None,
    typer.Option(
        "--format", help="By default a table on a terminal, CSV for -o *.csv, else jsonl."
    ),
]
DateOrder = Annotated[
    Literal["dmy", "mdy", "ymd"] | None,
    typer.Option(case_sensitive=False, help="For dates like 03/04/2026 that nothing else settles."),
]
Currency = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="For a symbol like $ that nothing else settles."),
]
Require = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help="Exit with 4 if a result lacks this field. Repeatable."),
]
MinConfidence = Annotated[
    float,
    typer.Option(
        min=0, max=1, metavar="P", help="The same below this; without --require, for any field."
    ),
]
NoChecks = Annotated[
    bool,
    typer.Option("--no-checks", help="Take the model's first choices, unchecked by arithmetic."),
]


def extract(
    inputs: options.Inputs,
    output: options.Output = None,
    model: options.Model = None,
    format: Format = None,
    date_order: DateOrder = None,
    currency: Currency = None,
    require: Require = None,
    min_confidence: MinConfidence = 0.0,
    no_checks: NoChecks = False,
    engine: options.OcrEngine = "auto",
    lang: options.Lang = None,
    pages: options.Pages = None,
    password: options.Password = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    skip_done: options.SkipDone = False,
    cluster: options.Cluster = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    quiet: options.Quiet = False,
) -> None:
    """Extract fields, line items and key-value pairs."""
    before_workers()
    from bros_cli.api import BatchOptions, extract_batch
    from bros_cli.codec.config import BUNDLED, read_config
    from bros_cli.commands.records import check_output, open_records
    from bros_cli.commands.result_formats import writer_for
    from bros_cli.commands.skip_done import take_up
    from bros_cli.extraction.results import ResultOptions

    name = format or _default_format(output)
    if skip_done and name == "table":
        raise UsageError("--skip-done needs -o FILE, in any format but table")
    required = tuple(part.strip() for names in require or () for part in names.split(","))
    wanted = ResultOptions(date_order, _code(currency), required, min_confidence, not no_checks)
    found = InputFiles(inputs, quiet)
    check_output(output, found.files, skip_done)
    writer = writer_for(name, read_config(model or BUNDLED).schema)
    earlier = take_up(output, writer.layout, found.files) if skip_done else None
    batch = BatchOptions(jobs, timeout, cluster, earlier.done.copy() if earlier else None)
    reading = ReadOptions(engine, lang, pages, password)
    extractions = extract_batch(
        found.files, model, wanted, reading, batch, device, keep_documents=name == "document"
    )
    with (
        open_records(output, writer.layout.header, append=skip_done) as write,
        closing(extractions),
        progress("Extracting", found.expected(batch), quiet) as advance,
    ):
        for extraction in extractions:
            result = extraction.result
            if result.error:
                found.fail(result.error)
            found.in_review += result.status == "review"
            if name != "table" and (result.status == "review" or name in ("items-csv", "document")):
                for notice in result.warnings:
                    say(f"warning: {result.source}: {notice.message}", quiet)
            write(writer.render(extraction))
            advance()
    if earlier and batch.done is not None:
        # A gate that a skipped result did not meet is still not met.
        found.in_review += sum(earlier.in_review[key] for key in earlier.done - batch.done)
    found.finish()


def _default_format(output: Path | None) -> str:
    if is_terminal(output):
        return "table"
    return "csv" if output and output.suffix.lower() == ".csv" else "jsonl"


def _code(currency: str | None) -> str | None:
    from bros_cli.values.currencies import is_currency_code

    if currency is not None and not is_currency_code(currency.upper()):
        raise UsageError(f"--currency {currency}: give an ISO 4217 code, such as USD")
    return currency and currency.upper()
