import pytest

from tests.predictions import codes, result, values


def test_an_unsettled_date_has_candidates_and_fails_a_gate() -> None:
    found = result("[issue_date|03/04/2026]", require=("issue_date",))
    field = found.to_json()["fields"]["issue_date"]
    assert (field["value"], field["candidates"]) == (None, ["2026-04-03", "2026-03-04"])
    assert (codes(found), found.status) == (["ambiguous_date", "missing_field"], "review")
    assert "--date-order" in found.warnings[0].message
    assert values(result("[issue_date|03/04/2026]", date_order="mdy")) == {
        "issue_date": "2026-03-04"
    }


def test_due_after_issue_settles_both_dates() -> None:
    found = result("[issue_date|03/04/2026]\n[due_date|02/05/2026]")
    assert values(found) == {"issue_date": "2026-04-03", "due_date": "2026-05-02"}


def test_the_sellers_address_settles_date_and_dollar() -> None:
    text = "[seller_address|Austin, TX 78701]\nPerth WA 6000\n[issue_date|03/04/2026] [total|$5.00]"
    found = values(result(text))
    assert (found["issue_date"], found["currency"]) == ("2026-03-04", "USD")


def test_an_unsettled_dollar_has_candidates() -> None:
    found = result("[total|$5.00]")
    assert found.fields["currency"].value is None
    assert {"USD", "CAD"} < set(found.fields["currency"].candidates)
    assert codes(found) == ["ambiguous_currency"]
    assert "--currency" in found.warnings[0].message


@pytest.mark.parametrize(
    ("text", "option", "code"),
    [
        ("Total £ [total|5.00]", "EUR", "GBP"),
        ("Total [total|5.00] CHF\nCapital 10 000 €", None, "CHF"),
        ("Total [total|$5.00] CAD\nAustin, TX 78701", None, "CAD"),
        ("Total [total|5,00 €] $5.50", None, "EUR"),
        ("Total(RM): [total|5.00] R", None, "MYR"),
        ("Currency: EUR\nTotal [total|5.00]", "USD", "EUR"),
        ("Amounts in CAD\nTotal [total|$5.00]", None, "CAD"),
        ("00100 Roma (RM)\nTotale [total|5,00]", None, None),
        ("Price (£)\nTotal [total|5.00]", None, "GBP"),
        ("Total [total|$5.00]", "AUD", "AUD"),
        ("Total [total|5.00]", "AUD", "AUD"),
        ("Euro Parts SDN BHD, ALL SALES FINAL\nTotal [total|5.00]", None, None),
    ],
)
def test_the_currency_is_the_one_printed_nearest(text: str, option: str, code: str) -> None:
    assert values(result(text, currency=option)).get("currency") == code
