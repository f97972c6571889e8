import pytest

from bros_cli.codec.schema import Label, Schema
from bros_cli.document import Category, Entity, Notice
from bros_cli.extraction.results import Result
from tests.predictions import codes, prediction, result, values

INVOICE = """
[seller_name|Example GmbH] · [seller_address|Musterweg 1, 10115 Berlin]
[key|Nr.:] [value|RE-17] [invoice_number|#RE-17,] [issue_date|Datum:03.04.2026]
[description|Beratung] [quantity|2] [unit_price|400,00] [amount|800,00]
[description|Schulung] [quantity|1] [unit_price|200,00] [amount|200,00]
Netto [subtotal|1.000,00] €
MwSt 19% [tax|190,00] €
Gesamt [total|1.190,00 €]
"""


def test_the_json_has_the_contracts_shape() -> None:
    record = result(INVOICE).to_json()
    assert list(record) == [
        "format",
        "source",
        "status",
        "model",
        "fields",
        "items",
        "pairs",
        "warnings",
    ]
    assert {name: field["value"] for name, field in record["fields"].items()} == {
        "invoice_number": "RE-17",
        "issue_date": "2026-04-03",
        "seller_name": "Example GmbH",
        "seller_address": "Musterweg 1, 10115 Berlin",
        "subtotal": "1000.00",
        "tax": "190.00",
        "total": "1190.00",
        "currency": "EUR",
    }
    assert record["fields"]["total"] == {
        "value": "1190.00",
        "text": "1.190,00 €",
        "confidence": 0.999,
        "page": 1,
        "box": [0.124, 0.2, 0.231, 0.215],
    }
    assert record["items"][0]["unit_price"]["value"] == "400.00"
    assert [record["pairs"][0][end]["value"] for end in ("key", "value")] == ["Nr.", "RE-17"]
    assert (record["status"], record["warnings"]) == ("ok", [])


def test_a_failure_has_its_message() -> None:
    record = Result.failed("a.pdf", "the file is empty").to_json()
    assert (record["status"], record["error"], record["fields"]) == (
        "error",
        "the file is empty",
        {},
    )


def confidence(text: str, name: str = "invoice_number") -> float:
    return result(text).fields[name].confidence


def test_agreement_raises_confidence_and_a_rival_lowers_it() -> None:
    once = "[invoice_number .8|A-1]\n---\n"
    assert confidence(once) == 0.8
    assert confidence(once + "[invoice_number .7|#A-1]") > 0.85
    assert confidence(once + "[invoice_number .7|B-2]") < 0.6


def test_two_agreeing_occurrences_beat_a_slightly_likelier_one() -> None:
    found = result("[total .8|5.00]\n[total .75|7,00]\n---\n[total .75|7.0]")
    assert values(found) == {"total": "7.00"}


def test_a_short_form_of_a_name_is_no_rival() -> None:
    found = result("[seller_name .97|EXAMPLE]\n[seller_name .93|Example Ltd]").fields["seller_name"]
    assert (found.value, found.confidence) == ("Example Ltd", 0.93)


def test_the_seller_is_not_also_the_buyer() -> None:
    text = "[seller_name .99|Example Ltd]\n[buyer_name .7|Sample Inc]\n[buyer_name .8|EXAMPLE LTD]"
    assert values(result(text)) == {"seller_name": "Example Ltd", "buyer_name": "Sample Inc"}


def test_doubtful_ocr_lowers_confidence() -> None:
    found = prediction("[invoice_number|A-1]")
    found.document.words[0] = found.document.words[0]._replace(confidence=0.4)
    assert result(found).fields["invoice_number"].confidence < 0.75


def test_text_that_is_not_of_the_type_is_passed_over_unless_checks_are_off() -> None:
    text = "[issue_date .99|Net 30]\n[issue_date .6|4 March 2026]"
    assert values(result(text)) == {"issue_date": "2026-03-04"}
    alone = result(text, checks=False).fields["issue_date"]
    assert (alone.value, alone.text) == (None, "Net 30")


def test_a_field_that_never_parses_is_absent_with_a_warning() -> None:
    found = result("[due_date|on receipt]")
    assert (found.fields, codes(found)) == ({}, ["unreadable_value"])


def test_a_runner_up_alone_makes_no_field_but_may_mend_a_first_reading() -> None:
    assert result("[invoice_number? .45|A-1] [total? .45|5.00]").fields == {}
    found = prediction("4 [issue_date .6|March 2026]")
    found.runners_up.append(Entity("issue_date", (0, 1, 2), 0.3))
    assert values(result(found)) == {"issue_date": "2026-03-04"}


def test_a_lone_amount_due_is_the_total() -> None:
    assert values(result("[amount_due|5.00]")) == {"total": "5.00"}
    assert values(result("[total|9.00]\n[amount_due|5.00]")) == {
        "total": "9.00",
        "amount_due": "5.00",
    }


def test_a_page_of_another_kind_lowers_every_confidence() -> None:
    found = prediction("[total .9|5.00]")
    found.document.categories.append(Category("document_type", "other", 0.8))
    fields = result(found).to_json()["fields"]
    assert fields["total"]["confidence"] == 0.18
    assert fields["document_type"] == {"value": "other", "text": "", "confidence": 0.8}


def test_a_blank_page_keeps_its_warning_and_invents_nothing() -> None:
    found = prediction("")
    found.document.warnings.append(Notice("blank_page", "page 1 is blank"))
    built = result(found, currency="EUR")
    assert (built.fields, built.status, codes(built)) == ({}, "ok", ["blank_page"])


def test_a_users_schema_gets_typed_fields_lists_and_rows() -> None:
    schema = Schema(
        (
            Label("total"),
            Label("stop", "date", "repeating"),
            Label("amount", "text", "cell"),
            Label("weight", "number", "cell"),
        )
    )
    text = "[total|all of it] [stop|4 May 2026] [stop|5 May 2026]\n[amount|a few] [weight|2,5 kg]"
    found = result(text, schema)
    assert list(found.fields) == ["total", "stop"]
    assert [stop.value for stop in found.fields["stop"]] == ["2026-05-04", "2026-05-05"]
    assert [cell.value for cell in found.items[0].values()] == ["a few", "2.5"]


def test_a_pairs_value_stays_as_printed() -> None:
    (pair,) = result("[key|Balance :] [value|45,00-]").pairs
    assert (pair.key.value, pair.value.value) == ("Balance", "45,00-")


@pytest.mark.parametrize(
    ("options", "unmet"),
    [
        ({"require": ("total",), "min_confidence": 0.8}, []),
        ({"require": ("total",), "min_confidence": 0.81}, [("low_confidence", "total")]),
        ({"require": ("iban", "items")}, [("missing_field", "iban"), ("missing_field", "items")]),
        ({"min_confidence": 0.7}, [("low_confidence", "invoice_number")]),
    ],
)
def test_an_unmet_gate_sends_the_result_to_review(options: dict, unmet: list) -> None:
    found = result("[total .8|5.00] [invoice_number .6|A-1]", **options)
    assert [(warning.code, warning.field) for warning in found.warnings] == unmet
    assert found.status == ("review" if unmet else "ok")
