from dataclasses import replace

import orjson
import pytest
from typer.testing import CliRunner

from bros_cli.commands.app import app
from bros_cli.commands.score_tables import print_report
from bros_cli.document import Entity
from bros_cli.training.scores import Scores
from tests import tiny


def test_the_three_link_scores_forgive_different_things():
    gold = tiny.form(2, rows=4)
    cut = next(index for index, entity in enumerate(gold.entities) if len(entity.words) > 1)
    found = replace(gold, entities=list(gold.entities))
    found.entities[cut] = Entity("answer", gold.entities[cut].words[:1])
    scores = Scores()
    scores.add(gold, found, gold.links[:2])
    recalls = {kind: score["recall"] for kind, score in scores.summary().items()}
    assert recalls == {
        "entities": 7 / 8,
        "links_paper": 1,
        "links_given_entities": 2 / 4,
        "links_end_to_end": 3 / 4,
    }


def test_labels_that_were_not_looked_for_are_not_scored():
    found = tiny.form(2)
    gold = replace(found, entities=found.entities[::2], links=[], annotated=["question"])
    scores = Scores()
    scores.add(gold, found, [])
    assert scores.summary()["entities"]["precision"] == 1


def bros(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture(scope="module")
def model(tmp_path_factory, forms, start):
    first, second = tmp_path_factory.mktemp("pretrained"), tmp_path_factory.mktemp("model")
    assert bros("pretrain", forms, "--from", start, "-o", first, "--steps=2", "-j1").exit_code == 0
    flags = ["--steps", 60, "--lr", 1e-3, "--no-export", "--jobs", 1]
    assert bros("finetune", forms, "--from", first, "-o", second, *flags).exit_code == 0
    return second


def test_the_commands_chain_and_report_every_order(forms, model, capsys):
    report = orjson.loads(bros("evaluate", forms, "--model", model, "--json").stdout)
    assert list(report["orders"]) == ["given", "shuffled", "xy", "yx"]
    assert report["orders"]["xy"]["entities"]["labels"]["question"]["f1"] > 0.9
    print_report(report)
    table = capsys.readouterr().out
    assert "shuffled" in table
    assert "equal by construction" in table


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        ("entities.f1=0.5", 0),
        ("entities.question.recall=0.5", 0),
        ("entities.f1=90", 2),
        ("values.f1=0.5", 2),
        ("entities.nothing.f1=0.5", 2),
    ],
)
def test_gates_are_met_or_refused(forms, model, gate, code):
    done = bros("evaluate", forms, "--model", model, "--order", "yx", "--fail-under", gate)
    assert done.exit_code == code


def test_values_are_scored_and_misses_listed(tmp_path, model):
    data, table = tiny.write_forms(tmp_path / "forms.jsonl", [50]), tmp_path / "values.jsonl"
    document = tiny.form(50)
    answers = sorted({document.text_of(entity.words) for entity in document.entities[1::2]})
    table.write_bytes(orjson.dumps({"file": "form-50", "answer": [*answers, "unprinted"]}))
    done = bros(
        "evaluate", data, "--model", model, "--values", table, "--fail-under", "values.f1=1"
    )
    report = orjson.loads(done.stdout)
    assert done.exit_code == 4
    assert report["values"]["recall"] == len(answers) / (len(answers) + 1)
    assert "unprinted" in [miss["wanted"] for miss in report["misses"]]
