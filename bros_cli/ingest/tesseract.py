"""Tesseract, through pytesseract, and Poppler's page images, through pdf2image."""

import os
import shutil
import sys
from functools import cache

import numpy as np
import pdf2image
import pytesseract
from PIL import Image

from bros_cli.errors import InputError, MissingError
from bros_cli.ingest.foreign.tsv import read_tsv
from bros_cli.ingest.sheet import Sheet
from bros_cli.ingest.skew import find_skew, straightened, unstraightened

_SMALL_PAGE, _GOOD_PAGE, _LARGEST_SIDE = 1000, 2200, 32_000  # pixels on the longer side
_CONVINCING, _HOPELESS = 0.6, 0.45  # mean confidences


def install_command(debian: str, homebrew: str) -> str:
    return f"brew install {homebrew}" if sys.platform == "darwin" else f"apt install {debian}"


@cache
def installed_languages() -> list[str]:
    if not shutil.which("tesseract"):
        command = install_command("tesseract-ocr", "tesseract")
        raise MissingError(f"Tesseract is not installed; run: {command}")
    return [code for code in pytesseract.get_languages() if code != "osd"]


def check_poppler() -> None:
    if not (shutil.which("pdftoppm") and shutil.which("pdfinfo")):
        command = install_command("poppler-utils", "poppler")
        raise MissingError(
            f"Tesseract reads PDFs through Poppler, which is missing; run: {command}"
        )


def render_page(data: bytes, number: int, dpi: float, password: str | None) -> Image.Image:
    installed_languages()
    check_poppler()
    try:
        pages = pdf2image.convert_from_bytes(
            data,
            dpi=max(round(dpi), 1),
            first_page=number,
            last_page=number,
            userpw=password or "",
            ownerpw=password or "",
            use_cropbox=True,
            grayscale=True,
        )
    except pdf2image.exceptions.PDFPageCountError:
        if password:  # it may be meant for other files of the batch
            return render_page(data, number, dpi, None)
        pages = []
    if not pages:
        raise InputError(f"Poppler cannot draw page {number}; try --engine rapidocr")
    return pages[0]


def read_image(image: Image.Image, languages: list[str]) -> Sheet:
    for code in languages:
        if code not in installed_languages():
            command = install_command(f"tesseract-ocr-{code.replace('_', '-')}", "tesseract-lang")
            raise MissingError(f"Tesseract has no language {code!r}; run: {command}")
    os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads cost more than they bring

    grey, longer = image.convert("L"), max(image.size)
    if not _SMALL_PAGE <= longer <= _LARGEST_SIDE:
        scale = min(_GOOD_PAGE / longer, 3) if longer < _SMALL_PAGE else _LARGEST_SIDE / longer
        size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        grey = grey.resize(size, Image.Resampling.BICUBIC)
    skew = find_skew(grey)
    sheet = _read_any_way_up(straightened(grey, skew), "+".join(languages))
    return unstraightened(sheet, skew, grey.size).resized(*image.size)


def _read_any_way_up(image: Image.Image, language: str) -> Sheet:
    """Tesseract's own test of orientation takes as long as reading, and fails on sparse pages."""
    tries: dict[int, Sheet] = {}
    for turns in (0, 2, 1, 3):
        if turns == 2 and _is_sideways(tries[0]):
            continue
        tries[turns] = sheet = _read(image.rotate(90 * turns, expand=True), language)
        enough = _HOPELESS if turns == 2 else _CONVINCING
        if max(map(_quality, tries.values() if turns == 2 else [sheet])) > enough:
            break
    best = max(tries, key=lambda turns: _quality(tries[turns]))
    sheet = tries[best].turned(best)
    return sheet._replace(is_doubtful=bool(sheet.texts) and _quality(sheet) < _HOPELESS)


def _read(image: Image.Image, language: str) -> Sheet:
    image.format = "PPM"  # pytesseract would spend time on compressing a PNG
    try:
        table = pytesseract.image_to_data(image, lang=language)
    except pytesseract.TesseractError as error:
        raise InputError(f"Tesseract failed: {error.message}") from None
    return read_tsv(table).get(1, Sheet(*image.size, "tesseract"))


def _is_sideways(sheet: Sheet) -> bool:
    sizes = np.ptp(sheet.quads, axis=1).sum(axis=0)
    return bool(sizes[1] > sizes[0])


def _quality(sheet: Sheet) -> float:
    if not sheet.texts or _is_sideways(sheet):
        return 0.0
    return float(np.average(sheet.confidences, weights=[len(text) for text in sheet.texts]))
