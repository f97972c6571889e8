import csv
import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bros_cli.commands.app import app
from bros_cli.datasets.reading import document_files, read_data
from bros_cli.document.serial import dumps
from bros_cli.errors import InputError
from tests.labelling.typed_pages import typed


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in (".png", ".jpg"):
        Image.new("L", content).save(path)
    else:
        path.write_text(content if isinstance(content, str) else json.dumps(content))


def labelled(document):
    return [(entity.label, document.text_of(entity.words)) for entity in document.entities]


def linked(document):
    texts = [text for _, text in labelled(document)]
    return {(link.label, texts[link.parent], texts[link.child]) for link in document.links}


@pytest.fixture
def funsd(tmp_path):
    parts = [
        ("question", ["To", " "], [[0, 2]]),
        ("question", ["Name"], [[1, 2], [1, 3], [1, 4]]),
        ("answer", ["Example", "Ltd"], [[0, 2], [1, 2]]),
        ("answer", [""], [[1, 3]]),
        ("other", ["page"], [[1, 4]]),
    ]
    form = [
        {
            "id": number,
            "label": label,
            "linking": links,
            "words": [
                {"text": text, "box": [50 * at, 20 * number, 50 * at + 40, 20 * number + 10]}
                for at, text in enumerate(words)
            ],
        }
        for number, (label, words, links) in enumerate(parts)
    ]
    put(tmp_path / "training_data/annotations/a.json", {"form": form})
    put(tmp_path / "training_data/images/a.png", (200, 100))
    return tmp_path / "training_data"


def test_funsd_keeps_both_parents_and_drops_blank_words(funsd):
    [document] = read_data(funsd)
    assert [word.text for word in document.words] == ["To", "Name", "Example", "Ltd", "page"]
    assert document.words[1].quad == (0, 0.2, 0.2, 0.2, 0.2, 0.3, 0, 0.3)
    assert labelled(document) == [
        ("question", "To"),
        ("question", "Name"),
        ("answer", "Example Ltd"),
    ]
    assert [link[:3] for link in document.links] == [("link", 0, 2), ("link", 1, 2)]
    assert document_files(funsd) is None


def test_funsd_that_we_write_reads_back(funsd, tmp_path):
    result = CliRunner().invoke(
        app, ["convert", str(funsd), "--to", "funsd", "-o", f"{tmp_path}/out"]
    )
    assert result.exit_code == 0
    [before], [after] = read_data(funsd), read_data(tmp_path / "out")
    assert (after.entities, after.links) == (before.entities, before.links)
    assert after.words[3].quad == pytest.approx(before.words[3].quad, abs=1e-3)


def test_a_bad_box_is_named_by_file_and_word(funsd):
    path = funsd / "annotations/a.json"
    path.write_text(path.read_text().replace("[50, 40, 90, 50]", "[50, 40]"))
    with pytest.raises(InputError, match=r"a\.json, entity 2, word 1: "):
        list(read_data(funsd))


def test_a_whole_data_set_asks_for_a_split(funsd):
    with pytest.raises(InputError, match=r"name one of its splits: .*training_data"):
        read_data(funsd.parent)


