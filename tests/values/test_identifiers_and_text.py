import pytest

from bros_cli.values import all_readings
from bros_cli.values.iban import is_valid_iban

IBAN = "DE89370400440532013000"


@pytest.mark.parametrize(
    "text",
    [
        "INV-2026-001",
        "RE-17",
        "007",
        "PO4455",
        "INV.2026.1",
        "2026 / 17 A",
        "NO123456785MVA",
        "A(1)",
    ],
)
def test_an_identifier_stays_as_printed(text: str) -> None:
    assert all_readings(text, "identifier") == [text]


@pytest.mark.parametrize(
    "form",
    [
        *["#{}", "# {}", "Nº{}", "N° {}", "n.º {}", "№{}", "No.{}", "NO.{}", "No {}", "Nr.:{}"],
        *["Invoice#{}", "PO#:{}", "Rechnungsnr.{}", "Invoice{}", ": {}", "{}.", "{},", "(#{})"],
    ],
)
@pytest.mark.parametrize("value", ["INV-17", "0042"])
def test_an_identifier_loses_its_label_and_punctuation(form: str, value: str) -> None:
    assert all_readings(form.format(value), "identifier") == [value]


@pytest.mark.parametrize("text", ["#", "No.", "Invoice:", "-"])
def test_a_label_alone_is_no_identifier(text: str) -> None:
    assert all_readings(text, "identifier") == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Example Inc.", "Example Inc."),
        ("Example GmbH ·", "Example GmbH"),
        ("To:Example B.V.,", "Example B.V."),
        ("Widget.......", "Widget"),
        ("https://example.com", "https://example.com"),
        ("Studio 10:30", "Studio 10:30"),
        ("Ka\u0308ufer:Mu\u0308ller AG", "Müller AG"),
        ("-5 °C", "-5 °C"),
    ],
)
def test_text_loses_separators_and_glued_labels(text: str, value: str) -> None:
    assert all_readings(text, "text") == [value]


@pytest.mark.parametrize(
    "text",
    [
        "DE89 3704 0044 0532 0130 00",
        "IBAN:de89370400440532013000,",
        "IBANDE89370400440532013000BICCOBADEFF",
        "DE89 37O4 0044 0532 0130 OO",
    ],
)
def test_an_iban_is_read_without_spaces_or_labels(text: str) -> None:
    assert all_readings(text, "iban") == [IBAN]


def test_a_wrong_iban_stays_as_printed_and_fails_its_check() -> None:
    wrong = IBAN.replace("89", "98")
    assert all_readings(wrong, "iban") == [wrong]
    assert is_valid_iban(IBAN)
    assert not is_valid_iban(wrong)
    assert all_readings("0532013000", "iban") == []
