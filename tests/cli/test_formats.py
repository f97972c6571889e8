import csv

import pytest

from bros_cli.api import Extraction
from bros_cli.codec.schema import Label, Schema
from bros_cli.commands.output import open_output
from bros_cli.commands.result_formats import writer_for
from bros_cli.document import Notice
from bros_cli.errors import UsageError
from bros_cli.extraction.results import Field, Result

SCHEMA = Schema((Label("name"), Label("tags", role="repeating"), Label("sum", "number", "cell")))


def field(value):
    return Field(value, value, 0.9)


def written(name, result):
    writer = writer_for(name, SCHEMA)
    return (writer.layout.header + writer.render(Extraction(result))).decode()


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        (" @cmd", "' @cmd"),
        ("-2+3", "'-2+3"),
        ("-45.00", "-45.00"),
        ('say "007", twice', 'say "007", twice'),
        ("\t=1\x1b[2J", r"\t=1\x1b[2J"),
    ],
)
def test_text_stays_text_in_csv(text, cell):
    result = Result(text, fields={"name": field(text)}, items=[{"sum": field(text)}, {}])
    (row,) = csv.DictReader(written("csv", result).splitlines())
    assert (row["source"], row["name"]) == (cell, cell)
    items = csv.DictReader(written("items-csv", result).splitlines())
    assert [(item["item"], item["sum"]) for item in items] == [("1", cell), ("2", "")]


def test_csv_holds_lists_warnings_and_errors():
    result = Result("a", fields={"tags": [field("x"), field("y")]}, warnings=[Notice("c", "odd")])
    assert written("csv", result) == "source,status,name,tags,warnings,error\na,ok,,x; y,odd,\n"
    assert written("csv", Result.failed("a", "empty")).endswith("\na,error,,,,empty\n")


def test_text_stays_text_on_a_terminal():
    table = written("table", Result("[red]a.pdf", fields={"name": field("[/b]\x1b[2J:smile:")}))
    assert "[red]a.pdf" in table and r"[/b]\x1b[2J:smile:" in table


def test_a_file_is_replaced_only_when_it_is_complete(tmp_path):
    path = tmp_path / "out"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    with pytest.raises(UsageError), open_output(path, [tmp_path]):
        pass
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
