import csv
import json
import os
import pty
import random
import subprocess
import sys
from importlib.resources import files

import jsonschema
import pytest

import bros_cli
from tests.processes import BROS, INVOICE, ROOT, bros
from tests.scans import pdf, rendered, saved


def validate(record, name):
    schema = json.loads(files("bros_cli").joinpath(f"schemas/{name}.schema.json").read_text())
    jsonschema.validate(record, schema)


def values(result):
    return {name: field["value"] for name, field in result["fields"].items()}


def lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.fixture(scope="module")
def result():
    run = bros("extract", INVOICE)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


@pytest.fixture
def blank(tmp_path):
    (tmp_path / "blank.pdf").write_bytes(pdf(lambda canvas: None))
    return tmp_path / "blank.pdf"


def test_the_api_gives_what_the_command_does(result):
    assert values(result)["total"] == "3013.50"
    assert json.loads(json.dumps(bros_cli.extract(INVOICE).to_json())) == result
    document = bros_cli.read(INVOICE.read_bytes())
    assert bros_cli.extract(document, bros_cli.load_model()).fields["total"].value == "3013.50"
    with pytest.raises(bros_cli.BrosError, match="no such file"):
        bros_cli.read("absent.pdf")


def test_piped_documents_give_the_same_result_in_any_word_order(result):
    document = json.loads(bros("ocr", INVOICE).stdout)
    validate(document, "document")
    words = random.Random(0).sample(document["words"], len(document["words"]))
    piped = f"{json.dumps(document)}\n{json.dumps(document | {'words': words})}\n"
    assert lines(bros("extract", "-", stdin=piped.encode())) == [result] * 2


def test_a_turned_scan_gives_the_same_fields(result):
    scan = rendered(INVOICE.read_bytes(), 200).rotate(90, expand=True)
    assert values(bros_cli.extract(saved(scan)).to_json()) == values(result)


def test_a_failure_outranks_a_gate_and_every_line_fits_the_schema(blank):
    run = bros("extract", INVOICE, blank, "absent.pdf", "--require", "total")
    found, empty, failed = lines(run)
    assert (run.returncode, found["status"], failed["status"]) == (1, "ok", "error")
    assert (empty["status"], empty["fields"]) == ("review", {})
    assert [warning["code"] for warning in empty["warnings"]] == ["blank_page", "missing_field"]
    for record in (found, empty, failed):
        validate(record, "result")
    with pytest.raises(jsonschema.ValidationError):
        validate(found | {"status": "error"}, "result")


def test_predictions_fit_the_document_schema():
    (document,) = lines(bros("extract", INVOICE, "--format", "document"))
    validate(document, "document")
    assert "total" in {entity["label"] for entity in document["entities"]}


def test_skip_done_retries_failures_and_remembers_gates(tmp_path, blank):
    late, output = tmp_path / "late.pdf", tmp_path / "out.csv"
    arguments = ["extract", blank, late, "-o", output, "--skip-done", "--require", "total"]
    assert bros(*arguments).returncode == 1
    late.write_bytes(INVOICE.read_bytes())
    assert bros(*arguments).returncode == 4
    rows = csv.DictReader(output.read_text().splitlines())
    assert [(row["source"], row["status"], row["total"]) for row in rows] == [
        (str(blank), "review", ""),
        (str(late), "ok", "3013.50"),
    ]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("--require totl", 2, "the model's fields are"),
        ("--currency dollars", 2, "ISO 4217"),
        ("--model nowhere", 3, "no model in nowhere"),
    ],
)
def test_a_false_start_leaves_the_output_alone(tmp_path, arguments, code, cause):
    (tmp_path / "out").write_text("earlier")
    run = bros("extract", INVOICE, "-o", tmp_path / "out", *arguments.split())
    assert (run.returncode, (tmp_path / "out").read_text()) == (code, "earlier")
    assert cause in run.stderr


def test_a_terminal_gets_tables_and_a_progress_bar():
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    command = [*BROS, "extract", INVOICE, INVOICE]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        shown = subprocess.run(["cat"], stdin=screen, capture_output=True).stdout.decode()
    os.close(screen)
    assert shown.count("invoice_number") == 2
    assert "Extracting" in shown and "bros.result" not in shown


def test_a_digital_pdf_needs_no_heavy_import():
    heavy = {"torch", "transformers", "PIL", "cv2", "faker", "babel", "rich", "distributed"}
    script = "import sys, bros_cli; bros_cli.extract(sys.argv[1], bros_cli.load_model(None, 'cpu'))"
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)", INVOICE]
    assert heavy.isdisjoint(subprocess.check_output(command, text=True).split())


def test_the_example_pipeline_sorts_a_folder(tmp_path, blank):
    (tmp_path / "bill.pdf").write_bytes(INVOICE.read_bytes())
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    command = ["sh", ROOT / "examples" / "pipeline.sh", tmp_path, tmp_path / "out"]
    run = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True)
    assert run.returncode == 4
    rows = list(csv.DictReader((tmp_path / "out" / "fields.csv").read_text().splitlines()))
    assert [row["status"] for row in rows] == ["ok", "review"]
    assert "Product photography" in (tmp_path / "out" / "items.csv").read_text()