@pytest.mark.parametrize("layout", ["json", "csv"])
def test_cord_groups_are_rows_from_the_name(tmp_path, layout):
    quad = dict(
        zip(["x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4"], [0, 0, 9, 0, 9, 9, 0, 9], strict=True)
    )
    lines = [
        ("menu.cnt", "2", 1),
        ("menu.nm", "Tea", 1),
        ("total.total_price", "8", 2),
        ("total.cashprice", "9", 2),
    ]
    receipt = {
        "meta": {"image_size": {"width": 10, "height": 10}},
        "valid_line": [
            {"category": label, "group_id": group, "words": [{"text": text, "quad": quad}]}
            for label, text, group in lines
        ],
    }
    if layout == "json":
        put(tmp_path / "json/receipt_00000.json", receipt)
    else:
        with (tmp_path / "dev.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["ground_truth"], [json.dumps(receipt)]])
    [document] = read_data(tmp_path)
    assert linked(document) == {("row", "Tea", "2"), ("row", "8", "9")}


@pytest.mark.parametrize(
    ("boxes", "key", "image"),
    [
        (
            "0325updated.task1train(626p)/X1.txt",
            "0325updated.task2train(626p)/X1.txt",
            "0325updated.task1train(626p)/X1.jpg",
        ),
        ("box/X1.txt", "entities/X1.txt", "img/X1.jpg"),
        ("box/X1.csv", "key/X1.json", "img/X1.jpg"),
    ],
)
def test_sroie_lines_are_cut_into_words_and_values_are_placed(tmp_path, boxes, key, image):
    lines = ["DEMO SHOP", "1, MOCK ROAD,", "NOWHERE", "DATE:25/12/18", "TOTAL 9.00", "CASH 9.00"]
    corners = "0,{0},90,{0},90,{1},0,{1},".format
    put(
        tmp_path / boxes,
        "\n".join(corners(15 * n, 15 * n + 10) + text for n, text in enumerate(lines)),
    )
    values = {
        "company": "DEMO SHOP",
        "date": "25/12/18",
        "address": "1, MOCK ROAD, NOWHERE",
        "total": "9.00",
    }
    put(tmp_path / key, values)
    put(tmp_path / image, (100, 100))
    [document] = read_data(tmp_path)
    assert dict(labelled(document)) == {**values, "date": "DATE:25/12/18"}
    assert [word.quad[0:3:2] for word in document.words[:2]] == [(0, 0.4), (0.5, 0.9)]
    assert document.words[document.entities[-1].words[0] - 1].text == "TOTAL"

    put(tmp_path / boxes, "\n1,2,3,DEMO")
    with pytest.raises(InputError, match="line 2: expected 8 coordinates"):
        list(read_data(tmp_path))


def test_scitsr_cells_link_across_spans_and_blanks(tmp_path):
    chunks = [
        ("Run time", 50, 30),
        ("ﬁrst", 0, 20),
        ("1", 50, 20),
        ("2", 90, 20),
        ("last", 0, 10),
        ("3", 90, 10),
    ]
    cells = [
        ("", 0, 0, 0),
        ("Run time", 0, 1, 2),
        ("first", 1, 0, 0),
        ("1", 1, 1, 1),
        ("2", 1, 2, 2),
    ]
    cells += [("last", 2, 0, 0), ("", 2, 1, 1), ("3", 2, 2, 2)]
    put(
        tmp_path / "chunk/t.chunk",
        {"chunks": [{"text": t, "pos": [x, x + 20, y, y + 5]} for t, x, y in chunks]},
    )
    records = [
        {
            "id": n,
            "content": text.split(),
            "start_row": row,
            "end_row": row,
            "start_col": start,
            "end_col": end,
        }
        for n, (text, row, start, end) in enumerate(cells)
    ]
    put(tmp_path / "structure/t.json", {"cells": records[::-1]})
    [document] = read_data(tmp_path)
    right = {("ﬁrst", "1"), ("1", "2"), ("last", "3")}
    below = {("Run time", "1"), ("Run time", "2"), ("ﬁrst", "last"), ("2", "3")}
    assert linked(document) == {("right", *pair) for pair in right} | {
        ("below", *pair) for pair in below
    }
    assert document.words[0].quad[1] < document.words[-1].quad[1]


def test_documents_come_from_files_folders_and_standard_input(tmp_path):
    lines = [dumps(typed("one word", source=name)) for name in "abc"]
    put(tmp_path / "1.jsonl", (lines[0] + lines[1]).decode())
    put(tmp_path / "more/2.json", lines[2].decode())
    put(tmp_path / "notes.json", {"about": "something else"})
    assert [document.source for document in read_data(tmp_path)] == ["a", "b", "c"]
    assert document_files(tmp_path) == [tmp_path / "1.jsonl", tmp_path / "more/2.json"]
    assert document_files(Path("-")) is None
    piped = CliRunner().invoke(app, ["convert", "-"], input=lines[0])
    assert json.loads(piped.stdout) == json.loads(lines[0])


@pytest.mark.parametrize(
    ("name", "message"), [("a.pdf", "bros ocr"), (".", "bros ocr"), ("none", "No such file")]
)
def test_what_is_no_data_gets_a_message(tmp_path, name, message):
    put(tmp_path / "a.pdf", "%PDF-1.4")
    with pytest.raises(InputError, match=message):
        list(read_data(tmp_path / name))
