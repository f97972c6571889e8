import pytest

from bros_cli.datasets.labelling.comparing import Extracted, Found, Miss, Tally, compare
from bros_cli.datasets.labelling.table import read_table

TYPES = {"day": "date", "sum": "amount", "name": "text", "goods": "text", "kg": "number"}


@pytest.fixture
def scored(tmp_path):
    def score(table, fields, items=()):
        (tmp_path / "values.csv").write_text(table)
        document = Extracted("in/a.pdf", fields, items, TYPES)
        return compare(read_table(tmp_path / "values.csv"), [document])

    return score


def found(value):
    return Found(value, value)


def test_values_are_compared_by_type(scored):
    fields = {"day": found("2026-03-25"), "sum": found("1234.50"), "name": found("EXAMPLE, Ltd.")}
    comparison = scored("file;day;sum;name\na.pdf;25.3.26;1.234,5;Example Ltd\n", fields)
    assert comparison.fields == dict.fromkeys(fields, Tally(1, 1, 1))
    assert (comparison.misses, comparison.warnings) == ([], [])


def test_wrong_invented_and_unsettled_values_are_misses(scored):
    fields = {"day": Found(None, "03/04/26"), "sum": found("900"), "name": found("Example")}
    comparison = scored("file,day,sum,name\na.pdf,2026-04-03,9.00,\n", fields)
    assert comparison.misses == [
        Miss("in/a.pdf", "day", "03/04/26 (no value)", "2026-04-03"),
        Miss("in/a.pdf", "sum", "900", "9.00"),
        Miss("in/a.pdf", "name", "Example", None),
    ]
    assert comparison.fields["name"] == Tally(0, 1, 0)


def test_an_item_is_right_only_as_a_whole(scored):
    items = [
        {"goods": found(goods), "kg": found(kg)} for goods, kg in (("Rice", "2.0"), ("Tea", "5"))
    ]
    comparison = scored("file,items.goods,items.kg\na.pdf,Tea,1\na.pdf,Rice,2\n", {}, items)
    assert comparison.items == Tally(1, 2, 2)
    assert comparison.misses == [Miss("in/a.pdf", "items", "Tea | 5", "Tea | 1")]


def test_what_is_not_scored_is_named(scored):
    table = "file,day,sum,clerk\na.pdf,03/04/2026,?,Kim\nb.pdf,,,\n"
    comparison = scored(table, {"day": found("2026-04-03"), "sum": found("1")})
    assert comparison.fields == {"day": Tally(1, 1, 1)}
    assert [warning.rpartition(": ")[2] for warning in comparison.warnings] == [
        "b.pdf",
        "clerk",
        "day",
    ]
