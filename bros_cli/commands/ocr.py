"""`bros ocr`."""

from contextlib import closing

from bros_cli.commands import options
from bros_cli.commands.inputs import InputFiles, before_workers
from bros_cli.ingest.options import ReadOptions


def ocr(
    inputs: options.Inputs,
    output: options.Output = None,
    engine: options.OcrEngine = "auto",
    lang: options.Lang = None,
    pages: options.Pages = None,
    password: options.Password = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    skip_done: options.SkipDone = False,
    cluster: options.Cluster = None,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Read PDFs, images and OCR output into words with boxes."""
    before_workers()
    from bros_cli.api import BatchOptions
    from bros_cli.commands.records import Layout, check_output, open_records
    from bros_cli.commands.skip_done import take_up
    from bros_cli.document.serial import FORMAT, dumps

    found = InputFiles(inputs, quiet)
    check_output(output, found.files, skip_done)
    done = take_up(output, Layout(FORMAT), found.files).done if skip_done else None
    reading = ReadOptions(engine, lang, pages, password)
    with (
        open_records(output, append=skip_done) as write,
        closing(found.documents(reading, BatchOptions(jobs, timeout, cluster, done))) as documents,
    ):
        for document in documents:
            write(dumps(document))
        found.finish()
