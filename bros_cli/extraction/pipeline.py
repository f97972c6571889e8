"""One document through a model to its result."""

from pathlib import Path

from bros_cli.document import Document
from bros_cli.extraction.extractor import Extractor
from bros_cli.extraction.results import Result, ResultOptions
from bros_cli.extraction.results.building import build_result
from bros_cli.ingest.files import peek, read_bytes
from bros_cli.ingest.kinds import kind_of
from bros_cli.ingest.options import ReadOptions

_SELLER = "seller_name"


def extract_document(
    document: Document,
    model: Extractor,
    options: ResultOptions,
    origin: Path | bytes | None,
    reading: ReadOptions,
) -> tuple[Result, Document]:
    """The result and the prediction. `origin` is the file that the document was read from."""
    prediction = model.predict(document)
    result = build_result(prediction, model.schema, model.name, options)
    lacks_seller = _SELLER in model.schema.by_name and _SELLER not in result.fields
    if lacks_seller and origin is not None and _is_pdf(origin):
        from bros_cli.ingest.logos import with_logo_words

        if fuller := with_logo_words(document, read_bytes(origin), reading):
            second = model.predict(fuller)
            better = build_result(second, model.schema, model.name, options)
            if _SELLER in better.fields:
                return better, second.document
    return result, prediction.document


def _is_pdf(origin: Path | bytes) -> bool:
    return kind_of(origin if isinstance(origin, bytes) else peek(origin) or b"") == "pdf"
