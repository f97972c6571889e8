import json
from copy import deepcopy
from xml.etree import ElementTree

import pytest
from PIL import Image
from typer.testing import CliRunner

from bros_cli.commands.app import app
from bros_cli.datasets.reading import read_data
from bros_cli.document import Category, Entity, Link
from bros_cli.document.serial import dumps
from bros_cli.errors import InputError
from tests.labelling.typed_pages import typed

ORIGINAL = typed("From Example\nTools Ltd today\nDate:4.3.26", "Hinges    12    5.00")
ORIGINAL.entities = [Entity("name", (1, 2, 3), 0.5), Entity("goods", (6,)), Entity("qty", (7,))]
ORIGINAL.links = [Link("row", 1, 2)]
ORIGINAL.categories = [Category("document_type", "other")]
ORIGINAL.annotated = ["name", "goods", "qty", "a<b", "row", "document_type"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    arguments = ["convert", "-", "--to", "label-studio", "-o", str(folder)]
    assert CliRunner().invoke(app, arguments, input=dumps(ORIGINAL)).exit_code == 0
    return folder


@pytest.fixture
def task(folder):
    [task] = json.loads((folder / "tasks.json").read_text())
    return {**task, "annotations": deepcopy(task["predictions"])}


@pytest.fixture
def exported(tmp_path):
    def read(*tasks):
        (tmp_path / "export.json").write_text(json.dumps(tasks))
        return list(read_data(tmp_path / "export.json"))

    return read


def box(name, label, x, y, width, height, page=0, rotation=0):
    value = {"x": x, "y": y, "width": width, "height": height, "rotation": rotation}
    region = {"id": name, "type": "rectanglelabels", "item_index": page}
    return {**region, "value": {**value, "rectanglelabels": [label]}}


def texts(document):
    return [(entity.label, document.text_of(entity.words)) for entity in document.entities]


def test_tasks_fit_the_config_and_their_images(folder, task):
    config = ElementTree.parse(folder / "config.xml")
    assert [label.get("value") for label in config.iter("Label")] == ["a<b", "goods", "name", "qty"]
    names = {element.get("name") for element in config.iter()}
    results = task["predictions"][0]["result"]
    assert {result.get(end) for result in results for end in ("from_name", "to_name")} <= names
    image = task["data"]["pages"][results[1]["item_index"]].removeprefix("/data/local-files/?d=")
    with Image.open(folder / image) as page:
        x, y, width, height = (
            results[1]["value"][side] / 100 for side in ("x", "y", "width", "height")
        )
        area = [
            side * size
            for side, size in zip((x, y, x + width, y + height), page.size * 2, strict=True)
        ]
        assert page.crop(area).convert("L").getextrema()[0] < 100


def test_accepted_predictions_come_back_word_for_word(task, exported):
    [document] = exported(task)
    assert document.entities == [entity._replace(confidence=None) for entity in ORIGINAL.entities]
    for part in ("words", "links", "categories", "annotated"):
        assert getattr(document, part) == getattr(ORIGINAL, part)


def test_moved_new_and_turned_boxes_take_the_words_under_them(task, exported):
    results = task["annotations"][0]["result"]
    results[0] = box(results[0]["id"], "name", 0, 3.4, 9.5, 1.6)
    results += [box("part", "day", 6, 5.2, 5, 1.2), box("turned", "sum", 21, 1.5, 3, 4, 1, 90)]
    [document] = exported(task)
    assert dict(texts(document)) == {
        "name": "Tools Ltd",
        "goods": "Hinges",
        "qty": "12",
        "day": "Date:4.3.26",
        "sum": "5.00",
    }
    assert {"day", "sum"} < set(document.annotated)


def test_a_relation_in_any_direction_joins_the_item_at_its_head(task, exported):
    relation = {"type": "relation", "from_id": "new", "to_id": "entity2", "direction": "right"}
    task["annotations"][0]["result"] += [box("new", "sum", 15, 1.5, 6, 2, page=1), relation]
    [document] = exported(task)
    assert document.links == [Link("row", 1, 2), Link("row", 1, 3)]


def test_a_box_without_words_does_not_teach_that_its_field_is_absent(task, exported):
    task["annotations"][0]["result"][0]["value"]["x"] = 60
    [document] = exported(task)
    assert "name" not in document.annotated
    assert [notice.code for notice in document.warnings] == ["empty_box"]


def test_predictions_that_nobody_submitted_are_no_labels(task, exported):
    skipped = {**task, "annotations": [{"result": [], "was_cancelled": True}]}
    assert len(exported(skipped, task, {**task, "annotations": []})) == 1
    with pytest.raises(InputError, match="no task has a submitted annotation"):
        exported(skipped)
    with pytest.raises(InputError, match=r"task 1: .*JSON-MIN"):
        exported({"label": []})


def test_an_existing_folder_is_kept(folder):
    arguments = ["convert", "-", "--to", "label-studio", "-o", str(folder)]
    assert CliRunner().invoke(app, arguments, input=dumps(ORIGINAL)).exit_code == 2
