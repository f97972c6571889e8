import csv
import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from bros_cli.commands.app import app
from tests.tiny import write_start

ROOT = Path(__file__).parents[2]


def blocks(language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL
    )


def test_the_tutorials_commands_run(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    briefly = ["--steps", "4", "--no-export", "--from", str(write_start(tmp_path / "start"))]
    results = {}
    for line in "".join(blocks("sh")).splitlines():
        program, *arguments = shlex.split(line)
        assert program == "bros"
        result = CliRunner().invoke(app, arguments + briefly * (arguments[0] == "finetune"))
        assert result.exit_code == 0, f"{line}\n{result.output}{result.exception!r}"
        results[arguments[0]] = result
    assert results["label"].stderr == blocks("text")[0]
    assert "delivery_date" in results["evaluate"].stdout
    with Path("runs/items.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {"product", "article", "quantity"} <= set(next(csv.reader(file)))
    assert Path("runs/review/tasks.json").is_file()
