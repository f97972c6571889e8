import pytest

from bros_cli.document import Entity, Link
from tests.predictions import codes, prediction, result, rows

TWO_ROWS = "[description|Nails] [amount|5.00]\n[description|Glue: red] [amount|7.00]\n"
EXPECTED = [["Nails", "5.00"], ["Glue: red", "7.00"]]


def test_rows_follow_one_another_across_pages() -> None:
    found = result(TWO_ROWS + "---\n[amount|1.00] [description|Tape]")
    assert rows(found) == [*EXPECTED, ["Tape", "1.00"]]


def test_rows_welded_by_a_wrong_link_are_parted() -> None:
    found = prediction(TWO_ROWS)
    found.document.links.append(Link("row", 1, 2, 0.6))
    assert rows(result(found)) == EXPECTED


def test_cells_on_one_line_join_without_their_link() -> None:
    found = prediction(TWO_ROWS)
    found.document.links.clear()
    assert rows(result(found)) == EXPECTED


def test_a_description_in_two_pieces_is_one_cell() -> None:
    found = prediction("[description|Nails,] [amount|5.00]\n[description|zinc]")
    found.document.links.append(Link("row", 0, 2, 0.9))
    assert rows(result(found)) == [["Nails, zinc", "5.00"]]


def test_a_doubtful_lone_cell_is_no_item_among_full_rows() -> None:
    assert rows(result("[description .6|Hardware]\n" + TWO_ROWS)) == EXPECTED
    assert rows(result("[description .6|Hardware]")) == [["Hardware"]]


def test_arithmetic_chooses_between_two_cells_of_a_column() -> None:
    text = "[quantity|2] [unit_price|5.00] [amount .6|10.00] [amount .9|11.90]"
    assert rows(result(text)) == [["2", "5.00", "10.00"]]
    assert rows(result(text, checks=False)) == [["2", "5.00", "11.90"]]


def test_arithmetic_takes_the_second_reading_of_a_cell() -> None:
    found = prediction("[quantity|2] [unit_price|5.00] [unit_price .5|10.00]")
    found.runners_up.append(Entity("amount", (2,), 0.3))
    assert rows(result(found)) == [["2", "5.00", "10.00"]]
    assert rows(result(found, checks=False)) == [["2", "5.00"]]


@pytest.mark.parametrize("doubtful", ["3", "1"])
def test_a_second_reading_that_arithmetic_does_not_single_out_is_no_cell(doubtful: str) -> None:
    found = result(f"[quantity? .3|{doubtful}] [unit_price|5.00] [amount|5.00]")
    assert rows(found) == [["5.00", "5.00"]]


def test_a_product_that_is_also_a_currency_code_is_no_currency() -> None:
    assert "currency" not in result("[description|PAPER CUP] [amount|5.00]").fields
    assert result("[description|PAPER] CUP [amount|5.00]").fields["currency"].value == "CUP"


def test_arithmetic_settles_three_decimals() -> None:
    found = result("[quantity|1.500] [unit_price|4] [amount|6]")
    assert (rows(found), codes(found)) == ([["1.500", "4", "6"]], [])


@pytest.mark.parametrize(
    "rest",
    [
        "10% [amount|54.00]",
        "6.00 [amount|54.00]",
        "10 20% [amount|64.80]",
        "[amount|72.00]\nVAT 20%",
        "[amount|-60.00]",
    ],
)
def test_discount_and_tax_columns_are_no_mismatch(rest: str) -> None:
    assert codes(result(f"[quantity|3] [unit_price|20.00] {rest}")) == []


def test_a_row_that_does_not_multiply_out_warns_and_stays_as_printed() -> None:
    found = result("[quantity|3] [unit_price|20.00] [amount|66.00]")
    assert (rows(found), codes(found)) == ([["3", "20.00", "66.00"]], ["item_mismatch"])
    assert found.items[0]["amount"].confidence < 0.7
