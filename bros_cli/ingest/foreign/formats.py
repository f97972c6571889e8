"""Tells the engines' formats apart, and names what is wrong with a file in one of them."""

import re
from collections.abc import Callable
from typing import Any

import orjson

from bros_cli.errors import InputError
from bros_cli.ingest.foreign.alto import read_alto
from bros_cli.ingest.foreign.azure import read_azure
from bros_cli.ingest.foreign.hocr import read_hocr
from bros_cli.ingest.foreign.keys import get
from bros_cli.ingest.foreign.textract import read_textract
from bros_cli.ingest.foreign.tsv import read_tsv
from bros_cli.ingest.foreign.vision import read_vision
from bros_cli.ingest.kinds import HEAD, Kind, unknown_kind
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet

Reader = Callable[[Any], dict[int, Sheet]]


def read_foreign(data: bytes, kind: Kind, options: ReadOptions) -> list[tuple[int, Sheet]]:
    name = kind.upper()
    try:
        name, reader, content = _recognise(data, kind)
        sheets = reader(content)
    except UnicodeDecodeError:
        raise InputError("the text is not UTF-8; save it as UTF-8") from None
    except KeyError as error:
        raise InputError(f"not usable as {name}: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, IndexError, SyntaxError) as error:
        raise InputError(f"not usable as {name}: {error}") from None
    if not sheets or min(sheets) < 1:
        raise InputError(f"not usable as {name}: it has no pages, numbered from 1")
    return [(number, sheets[number]) for number in options.chosen_pages(sorted(sheets))]


def _recognise(data: bytes, kind: Kind) -> tuple[str, Reader, object]:
    if kind == "tsv":
        return "Tesseract TSV", read_tsv, data.decode("utf-8-sig")
    if kind == "xml" and re.search(rb"<(\w+:)?alto\b", data[:HEAD]):
        return "ALTO", read_alto, data
    if kind == "xml" and b"ocr_page" in data:
        return "hOCR", read_hocr, data.decode("utf-8-sig")
    if kind == "json":
        parsed = orjson.loads(data.decode("utf-8-sig"))
        responses = parsed if isinstance(parsed, list) else [parsed]
        first = responses[0]
        page = (first.get("pages") or [{}])[0]
        if any(key in first for key in ("Blocks", "ExpenseDocuments", "JobStatus")):
            return "Textract JSON", read_textract, responses
        marks = ("analyzeResult", "readResults", "createdDateTime")
        if any(get(first, key) for key in marks) or get(page, "pageNumber"):
            return "Azure JSON", read_azure, responses
        marks = ("responses", "fullTextAnnotation", "textAnnotations")
        if any(get(first, key) for key in marks) or "blocks" in page:
            return "Google Vision JSON", read_vision, responses
    raise unknown_kind(data)
