"""`bros label`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option

from bros_cli.commands import options
from bros_cli.commands.inputs import InputFiles, before_workers
from bros_cli.commands.output import open_output
from bros_cli.ingest.options import ReadOptions


def label(
    inputs: options.Inputs,
    values: Annotated[
        Path,
        Option(metavar="FILE", help="CSV, XLSX or JSON lines: a `file` column and one per field."),
    ],
    output: options.Output = None,
    engine: options.OcrEngine = "auto",
    lang: options.Lang = None,
    pages: options.Pages = None,
    password: options.Password = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    cluster: options.Cluster = None,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Label documents from a table of their known values, for finetune."""
    before_workers()
    from bros_cli.api import BatchOptions
    from bros_cli.commands.label_report import Report
    from bros_cli.commands.records import check_output
    from bros_cli.datasets.labelling.placing import label_documents
    from bros_cli.datasets.labelling.table import read_table
    from bros_cli.document.serial import dumps

    table = read_table(values)
    found = InputFiles(inputs, quiet)
    check_output(output, [*found.files, values], skip_done=False)
    report = Report(table, quiet)
    reading = ReadOptions(engine, lang, pages, password)
    batch = BatchOptions(jobs, timeout, cluster)
    with open_output(output) as file, closing(found.documents(reading, batch)) as documents:
        for labelled in label_documents(report.with_records(documents), table):
            report.add(labelled)
            file.write(dumps(labelled.document))
        report.finish()
    found.finish()
