import json
from datetime import date, datetime

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from bros_cli.commands.app import app
from bros_cli.datasets.labelling.table import read_table
from bros_cli.document.serial import dumps
from bros_cli.errors import InputError
from tests.labelling.typed_pages import typed

PAGES = {
    "in/a.pdf": "Date 4 March 2026\nTea    1.250   5.00\nRice   2       3.00\nSum    1.234,50 €",
    "in/b.pdf": "Date 25.03.2026\nSalt   3       1.00\nSum    7,00 €",
}
CLEAN = """file,day,sum,items.goods,items.kg
a.pdf,2026-03-04,1234.5,Tea,1.25
a.pdf,2026-03-04,1234.5,Rice,2
b.pdf,2026-03-25,7,Salt,3
"""
RECORDS = [
    {
        "file": "a.pdf",
        "day": "2026-03-04",
        "sum": 1234.5,
        "items": [{"goods": "Tea", "kg": 1.25}, {"goods": "Rice", "kg": 2}],
    },
    {"file": "b.pdf", "day": "2026-03-25", "sum": 7, "items": [{"goods": "Salt", "kg": 3}]},
]
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";")
    .replace(".5", ",50")
    .replace(".25", ",250"),
    "tabs": CLEAN.replace(",", "\t"),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title and empty rows": "Deliveries, March\n,,,,\n" + CLEAN.replace("\nb", "\n\n,,,,\nb"),
    "header case": CLEAN.replace("file,day,sum,items.goods", " File Name,DAY,Sum:,Items.Goods"),
    "day first": CLEAN.replace("2026-03-04", "4/3/26").replace("2026-03-25", "25/3/26"),
    "month first": CLEAN.replace("2026-03-04", "3/4/2026 0:00").replace(
        "2026-03-25", "3/25/2026 0:00"
    ),
    "money": CLEAN.replace("1234.5", '"€1,234.50"').replace(",7,", ",€7.00,"),
    "day counts": CLEAN.replace("2026-03-04", "46085").replace("2026-03-25", "46106"),
    "exponents": CLEAN.replace("1234.5", "1.2345E+03"),
    "merged cells": CLEAN.replace("a.pdf,2026-03-04,1234.5,Rice", ",,,Rice"),
    "no suffix": CLEAN.replace(".pdf", ""),
    "another machine's paths": CLEAN.replace("\na.pdf", "\nC:\\Scans\\A.PDF"),
    "JSON lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON": json.dumps(RECORDS, indent=2),
}


@pytest.fixture
def run(tmp_path):
    documents = tmp_path / "documents.jsonl"
    documents.write_bytes(b"".join(dumps(typed(text, source=name)) for name, text in PAGES.items()))

    def label(table, *options):
        if isinstance(table, str):
            (tmp_path / "values").write_bytes(table.encode())
        else:
            table.save(tmp_path / "values")
        arguments = [documents, "--values", tmp_path / "values", "-j", 1, *options]
        return CliRunner().invoke(app, ["label", *map(str, arguments)])

    return label


def test_the_report_gives_each_columns_type_and_what_was_not_placed(run):
    result = run(CLEAN.replace(",7,", ",8,") + "c.pdf,,,,\n")
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) == 2
    assert [" ".join(line.split()) for line in result.stderr.splitlines()] == [
        "in/b.pdf: sum '8': not found",
        "warning: rows without an input: c.pdf",
        "day field date 2 of 2",
        "sum field amount 1 of 2",
        "goods item text 3 of 3",
        "kg item number 3 of 3",
        "placed 9 of 10 values on 2 documents",
    ]


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it_gives_the_same_labels(run, way):
    result = run(SAVED[way])
    assert "placed 10 of 10" in result.stderr
    assert result.stdout == run(CLEAN).stdout


def test_a_workbook_may_have_its_items_on_a_second_sheet(run):
    book = Workbook()
    rows = [
        ["file", "day", "sum"],
        ["a.pdf", datetime(2026, 3, 4), 1234.5],
        ["b.pdf", date(2026, 3, 25), 7],
    ]
    for row in [["March"], [], *rows]:
        book.active.append(row)
    items = book.create_sheet("Items")
    for row in [
        ["file", "goods", "kg"],
        ["a.pdf", "Tea", 1.25],
        ["a.pdf", "Rice", 2],
        ["b.pdf", "Salt", 3],
    ]:
        items.append(row)
    assert run(book).stdout == run(CLEAN).stdout


def test_columns_that_change_within_files_are_items(tmp_path):
    path = tmp_path / "values.csv"
    path.write_text("file,no,goods,kg\na,1,Tea,1\na,1,Rice,2\nb,2,Salt,3\nb,2,Oil,4\n")
    table = read_table(path)
    assert table.item_labels == ["goods", "kg"]
    assert [list(record.fields) for record in table.records] == [["no"], ["no"]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,sum\na.pdf,7\n", "has a `file` column"),
        ("file,sum\na.pdf,1,50\n", "line 2: '50' has no header"),
        ("file,sum\na.pdf,1\nb.pdf,2\na.pdf,3\n", "line 4: 'a.pdf' has a second sum"),
        ("file,sum,Sum\na.pdf,1,2\n", "two columns are named 'sum'"),
        ('file,name\na.pdf,"Tea\nb.pdf,Salt\n', "line 2: check its quotes"),
        ("file,value\na.pdf,1\n", "'value' has a fixed meaning"),
        ('{"file": "a.pdf"}\n{"file": \n', "line 2: not valid JSON"),
        ("file,sum\nx.pdf,1\n", "no row fits; its files are x.pdf, and the inputs are in/a.pdf"),
        ("file,sum\na.pdf,999\n", "none of its values is printed"),
    ],
)
def test_a_bad_table_gets_a_message_and_leaves_the_output_alone(run, tmp_path, table, message):
    output = tmp_path / "out.jsonl"
    output.write_text("kept")
    result = run(table, "-o", output)
    assert result.exit_code == 1
    assert message in result.stderr
    assert output.read_text() == "kept"


def test_the_table_is_never_overwritten(run, tmp_path):
    assert run(CLEAN, "-o", tmp_path / "values").exit_code == 2
    assert (tmp_path / "values").read_text() == CLEAN


def test_one_row_is_never_used_for_two_files(tmp_path):
    path = tmp_path / "values.csv"
    path.write_text("file,sum\na.pdf,1\nmay/b.pdf,2\njune/b.pdf,3\n")
    table = read_table(path)
    assert table.record_for("scans/june/b.pdf").where == "line 4"
    assert table.record_for("scans/july/b.pdf") is None
    assert table.record_for("may/a.pdf").where == "line 2"
    with pytest.raises(InputError, match="fits both"):
        table.record_for("june/a.pdf")
