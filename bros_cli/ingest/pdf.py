"""PDFs, page by page: the text layer where it serves, OCR where it does not."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from bros_cli.errors import InputError
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.pdf_codes import UNKNOWN
from bros_cli.ingest.pdf_glyphs import Glyphs, read_glyphs
from bros_cli.ingest.pdf_pictures import hides_words
from bros_cli.ingest.pdf_words import join_glyphs
from bros_cli.ingest.sheet import Sheet

_WITH_TEXT = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
# Bullets and icons have no known letter either, so a few such glyphs are normal.
_UNREADABLE_SHARE, _UNREADABLE_RUN = 0.2, 5


def open_pdf(data: bytes, password: str | None) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise InputError("the PDF is locked by a certificate or a rights server") from None
        if error.err_code != raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF is damaged, cut off or has no pages") from None
        if password is None:
            raise InputError("the PDF is encrypted; give its password with --password") from None
        try:  # one --password serves a whole batch, where some files need none
            pdf = open_pdf(data, None)
        except InputError:
            raise InputError("the PDF is encrypted, and --password does not open it") from None
        return pdf
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
        pdf.close()
        raise InputError("the PDF is a dynamic XFA form; print it to a plain PDF first")
    if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        pdf.init_forms()  # draws the fields that were saved without an appearance
    return pdf


def read_pdf(data: bytes, options: ReadOptions) -> Iterator[tuple[int, Sheet]]:
    with closing(open_pdf(data, options.password)) as pdf:
        for number in options.chosen_pages(range(1, len(pdf) + 1)):
            try:
                with closing(load_page(pdf, number)) as page:
                    sheet = _read_page(page, number, data, options)
            except pdfium.PdfiumError:
                raise InputError(f"page {number} of the PDF is damaged") from None
            yield number, sheet


def load_page(pdf: pdfium.PdfDocument, number: int) -> pdfium.PdfPage:
    """The page with its form fields and typed notes made part of its content."""
    page = pdf[number - 1]
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    if kinds.isdisjoint(_WITH_TEXT):
        return page
    # Flattening does not see a box that the page inherits, and would assume US Letter.
    page.set_mediabox(*page.get_bbox())
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return pdf[number - 1]


def _read_page(page: pdfium.PdfPage, number: int, data: bytes, options: ReadOptions) -> Sheet:
    width, height = page.get_size()
    text = Sheet(width, height, "text")
    if options.engine == "auto":
        glyphs = read_glyphs(page)
        unknown = glyphs.codes == UNKNOWN
        text = join_glyphs(glyphs, width, height)
        if unknown.sum() > _UNREADABLE_SHARE * len(unknown) or _has_unknown_word(glyphs):
            text = text.where(np.array([chr(UNKNOWN) not in word for word in text.texts], bool))
        elif not hides_words(page, text):
            return text

    from bros_cli.ingest.pdf_ocr import ocr_page

    scan = ocr_page(page, number, data, options)
    return text.completed_by(scan) if text.texts else scan


def _has_unknown_word(glyphs: Glyphs) -> bool:
    """Whether several unknown glyphs stand in a row, as an amount in an odd font does."""
    unknown = glyphs.codes == UNKNOWN
    if unknown.sum() < _UNREADABLE_RUN:
        return False
    joined = unknown[1:] & unknown[:-1] & ~glyphs.after_pause[1:]
    return b"\1" * (_UNREADABLE_RUN - 1) in joined.tobytes()
