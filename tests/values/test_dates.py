from datetime import date

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from bros_cli.values import Conventions, all_readings, parse

LOCALES = """en_US en_GB de_DE de_AT fr_FR fr_CA es_ES es_MX it_IT nl_NL pt_BR pt_PT sv_SE da_DK
nb_NO fi_FI pl_PL cs_CZ hr_HR hu_HU ro_RO tr_TR ru_RU uk_UA el_GR ca_ES lt_LT lv_LV id_ID ja_JP
zh_CN ko_KR vi_VN he_IL ar_EG"""
MARCH_4 = [
    "2026-03-04",
    "2026/3/4",
    "2026-03-04T10:15:00Z",
    "20260304",
    "4 March 2026",
    "4th of March, 2026",
    "March 4th, 2026",
    "Wednesday, Mar. 4, 2026 10:15 AM",
    "Wed Mar 4 10:15:00 2026",
    "10:15 4 Mar 26",
    "04-MAR-26",
    "04MAR2026",
    "4 Mar '26",
    "2026-Mar-04",
    "4. März 2026",
    "4. Maerz 2026",
    "mercredi 4 mars 2026 à 10h15",
    "4 de marzo del 2026",
    "4 maart 2026",
    "4.III.2026",
    "2026年3月4日",
    "Date:4March2026",
    "DateMarch4,2026",
    "March42026",
    "4thMarch2026",
    "4demarzode2026",
    "4 March 202610:15",
    "4 March 2O26",
    "4 March 202 6",
    "March 4, 20 26",
    "March 0 4, 2026",
    "4 Marcb 2026",
    "(4 March 2026).",
]


@pytest.mark.parametrize("text", MARCH_4)
def test_a_clear_date_has_one_reading(text: str) -> None:
    assert all_readings(text, "date") == ["2026-03-04"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("25/12/2018 8:13:39 PM", "2018-12-25"),
        ("12/25/18", "2018-12-25"),
        ("Date:25/12/18", "2018-12-25"),
        ("25/12/201820:13", "2018-12-25"),
        ("25/12/1820:13", "2018-12-25"),
        ("25. 12. 2018", "2018-12-25"),
        ("25122018", "2018-12-25"),
        ("10 20 75", "1975-10-20"),
        ("August 27, 19B2", "1982-08-27"),
        ("76 AUG 16", "1976-08-16"),
        ("Z8/09/2024", "2024-09-28"),
        ("18 Apr 20Z7", "2027-04-18"),
        ("Jul 2l, 2027", "2027-07-21"),
        ("30. Apri1 2028", "2028-04-30"),
        ("1º de marzo de 2026", "2026-03-01"),
        ("12/25/87", "1987-12-25"),
        ("1er août 2026", "2026-08-01"),
        ("mar. 3 févr. 2026", "2026-02-03"),
        ("05/05/2026", "2026-05-05"),
    ],
)
def test_a_date_needs_no_evidence_where_one_order_fits(text: str, value: str) -> None:
    assert parse(text, "date", Conventions()) == [value]


@pytest.mark.parametrize("text", ["", "Net 30", "March 2026", "31/02/2026", "1.234,56", "10:15"])
def test_other_text_is_no_date(text: str) -> None:
    assert all_readings(text, "date") == []


@pytest.mark.parametrize(
    ("evidence", "value"),
    [
        ({"text": "Shipped 25/03/2026"}, "2026-04-03"),
        ({"text": "Shipped 03/25/2026\nLondon EC1A 1BB"}, "2026-03-04"),
        ({"text": "Shipped 03/25/2026", "date_order": "dmy"}, "2026-03-04"),
        ({"text": "Austin, TX 78701", "date_order": "dmy"}, "2026-04-03"),
        ({"text": "Delivered on March 4, 2026"}, "2026-03-04"),
        ({"period": ("03/04/2026", "02/05/2026")}, "2026-04-03"),
        ({"period": ("03/04/2026", "March 20, 2026")}, "2026-03-04"),
        (
            {"text": "Net 30\nAustin, TX 78701", "period": ("03/04/2026", "03/05/2026")},
            "2026-04-03",
        ),
        ({"text": "Austin, TX 78701"}, "2026-03-04"),
        ({"text": "Austin, Texas 78701"}, "2026-03-04"),
        ({"text": "Austin, TX 78701\nLeeds LS1 4AP", "issuer": "Leeds LS1 4AP"}, "2026-04-03"),
        ({"text": "Austin, TX 78701\nLeeds LS1 4AP", "issuer": "Austin, TX 78701"}, "2026-03-04"),
        ({"text": "Austin, TX 78701\nTotal €12.00"}, "2026-04-03"),
        ({"text": "Tel +61 2 5550 1234"}, "2026-04-03"),
        ({"text": "billing@example.ie"}, "2026-04-03"),
        ({"text": "IBAN NL91 ABNA 0417 1643 00"}, "2026-04-03"),
        ({"text": "Facture\nMontant TTC"}, "2026-04-03"),
        ({"text": "Total £12.00"}, "2026-04-03"),
        ({"text": "Total USD 12.00"}, "2026-03-04"),
    ],
)
def test_the_document_settles_day_and_month(evidence: dict, value: str) -> None:
    assert parse("03/04/2026", "date", Conventions(**evidence)) == [value]


@pytest.mark.parametrize(
    "page", ["", "Invoice\nAmount due $12.00", "Toronto ON M5V 2T6", "Austin, TX 78701\nLS1 4AP"]
)
def test_without_evidence_both_readings_remain(page: str) -> None:
    assert parse("03/04/26", "date", Conventions(page)) == ["2026-04-03", "2026-03-04"]


def test_dots_put_the_day_first() -> None:
    assert parse("03.04.2026", "date", Conventions()) == ["2026-04-03"]


def test_a_short_year_comes_first_only_with_evidence() -> None:
    assert parse("26-03-04", "date", Conventions()) == ["2004-03-26"]
    assert parse("26-03-04", "date", Conventions("Invoice 2026-17")) == ["2026-03-04"]
    assert parse("26-03-04", "date", Conventions(date_order="ymd")) == ["2026-03-04"]


def test_the_language_settles_a_month_name_with_two_meanings() -> None:
    assert parse("4 listopada 2026", "date", Conventions("Faktura Razem NIP")) == ["2026-11-04"]
    assert parse("4 listopada 2026", "date", Conventions("Račun Ukupno")) == ["2026-10-04"]


@settings(max_examples=600)
@given(
    st.sampled_from(LOCALES.split()),
    st.dates(date(1970, 1, 1), date(2059, 12, 31)),
    st.sampled_from(["short", "medium", "long", "full"]),
)
def test_a_date_formatted_in_any_locale_parses_back(locale: str, day: date, style: str) -> None:
    text = format_date(day, style, locale)
    assert day.isoformat() in all_readings(text, "date"), text
    if style in ("long", "full") and "listopad" not in text and locale != "vi_VN":
        assert all_readings(text, "date") == [day.isoformat()], text
