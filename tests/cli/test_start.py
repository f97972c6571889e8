import os
import subprocess
import sys

from bros_cli import __version__
from tests.processes import bros


def test_version():
    assert bros("--version").stdout == f"bros {__version__}\n"


def test_help_imports_nothing_heavy():
    report = bros("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.split()[-1] for line in report.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "rich", "torch", "onnxruntime", "pypdfium2", "PIL"})


def test_the_process_that_only_prints_results_imports_nothing_heavy():
    modules = "bros_cli.api, bros_cli.commands.result_formats, bros_cli.commands.skip_done"
    command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    assert {b"numpy", b"onnxruntime"}.isdisjoint(subprocess.check_output(command).split())


def test_a_worker_that_was_started_early_and_never_needed_leaves_nothing(tmp_path):
    # Its output pipes would keep `bros` from returning, and its scratch folder would stay.
    run = bros("extract", "--no-such-flag", env={**os.environ, "TMPDIR": str(tmp_path)})
    assert run.returncode == 2
    assert not list(tmp_path.iterdir())


def test_the_shell_completes_options():
    request = {"_BROS_COMPLETE": "complete_bash", "COMP_WORDS": "bros ocr --eng", "COMP_CWORD": "2"}
    command = [sys.executable, "-c", "from bros_cli.commands.app import app; app(prog_name='bros')"]
    assert subprocess.check_output(command, env=os.environ | request) == b"--engine\n"


def test_doctor_tells_what_is_optional_from_what_is_missing(tmp_path):
    run = bros("doctor", "--device", "cpu", env={**os.environ, "PATH": str(tmp_path)})
    rows = dict(line.split(maxsplit=1) for line in run.stdout.splitlines())
    assert run.returncode == 0
    assert (
        rows["device"].startswith("cpu") and "total" in rows["model"] and "deu" in rows["rapidocr"]
    )
    assert rows["tesseract"].startswith("optional: Tesseract is not installed")
    assert bros("doctor", "--model", tmp_path).returncode == 3
