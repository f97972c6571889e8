"""Documents by seed and index, one at a time or on many cores."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

from bros_cli.datasets.synth.bill import TYPES
from bros_cli.datasets.synth.dice import Dice
from bros_cli.datasets.synth.invoice import invoice
from bros_cli.datasets.synth.noise import add_scan_noise
from bros_cli.datasets.synth.others import other
from bros_cli.datasets.synth.pdf import draw_pdf
from bros_cli.datasets.synth.pen import Pen
from bros_cli.datasets.synth.till import till_receipt
from bros_cli.document import Category, Document
from bros_cli.document.serial import dumps

LANGUAGES = {"en": 54, "de": 14, "fr": 11, "es": 7, "it": 7, "nl": 7}
_KINDS = {"invoice": 77, "credit_note": 5, "till": 4, "receipt": 4, "offer": 2, "other": 8}
_TYPE_OF_KIND = {"till": "receipt", "offer": "other"}
_CHUNK = 50


def synthesize(seed: int, index: int, languages: Sequence[str] = tuple(LANGUAGES)) -> Document:
    """A labelled document that depends on nothing but the arguments."""
    dice = Dice(f"{seed}/{index}")
    pen = Pen(
        dice, dice.weighted({code: share for code, share in LANGUAGES.items() if code in languages})
    )
    kind = dice.weighted(_KINDS)
    if kind == "till":
        document = till_receipt(pen).document()
        if dice.chance(0.55):
            document.words = [word._replace(text=word.text.upper()) for word in document.words]
    else:
        document = (other(pen) if kind == "other" else invoice(pen, kind)).document()
    if dice.chance({"till": 0.55, "other": 0.3}.get(kind, 0.18)):
        document = add_scan_noise(document, dice)
    document.source = f"synth-{seed}-{index:06}.pdf"
    document.categories = [Category("document_type", _TYPE_OF_KIND.get(kind, kind))]
    document.types = dict(TYPES)
    return document


def synthesize_lines(
    count: int, seed: int, languages: Sequence[str], jobs: int, pdf_folder: Path | None = None
) -> Generator[list[bytes]]:
    """Batches of JSON lines, in order. Each document is also drawn into `pdf_folder`."""
    chunks = (range(start, min(start + _CHUNK, count)) for start in range(0, count, _CHUNK))
    jobs = min(jobs, count // _CHUNK)
    if jobs < 2:
        yield from (_lines(chunk, seed, languages, pdf_folder) for chunk in chunks)
        return
    # Ctrl-C is the parent's to handle; the workers finish their chunk.
    context, ignore_interrupt = (
        multiprocessing.get_context("spawn"),
        (signal.SIGINT, signal.SIG_IGN),
    )
    with ProcessPoolExecutor(jobs, context, signal.signal, ignore_interrupt) as pool:
        waiting: deque[Future[list[bytes]]] = deque()
        for chunk in chunks:
            waiting.append(pool.submit(_lines, chunk, seed, languages, pdf_folder))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _lines(
    indices: range, seed: int, languages: Sequence[str], pdf_folder: Path | None
) -> list[bytes]:
    documents = [synthesize(seed, index, languages) for index in indices]
    if pdf_folder:
        for document in documents:
            (pdf_folder / document.source).write_bytes(draw_pdf(document))
    return list(map(dumps, documents))
