"""`bros evaluate`."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from typer import Option

from bros_cli.commands import options
from bros_cli.commands.data import each_document
from bros_cli.commands.extract import DateOrder
from bros_cli.commands.inputs import InputFiles, before_workers
from bros_cli.commands.output import is_terminal, open_output, progress, say
from bros_cli.errors import UsageError
from bros_cli.ingest.options import ReadOptions
from bros_cli.training.settings import Order

if TYPE_CHECKING:
    from bros_cli.extraction.results import Result, ResultOptions

_ORDERS: tuple[Order, ...] = get_args(Order)


def evaluate(
    data: options.Data,
    model: options.Model = None,
    order: Annotated[
        list[str] | None,
        Option(metavar="|".join(_ORDERS), help="Word order to test. Repeatable; all by default."),
    ] = None,
    values: Annotated[
        Path | None,
        Option(metavar="FILE", help="Score values against this table; DATA may then be any INPUT."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="One JSON line, even on a terminal.")] = False,
    fail_under: Annotated[
        list[str] | None,
        Option(
            metavar="SCORE=N", help="Exit with 4 below this, as in entities.f1=0.9. Repeatable."
        ),
    ] = None,
    date_order: DateOrder = None,
    engine: options.OcrEngine = "auto",
    lang: options.Lang = None,
    password: options.Password = None,
    output: options.Output = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    seed: options.Seed = 0,
    quiet: options.Quiet = False,
) -> None:
    """Score a model's entities and links, or the values that it extracts."""
    before_workers()
    import orjson

    from bros_cli.api import load_model
    from bros_cli.codec.config import BUNDLED, read_config
    from bros_cli.datasets.labelling.table import read_table
    from bros_cli.extraction.results import ResultOptions
    from bros_cli.training import evaluation, gates

    if unknown := set(order or ()) - set(_ORDERS):
        raise UsageError(f"--order {unknown.pop()}: choose from {', '.join(_ORDERS)}")
    orders = [name for name in _ORDERS if name in (order or (() if values else _ORDERS))]
    wanted = [gates.parse_gate(text, bool(orders), bool(values)) for text in fail_under or ()]
    config = read_config(model or BUNDLED)
    report: dict[str, Any] = {}
    files = None
    with open_output(output, [*data, *filter(None, [values])]) as stream:
        if orders:
            extractor = load_model(model, device, jobs)
            documents = (document for document, _ in each_document(data, "Scoring", quiet))
            report["orders"] = evaluation.evaluate(extractor, documents, orders, seed)
            report["sorts_words"] = config.sort_words
        if values:
            from bros_cli.datasets.reading import is_data_set

            table = read_table(values)
            sets = [path for path in data if is_data_set(path)]
            files = InputFiles([path for path in data if path not in sets], quiet or bool(sets))
            reading = ReadOptions(engine, lang, None, password)
            results = _results(sets, files, model, ResultOptions(date_order), reading, device, jobs)
            with closing(results):
                report |= evaluation.evaluate_values(results, config.schema, table)
        for warning in report.pop("warnings", ()):
            say(f"warning: {warning}", quiet)
        if is_terminal(output) and not as_json:
            from bros_cli.commands.score_tables import print_report

            print_report(report)
        else:
            stream.write(orjson.dumps(report, option=orjson.OPT_APPEND_NEWLINE))
    if files:
        files.finish()
    gates.check_gates(wanted, report)


def _results(
    data_sets: list[Path],
    files: InputFiles,
    model: Path | None,
    wanted: ResultOptions,
    reading: ReadOptions,
    device: str,
    jobs: int | None,
) -> Generator[Result]:
    from bros_cli import api

    batch = api.BatchOptions(jobs)
    with (
        closing(api.extract_batch(files.files, model, wanted, reading, batch, device)) as outputs,
        progress("Extracting", files.expected(batch), files.quiet) as advance,
    ):
        for output in outputs:
            if output.result.error:
                files.fail(output.result.error)
            yield output.result
            advance()
    if data_sets:
        extractor = api.load_model(model, device, jobs)
        for document, _ in each_document(data_sets, "Extracting", files.quiet):
            yield api.extract(document, extractor, wanted)
