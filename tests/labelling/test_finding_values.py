import pytest

from tests.labelling.typed_pages import label, label_all, places, texts


@pytest.mark.parametrize(
    ("value", "line", "words"),
    [
        ("1234.5", "Sum   1.234,50 €   net", "1.234,50 €"),
        ("3038.14", "Sum   3 038,14", "3 038,14"),
        ("1250", "Sum   CHF 1'250.00", "CHF 1'250.00"),
        ("-45", "Paid   45.00\nSum   (45.00)", "(45.00)"),
        ("-45", "Paid   USD 45.00\nSum   -USD 45.00", "-USD 45.00"),
        ("90", "Rate   90,00 €/hour", "90,00 €/hour"),
        ("12.5", "Net   10,00 €\nSum   12,50 E", "12,50 E"),
        ("12.5", "Sum   12,50 E", "12,50"),
        ("9", "Sum:RM9.00", "Sum:RM9.00"),
        ("105.5", "Sum   1O5.S0", "1O5.S0"),
        ("12475.25", "Sum   12,475. 25", "12,475. 25"),
        ("6", "EUR 2.00 EUR 6.00", "EUR 6.00"),
        ("2026-03-04", "Sent on 4 March 2026 by post", "4 March 2026"),
        ("2026-03-04", "Datum:04.03.26 12:30", "Datum:04.03.26"),
        ("4 Mar 2026", "Le 4 mars 2026", "4 mars 2026"),
        ("2026-09-04", "Sent   Septenber 4, 2O26", "Septenber 4, 2O26"),
        ("2026-03-04", "to be sent on 4 March\n2026 at the latest", "4 March 2026"),
        ("INV-0042", "No.:INV-0042   Ref INV-0043", "No.:INV-0042"),
        ("4711", "Number   004711", "004711"),
        (
            "DE89370400440532013000",
            "DE89 3704 0044 0532 0130 00 BIC",
            "DE89 3704 0044 0532 0130 00",
        ),
        ("Müller & Söhne GmbH", "From   MULLER & S0HNE GmbII", "MULLER & S0HNE GmbII"),
        ("Example Tools", "info@exampletools.test\nExample Tools", "Example Tools"),
        (
            "9 Long Road 3, 40150 Nowhere",
            "9 Long Road 3,      Date 1.2.26\n40150 Nowhere       Page 1",
            "9 Long Road 3, 40150 Nowhere",
        ),
    ],
)
def test_a_value_is_found_however_it_is_printed(value, line, words):
    document = label(line, field=value)
    assert texts(document) == {"field": words}
    assert document.annotated == ["field"]


@pytest.mark.parametrize(
    ("value", "line"),
    [
        ("12", "Date 12/03/2026"),
        ("9.00", "Sum 19.00 or 9.02"),
        ("2026-03-04", "Date 05.03.2026"),
        ("A-1042", "No. A-10421"),
        ("Acme", "Acne cream"),
    ],
)
def test_something_similar_is_not_taken_for_the_value(value, line):
    assert label(line, field=value).entities == []


def test_only_a_blank_cell_teaches_that_a_field_is_absent():
    values = ("PO-123", "", "?", "#REF!", "XY-999")
    documents = label_all(*(("Order PO-123", {"order": value}) for value in values))
    assert [one.annotated for one in documents] == [["order"]] * 2 + [[]] * 3


def test_a_column_that_is_never_printed_teaches_nothing():
    documents = label_all(*(("No. A-1", {"id": "A-1", "clerk": clerk}) for clerk in ("Kim", "")))
    assert [(one.annotated, one.types) for one in documents] == [(["id"], {"id": "identifier"})] * 2


def test_types_follow_from_the_table_and_the_page():
    document = label(
        "No. 004711   on 3 May 2026\nParcels 12   Sum 1,200.00\nExample Ltd   Ref A-17",
        number="4711", day="2026-05-03", parcels="12", sum="1200", name="Example Ltd", ref="A-17",
    )  # fmt: skip
    assert document.types == {
        "number": "identifier",
        "day": "date",
        "parcels": "number",
        "sum": "amount",
        "name": "text",
        "ref": "identifier",
    }


def receipt(first, second, cash):
    total = f"{first + second:.2f}"
    lines = [
        f"Tea     {first:.2f}",
        f"Cake    {second:.2f}",
        f"Due     {total}",
        f"Cash    {cash:.2f}",
    ]
    return "\n".join(lines), {"price": total}


def test_the_batch_shows_which_of_several_equal_amounts_is_meant():
    clear = [receipt(2 + n, 3, 50) for n in range(4)]
    exact_cash, only_item = receipt(4, 4, 8), receipt(7, 0, 7)
    documents = label_all(exact_cash, only_item, *clear)
    assert [places(document, "price") for document in documents] == [[(2, 8)]] * 6


def test_alone_a_repeated_amount_needs_its_name_beside_it():
    text, _ = receipt(7, 0, 7)
    assert places(label(text, due="7"), "due") == [(2, 8)]
    guessed = label(text, price="7")
    assert (guessed.entities, guessed.annotated) == ([], [])


def test_two_fields_with_one_value_get_their_own_words():
    document = label(
        "Issued    3 May 2026\nDue       3 May 2026", due="2026-05-03", issued="2026-05-03"
    )
    assert (places(document, "issued"), places(document, "due")) == ([(0, 10)], [(1, 10)])


def test_document_type_is_a_category():
    document = label("No. A-1", id="A-1", document_type="Credit note")
    assert [category[:2] for category in document.categories] == [("document_type", "credit_note")]
    assert document.annotated == ["id", "document_type"]
