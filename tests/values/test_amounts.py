from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from bros_cli.values import Conventions, all_readings, parse

LOCALES = "en_US en_IN en_ZA de_DE de_CH de_AT fr_FR fr_CH es_ES es_MX it_IT nl_NL pt_BR sv_SE"
MORE_LOCALES = "pl_PL cs_CZ fi_FI nb_NO tr_TR ru_RU ja_JP he_IL ar_EG id_ID hu_HU"
locales = st.sampled_from(f"{LOCALES} {MORE_LOCALES}".split())
seeded = settings(max_examples=300)

AMOUNTS = {
    "27,80": "27.80",
    "1.234,56": "1234.56",
    "1,234.56": "1234.56",
    "3 038,14": "3038.14",
    "1'250.00": "1250.00",
    "1`250.00": "1250.00",
    "1’250.–": "1250.00",
    "6,00,000.00": "600000.00",
    "1.234.567": "1234567",
    "(45.00)": "-45.00",
    "($45.00)": "-45.00",
    "$ (45.00)": "-45.00",
    "45,00-": "-45.00",
    "45,00 €-": "-45.00",
    "€-142,24": "-142.24",
    "- € 142,24": "-142.24",
    "−142,24": "-142.24",
    "45.00 CR": "-45.00",
    "-0.00": "0.00",
    "12,-": "12.00",
    "1.200,-- €": "1200.00",
    "-12,-": "-12.00",
    "Rs.500/-": "500",
    "Total :- 500": "500",
    "------45.00": "45.00",
    "Total......45.00": "45.00",
    "$.50": "0.50",
    "0,125": "0.125",
    "1,2345": "1.2345",
    "1.234,567": "1234.567",
    "1 234,567": "1234.567",
    "Total:1.190,00€": "1190.00",
    "Total(USD):45.00": "45.00",
    "VAT(19%):190,00": "190.00",
    "EUR1190,00": "1190.00",
    "12,50/100St": "12.50",
    "$45/8h": "45",
    "8,50€/m²": "8.50",
    "$120.00.": "120.00",
    "12€50": "12.50",
    "12 50": "12.50",
    "12 .50": "12.50",
    "1, 234.56": "1234.56",
    "1.234.56": "1234.56",
    "$9,4 97.00": "9497.00",
    "347.7 0": "347.70",
    "2,970-00": "2970.00",
    "462.S0": "462.50",
    "Box2:45.00": "45.00",
    "S12.00": "12.00",
    "₹ S.00": "5.00",
    "-Euro 375,06": "-375.06",
    "-US$ 5.00": "-5.00",
    "Sub-tot 45.00": "45.00",
    "1O.5O": "10.50",
    "١٢٣٫٤٥": "123.45",
}
QUANTITIES = {
    "2": "2",
    "2x": "2",
    "x2": "2",
    "2x500ml": "2",
    "1,5 Std.": "1.5",
    "10m²": "10",
    "I0": "10",
    "0.5l": "0.5",
    "8oz": "8",
    "1½": "1.5",
    "1/2": "0.5",
    "-1": "-1",
    "19%": "19",
}


@pytest.mark.parametrize(("text", "value"), AMOUNTS.items())
def test_an_amount_has_its_one_value(text: str, value: str) -> None:
    assert all_readings(text, "amount") == [value]


@pytest.mark.parametrize(("text", "value"), QUANTITIES.items())
def test_a_quantity_has_its_one_value(text: str, value: str) -> None:
    assert all_readings(text, "number") == [value]


@pytest.mark.parametrize(
    "text",
    ["", "Total", "€", "19%", "12/03/2026", "12.03.2026", "95.1C4.80", "4.00 8.00", "9" * 5000],
)
def test_other_text_is_no_amount(text: str) -> None:
    assert all_readings(text, "amount") == []


@pytest.mark.parametrize(
    ("text", "page", "value"),
    [
        ("1.234", "27,80", "1234"),
        ("1.234", "27.80", "1.234"),
        ("1,234", "27,80 €", "1.234"),
        ("1,234", "$27.80", "1234"),
        ("1.234", "12.03.2026\n7.50%", "1234"),
        ("25.000", "1.00\nRp 25.000", "25000"),
        ("25.000", "1.00\n25.000\n25.000\n50.000\n25.000", "25000"),
        ("4.500", "1,000\n1,000\n1,000\n1,000\n4.500\n5.577,71", "4500"),
        ("71.720", "USB 3.0\n71.720\n74.770", "71720"),
        ("1.319", "1.1\n1.2\n1.3\n3,25\n1.319", "1319"),
        ("44.907", "Tel 0425.544781\nItalia", "44907"),
        ("1,200", "¥1,200", "1200"),
        ("12.500", "KWD 12.500", "12.500"),
    ],
)
def test_three_digits_are_settled_by_the_other_amounts(text: str, page: str, value: str) -> None:
    assert parse(text, "amount", Conventions(page)) == [value]


def test_a_quantity_that_nothing_settles_keeps_both_readings() -> None:
    assert parse("1.500", "number", Conventions()) == ["1500", "1.500"]


@seeded
@given(
    locales,
    st.integers(-(10**11), 10**11),
    st.sampled_from(["EUR", "USD", "GBP", "CHF", "SEK", "INR", "BRL", "PLN"]),
    st.sampled_from(["standard", "accounting"]),
)
def test_money_formatted_in_any_locale_parses_back(locale, cents, currency, style) -> None:
    amount = Decimal(cents).scaleb(-2)
    text = format_currency(amount, currency, locale=locale, format_type=style)
    assert all_readings(text, "amount") == [str(amount)], text


@seeded
@given(locales, st.integers(0, 10**8), st.integers(0, 4))
def test_a_number_parses_back_beside_an_amount_of_its_locale(locale, digits, places) -> None:
    number = Decimal(digits).scaleb(-places)
    text = format_decimal(number, locale=locale, decimal_quantization=False)
    conventions = Conventions(format_decimal(Decimal("27.85"), locale=locale))
    assert list(map(Decimal, parse(text, "number", conventions))) == [number], text


@seeded
@given(st.text("0123456789.,'-/: ()%€$OoMar²½①٣४", max_size=16) | st.text(max_size=16))
def test_any_text_gives_values_that_mean_themselves(text: str) -> None:
    conventions = Conventions(f"{text}\n1.50", issuer=text, period=(text, text))
    for kind in ("text", "identifier", "iban"):
        assert all(parse(text, kind, conventions))
    for value in parse(text, "date", conventions):
        assert all_readings(value, "date") == [value]
    for value in parse(text, "amount", conventions) + parse(text, "number", conventions):
        assert Decimal(value).is_finite()
