import pytest

from bros_cli import read

BITMAP = b"""/Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [.001 0 0 .001 0 0]
/FirstChar %d /LastChar %d /Widths [500] /Encoding << /Differences [%d /a%d] >>
/CharProcs << /a%d 5 0 R >>"""


def price_in(font, code):
    """`Total 20.00 e` in Helvetica, then one glyph of another font."""
    page = b"BT /A 10 Tf 20 50 Td (Total 20.00 e) Tj /B 10 Tf 80 0 Td <%02x> Tj ET" % code
    glyph = b"500 0 0 0 500 700 d1 0 0 500 700 re f"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R /Resources"
        b" << /Font << /A << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
        b" /B << /Type /Font %b >> >> >> >>" % font,
        *(b"<< /Length %d >> stream\n%b\nendstream" % (len(one), one) for one in (page, glyph)),
    ]
    body = b"".join(b"%d 0 obj %b endobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer << /Root 1 0 R >>\n%%EOF"


@pytest.mark.parametrize(
    ("font", "code", "sign"),
    [
        (b"/Subtype /Type1 /BaseFont /ABCDEF+TeX-feymr10", ord("e"), "€"),
        (b"/Subtype /Type1 /BaseFont /Times-Roman", ord("e"), "e"),
        (b"/Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding", 0xBF, "¿"),
        (BITMAP % ((0xBF,) * 5), 0xBF, "€"),
        (BITMAP % ((0xA3,) * 5), 0xA3, "£"),
    ],
)
def test_a_currency_sign_in_a_font_of_its_own_is_read(font, code, sign):
    words = read(price_in(font, code)).words
    assert [word.text for word in words] == ["Total", "20.00", "e", sign]
