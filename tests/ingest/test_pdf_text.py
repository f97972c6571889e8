import io

import pypdfium2 as pdfium
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from bros_cli.document.order import reading_order
from bros_cli.errors import InputError, UsageError
from tests.scans import WORDS, draw_lines, pdf, quad_of, raw_pdf, read, stream, texts, turned


def shown(operators: str, *rest: str, **settings: str) -> list[str]:
    return texts(read(raw_pdf(f"BT /F 12 Tf 20 100 Td {operators} ET", *rest, **settings)))


def edited(data: bytes, change) -> bytes:
    document, file = pdfium.PdfDocument(data), io.BytesIO()
    change(document[0])
    document.save(file)
    return file.getvalue()


def test_words_are_where_they_were_drawn():
    document = read(pdf())
    assert texts(document) == WORDS
    assert document.pages == [(1, 300, 200, 0, "text")]
    left, top, right, _, _, bottom, _, _ = quad_of(document, "Invoice")
    assert (left * 300, right * 300) == pytest.approx((30, 68), abs=0.2)
    assert 27 < top * 200 < 32 and 40 < bottom * 200 < 44


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_rotated_page_has_the_boxes_that_a_viewer_shows(quarters):
    document = read(edited(pdf(), lambda page: page.set_rotation(90 * quarters)))
    assert document.pages[0].angle == 90 * quarters
    assert [document.words[index].text for index in reading_order(document)] == WORDS
    expected = turned(quad_of(read(pdf()), "Total"), quarters)
    assert quad_of(document, "Total") == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("angle", [3, 20, 45, 90, 180, -120])
def test_turned_text_keeps_its_words(angle):
    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(-angle)
        draw_lines(canvas)

    document = read(pdf(draw, size=(600, 600)))
    assert [document.words[index].text for index in reading_order(document)] == WORDS
    assert document.pages[0].angle == angle % 360


def test_a_page_box_may_start_anywhere():
    def draw(canvas):
        canvas.translate(500, -70)
        draw_lines(canvas)

    moved = read(edited(pdf(draw), lambda page: page.set_mediabox(500, -70, 800, 130)))
    assert quad_of(moved, "Total") == pytest.approx(quad_of(read(pdf()), "Total"), abs=1e-4)


def test_words_off_the_page_are_dropped_or_clipped():
    document = read(edited(pdf(), lambda page: page.set_cropbox(50, 145, 100, 200)))
    assert texts(document) == ["Invoice", "number"]
    assert (document.words[0].quad[0], document.words[1].quad[2]) == (0, 1)


@pytest.mark.parametrize(
    "operators",
    [
        "(Total due) Tj 0.4 0 Td (Total due) Tj",
        "(Total due) Tj 1 -1 Td (Total due) Tj -1 0 Td (Total due) Tj",
        "[(T) 520 (T) (o) 470 (o) (t) 190 (t) (a) 470 (a) (l) 150 (l) ( due)] TJ",
    ],
)
def test_bold_by_overprinting_gives_each_word_once(operators):
    assert shown(operators) == ["Total", "due"]


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("4 Tc (TAX INVOICE) Tj", "TAX INVOICE"),
        ("2 Tc (Total 1,190.00) Tj", "Total 1,190.00"),
        ("(T A X   I N V O I C E) Tj", "TAX INVOICE"),
        ("[(B) -300 (I) -300 (L) -300 (L) -900 (T) -300 (O)] TJ", "BILL TO"),
        ("(Plan A B or 2 x 5 is a b test) Tj", "Plan A B or 2 x 5 is a b test"),
        ("(1) Tj 16 0 Td (2) Tj 16 0 Td (3) Tj 16 0 Td (4) Tj", "1 2 3 4"),
        ("[(no) -250 (space) -250 (glyphs) 80 (.)] TJ", "no space glyphs."),
        ("[(Price) -4000 (12.50)] TJ", "Price 12.50"),
        ("(overflowing) Tj 53 0 Td (42.00) Tj", "overflowing 42.00"),
        ("(self-) Tj 0 -14 Td (service) Tj", "self- service"),
        ("1 0 0.3 1 20 100 Tm (slanted type) Tj", "slanted type"),
        ("/F -12 Tf -1 0 0 -1 20 100 Tm (twice turned) Tj", "twice turned"),
        (r"(of\256ce \257at) Tj", "office flat"),
        (r"[(M) -110 (\310) 445 (uller)] TJ", "Müller"),
    ],
)
def test_words_are_spelled_normally(operators, expected):
    assert shown(operators) == expected.split()


def test_characters_beyond_one_utf16_unit_do_not_shift_the_boxes():
    cmap = (
        "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <41> <D83DDE00> endbfchar"
    )
    data = raw_pdf("BT /F 12 Tf 20 100 Td (A ok) Tj ET", "/ToUnicode 6 0 R", "", stream(cmap))
    assert texts(read(data)) == ["😀", "ok"]
    assert quad_of(read(data), "ok")[0] * 300 == pytest.approx(31.3, abs=0.2)


def test_filled_form_fields_are_words():
    def draw(canvas):
        canvas.drawString(30, 800, "Order")
        canvas.acroForm.textfield(name="order", value="PO 7731", x=100, y=795, height=20)

    document = read(pdf(draw, size=(595, 842)))
    assert texts(document) == ["Order", "PO", "7731"]
    assert quad_of(document, "PO")[:2] == pytest.approx((0.175, 0.04), abs=0.01)


def test_a_field_without_a_saved_appearance_is_read_on_a_page_that_inherits_its_box():
    field = "<</Subtype/Widget/FT/Tx/T(sum)/V(45.00)/Rect[100 95 200 115]/DA(/F 12 Tf 0 g)/F 4>>"
    form = "/AcroForm<</Fields[6 0 R]/NeedAppearances true/DR<</Font<</F 5 0 R>>>>>>"
    data = raw_pdf("BT /F 12 Tf 20 100 Td (Sum) Tj ET", "", "/Annots[6 0 R]", field, root=form)
    document = read(data)
    assert texts(document) == ["Sum", "45.00"]
    assert document.pages[0][1:3] == (300, 200)


def test_encrypted_files_open_with_an_empty_or_given_password():
    open_to_all = pdf(encrypt=StandardEncryption("", "owner", canCopy=0))
    locked = pdf(encrypt="sesame")
    assert texts(read(open_to_all)) == WORDS
    assert texts(read(open_to_all, password="for another file")) == WORDS
    assert texts(read(locked, password="sesame")) == WORDS
    for password in (None, "wrong"):
        with pytest.raises(InputError, match="--password"):
            read(locked, password=password)


def test_chosen_pages_keep_their_numbers():
    data = pdf(*[draw_lines] * 5)
    assert [page.number for page in read(data, pages="4-, 2").pages] == [2, 4, 5]
    with pytest.raises(InputError, match="its last is 5"):
        read(data, pages="7")
    with pytest.raises(UsageError):
        read(data, pages="3-1")


def test_a_blank_page_is_a_warning():
    document = read(pdf(draw_lines, lambda canvas: None))
    assert [notice[:2] for notice in document.warnings] == [
        ("blank_page", "no words were found on page 2")
    ]


def test_three_thousand_pages():
    document = read(pdf(*[lambda canvas: canvas.drawString(9, 9, "page")] * 3000))
    assert (len(document.words), document.words[-1].page) == (3000, 3000)
