import pytest

from bros_cli.values import Conventions
from bros_cli.values.currencies import currency_mentions


def settled(amount: str, **evidence: str) -> tuple[str, ...]:
    return Conventions(**evidence).settle_currency(next(currency_mentions(amount)).codes)


@pytest.mark.parametrize(
    ("amount", "code"),
    [
        ("12,00€", "EUR"),
        ("EUR12,00", "EUR"),
        ("TotalEUR", "EUR"),
        ("12 Euro", "EUR"),
        ("-£12", "GBP"),
        ("US$12", "USD"),
        ("12,00 $CA", "CAD"),
        ("NZD$12", "NZD"),
        ("R$ 12,00", "BRL"),
        ("RM12.00", "MYR"),
        ("12,00 zł", "PLN"),
        ("1,200円", "JPY"),
    ],
)
def test_a_clear_symbol_needs_no_evidence_and_ignores_the_option(amount: str, code: str) -> None:
    assert settled(amount, currency="CHF") == (code,)


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("Austin, TX 78701", "USD"),
        ("Albuquerque, New Mexico\n(505) 555-0100", "USD"),
        ("Toronto ON M5V 2T6\n(416) 555-0100", "CAD"),
        ("Due 10/27/2026", "USD"),
        ("Perth WA 6000", "AUD"),
        ("Auckland 1010, New Zealand", "NZD"),
        ("All amounts in SGD\nAustin, TX 78701", "SGD"),
        ("10115 Berlin\nGermany", "USD"),
    ],
)
def test_the_document_settles_a_bare_dollar(page: str, code: str) -> None:
    assert settled("$12", text=page) == (code,)


def test_the_issuer_outweighs_the_buyer() -> None:
    page = "Austin, TX 78701\nToronto ON M5V 2T6"
    assert settled("$12", text=page, issuer="Toronto ON M5V 2T6") == ("CAD",)


def test_without_evidence_a_symbol_keeps_its_meanings_until_the_option_settles_it() -> None:
    assert settled("$12", text="CAD drawings")[:3] == ("USD", "CAD", "AUD")
    assert settled("$12", currency="CAD") == ("CAD",)
    assert settled("12 kr", text="Belopp att betala") == ("SEK",)
