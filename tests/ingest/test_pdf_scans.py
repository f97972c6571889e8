import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from bros_cli.ingest import pdf_ocr
from bros_cli.ingest.limits import PIXEL_BUDGET
from bros_cli.ingest.logos import with_logo_words
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet
from tests.scans import (
    LINES,
    SIZE,
    WORDS,
    both_engines,
    draw_lines,
    draw_scan,
    pdf,
    quad_of,
    raw_pdf,
    read,
    rendered,
    stream,
    texts,
)


@pytest.fixture
def ocr_calls(monkeypatch):
    sizes = []

    def recognise(image, options):
        sizes.append(image.size)
        return Sheet(*image.size, "rapidocr")

    monkeypatch.setattr(pdf_ocr, "recognise", recognise)
    return sizes


def test_each_page_is_decided_by_itself():
    document = read(pdf(draw_lines, draw_scan))
    assert [page.engine for page in document.pages] == ["text", "rapidocr"]
    assert texts(document) == WORDS * 2
    assert document.words[-1].quad == pytest.approx(quad_of(document, WORDS[-1]), abs=0.025)


@both_engines
def test_a_named_engine_reads_even_a_locked_digital_page(engine):
    document = read(pdf(encrypt="sesame"), engine=engine, password="sesame")
    assert (document.pages, texts(document)) == ([(1, 300, 200, 0, engine)], WORDS)


def test_a_scan_under_a_typed_footer_gives_both_once():
    def draw(canvas):
        draw_scan(canvas)
        canvas.drawString(30, 10, "Received by mail")

    assert texts(read(pdf(draw))) == ["Received", "by", "mail", *WORDS]


def test_a_font_that_maps_to_no_letters_is_read_by_ocr():
    cmap = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7E> <E021>"
    content = "BT /F 12 Tf 30 160 Td 30 TL " + " T* ".join(f"({line}) Tj" for line in LINES) + " ET"
    document = read(raw_pdf(content, "/ToUnicode 6 0 R", "", stream(f"{cmap} endbfrange")))
    assert (document.pages[0].engine, texts(document)) == ("rapidocr", WORDS)


def test_glyph_numbers_are_not_taken_for_text(ocr_calls):
    numbers = "".join(f"{ord(letter) - 29:04x}" for letter in " ".join(LINES))
    font = (
        "/Subtype/Type0/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2"
        "/BaseFont/Helvetica/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]"
    )
    assert texts(read(raw_pdf(f"BT /F 8 Tf 9 100 Td <{numbers}> Tj ET", font))) == []
    assert len(ocr_calls) == 1


def test_a_logo_or_a_paper_background_does_not_start_ocr(ocr_calls):
    tint = ImageReader(Image.new("RGB", (30, 20), "ivory"))

    def with_logo(canvas):
        canvas.drawImage(tint, 220, 160, 60, 30)
        draw_lines(canvas)

    def with_background(canvas):
        canvas.drawImage(tint, 0, 0, *SIZE)
        for row in range(9):
            canvas.drawString(20, 180 - 20 * row, " ".join(LINES[:2]))

    assert len(read(pdf(with_logo, with_background)).words) == len(WORDS) + 63
    assert ocr_calls == []


def test_a_page_metres_long_is_drawn_within_the_pixel_budget(ocr_calls):
    read(pdf(draw_scan, size=(2000, 14400)))
    ((width, height),) = ocr_calls
    assert 0.9 * PIXEL_BUDGET < width * height < 1.01 * PIXEL_BUDGET


def test_a_logo_is_read_on_request():
    logo = rendered(
        pdf(lambda canvas: canvas.drawString(4, 6, "Quillfeather Ltd"), size=(90, 20)), 400
    )

    def draw(canvas):
        draw_lines(canvas)
        canvas.drawImage(ImageReader(logo), 200, 175, 90, 20)

    data = pdf(draw)
    fuller = with_logo_words(read(data), data, ReadOptions(threads=1))
    assert texts(fuller) == [*WORDS, "Quillfeather", "Ltd"]
    assert quad_of(fuller, "Quillfeather")[:2] == pytest.approx((0.68, 0.04), abs=0.02)
    assert with_logo_words(read(pdf()), pdf(), ReadOptions()) is None


def test_a_letterhead_under_the_whole_page_adds_only_its_own_words():
    paper = rendered(pdf(lambda canvas: canvas.drawString(200, 180, "Quillfeather Ltd")), 300)

    def draw(canvas):
        canvas.drawImage(ImageReader(paper), 0, 0, 300, 200)
        draw_lines(canvas)

    digital = read(pdf())
    fuller = with_logo_words(digital, pdf(draw), ReadOptions(threads=1))
    assert texts(fuller) == [*WORDS, "Quillfeather", "Ltd"]
