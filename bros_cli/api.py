"""The Python API. The commands are thin wrappers around it.

>>> import bros_cli
>>> bros_cli.extract("invoice.pdf").fields["total"].value
'3013.50'
"""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from bros_cli.document import Document
from bros_cli.errors import InputError, UsageError
from bros_cli.extraction.batch.jobs import Extraction, ExtractJob, ReadJob
from bros_cli.extraction.batch.running import BatchOptions, plan_for, run_batch
from bros_cli.extraction.batch.work import Failure
from bros_cli.ingest.engines import choose_engine
from bros_cli.ingest.files import list_files
from bros_cli.ingest.options import ReadOptions

if TYPE_CHECKING:
    from bros_cli.codec.schema import Schema
    from bros_cli.extraction.extractor import Extractor
    from bros_cli.extraction.results import Result, ResultOptions

__all__ = [
    "BatchOptions",
    "Document",
    "Extraction",
    "Failure",
    "ReadOptions",
    "extract",
    "extract_batch",
    "load_model",
    "read",
    "read_batch",
]

AnyPath = str | PathLike[str]
# Each worker on a GPU holds its own CUDA context and weights, and a few keep it busy.
_GPU_WORKERS = 4


def read(source: AnyPath | bytes, reading: ReadOptions = ReadOptions()) -> Document:
    """A PDF, an image, OCR output or a saved document. Raises `InputError` if it is unreadable."""
    from bros_cli.ingest.reader import read_documents

    documents = list(read_documents(_origin(source), reading))
    if len(documents) != 1:
        raise InputError(f"the file holds {len(documents)} documents; use read_batch")
    return documents[0]


def load_model(
    folder: AnyPath | None = None, device: str = "auto", threads: int | None = None
) -> Extractor:
    """The model in `folder`, or the bundled invoice model."""
    from bros_cli.extraction import extractor

    return extractor.load_model(None if folder is None else Path(folder), device, threads)


_bundled_model = cache(load_model)


def extract(
    source: AnyPath | bytes | Document,
    model: Extractor | None = None,
    options: ResultOptions | None = None,
    reading: ReadOptions = ReadOptions(),
) -> Result:
    """One document's fields, items and pairs, in this process."""
    from bros_cli.extraction.pipeline import extract_document

    model = model or _bundled_model()
    options = _checked(options, model.schema)
    if isinstance(source, Document):
        return extract_document(source, model, options, None, reading)[0]
    return extract_document(read(source, reading), model, options, _origin(source), reading)[0]


def read_batch(
    inputs: Iterable[AnyPath],
    reading: ReadOptions = ReadOptions(),
    batch: BatchOptions = BatchOptions(),
) -> Generator[Document | Failure]:
    """Every document in some files and folders, in order, read by worker processes."""
    choose_engine(reading)
    files = list_files(map(Path, inputs)).files
    plan = plan_for(files, batch)
    return run_batch(
        ReadJob(reading._replace(threads=plan.ocr_threads)), files, batch, plan.workers
    )


def extract_batch(
    inputs: Iterable[AnyPath],
    model: AnyPath | None = None,
    options: ResultOptions | None = None,
    reading: ReadOptions = ReadOptions(),
    batch: BatchOptions = BatchOptions(),
    device: str = "auto",
    keep_documents: bool = False,
) -> Generator[Extraction]:
    """The same for results. An input that fails gives one with the status `error`."""
    from bros_cli.codec.config import BUNDLED, read_config
    from bros_cli.extraction.cuda import has_cuda_driver
    from bros_cli.extraction.results import Result

    folder = BUNDLED if model is None else Path(model)
    config = read_config(folder)
    options = _checked(options, config.schema)
    choose_engine(reading)
    files = list_files(map(Path, inputs)).files
    plan = plan_for(files, batch, _GPU_WORKERS if device != "cpu" and has_cuda_driver() else None)
    reading = reading._replace(threads=plan.ocr_threads)
    job = ExtractJob(reading, options, folder, device, plan.model_threads, keep_documents)
    with closing(run_batch(job, files, batch, plan.workers)) as outputs:
        for output in outputs:
            if isinstance(output, Failure):
                output = Extraction(Result.failed(output.source, output.message, config.name))
            yield output


def _origin(source: AnyPath | bytes) -> Path | bytes:
    return source if isinstance(source, bytes) else Path(source)


def _checked(options: ResultOptions | None, schema: Schema) -> ResultOptions:
    from bros_cli.extraction.results import ResultOptions, field_names
    from bros_cli.extraction.results.gates import ITEMS

    options = options or ResultOptions()
    known = field_names(schema) + [ITEMS] * any(label.role == "cell" for label in schema.labels)
    for name in options.require:
        if name not in known:
            raise UsageError(f"--require {name}: the model's fields are {', '.join(known)}")
    return options
