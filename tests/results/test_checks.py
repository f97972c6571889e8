import pytest

from tests.predictions import codes, result, values

SUMS = "[subtotal .9|100.00]\n[tax .9|19.00]\n"


def test_a_sum_that_adds_up_raises_confidence() -> None:
    found = result(SUMS + "[total .7|119.00]")
    assert found.fields["total"].confidence > 0.98
    assert result(SUMS + "[total .7|119.00]", checks=False).fields["total"].confidence == 0.7


def test_a_wrong_sum_warns_and_changes_no_value() -> None:
    found = result("Page 1\n" + SUMS + "[total .99|120.00]")
    assert values(found) == {"subtotal": "100.00", "tax": "19.00", "total": "120.00"}
    assert [(warning.code, warning.field) for warning in found.warnings] == [
        ("sum_mismatch", "total")
    ]
    assert found.fields["total"].confidence < 0.75
    assert found.status == "ok"


@pytest.mark.parametrize(
    "rest",
    [
        "[total|119.01]",
        "[total|-119.00]",
        "Shipping 4.95\n[total|123.95]",
        "Freight 1 200.00\n[total|1319.00]",
        "Discount (10.00)\nShipping 4.95\nRounding 0.05\n[total|114.00]",
        "[total|100.00]",
    ],
)
def test_printed_extras_and_rounding_are_no_mismatch(rest: str) -> None:
    assert codes(result(SUMS + rest)) == []


def test_arithmetic_chooses_among_candidates_unless_checks_are_off() -> None:
    text = SUMS + "[total .6|119.00]\nPaid [total .9|150.00]"
    assert values(result(text))["total"] == "119.00"
    assert values(result(text, checks=False))["total"] == "150.00"


def test_a_runner_up_becomes_a_field_only_when_the_sum_confirms_it() -> None:
    assert values(result(SUMS + "[total? .2|119.00]"))["total"] == "119.00"
    assert "total" not in result(SUMS + "[total? .45|125.00]").fields
    assert "total" not in result(SUMS + "[total? .2|119.00]", checks=False).fields
    assert "subtotal" not in result("[subtotal? .45|5.00]\n[total|5.00]").fields


def test_a_confirmed_total_leaves_the_amount_due_beside_it() -> None:
    found = values(result(SUMS + "[total? .4|119.00]\nDeposit 50.00\n[amount_due .7|69.00]"))
    assert (found["total"], found["amount_due"]) == ("119.00", "69.00")


def test_items_that_miss_the_subtotal_warn() -> None:
    items = "[description|A] [amount|60.00]\n[description|B] [amount|{}]\n"
    right, wrong = (result(items.format(last) + SUMS) for last in ("40.00", "30.00"))
    assert (codes(right), codes(wrong)) == ([], ["items_sum_mismatch"])
    assert wrong.items[0]["amount"].confidence < 0.9 < right.items[0]["amount"].confidence
    assert codes(result(items.format("50.00") + "Discount 10.00\n" + SUMS)) == []


def test_check_digits_choose_an_iban_and_never_mend_one() -> None:
    wrong, right = "[iban .9|NL91 ABNA 0417 1643 01]\n", "[iban .6|NL91 ABNA 0417 1643 00]"
    assert values(result(wrong + right)) == {"iban": "NL91ABNA0417164300"}
    found = result(wrong)
    assert (values(found), codes(found)) == ({"iban": "NL91ABNA0417164301"}, ["invalid_iban"])
    assert found.fields["iban"].confidence < 0.5


def test_a_due_date_before_the_issue_date_loses_or_warns() -> None:
    text = "[issue_date|4 May 2026]\n[due_date .8|1 May 2026]\n"
    assert codes(result(text)) == ["due_before_issue"]
    assert values(result(text + "[due_date .6|1 June 2026]"))["due_date"] == "2026-06-01"
