"""`bros synth` as a user runs it."""

import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
from typer.testing import CliRunner

from bros_cli.commands.app import app
from bros_cli.datasets.synth.generate import synthesize
from bros_cli.datasets.synth.pdf import draw_pdf
from bros_cli.document import Document, Page, Word, rectangle
from bros_cli.document.serial import dumps, load_lines
from bros_cli.ingest.reader import read_documents


def test_output_depends_on_the_seed_alone() -> None:
    command = [sys.executable, "-m", "bros_cli", "synth", "-n", "110", "--seed", "3", "--jobs", "2"]
    other_hashes = os.environ | {"PYTHONHASHSEED": "11"}
    lines = subprocess.run(command, env=other_hashes, capture_output=True, check=True).stdout
    assert lines == b"".join(dumps(synthesize(3, index)) for index in range(110))
    assert synthesize(4, 0).words != synthesize(3, 0).words


def test_pdfs_are_named_by_their_documents(tmp_path: Path) -> None:
    output, folder = tmp_path / "documents.jsonl", tmp_path / "pdfs"
    result = CliRunner().invoke(app, ["synth", "-n", "3", "-o", str(output), "--pdf", str(folder)])
    assert result.exit_code == 0
    documents = list(load_lines(output.read_bytes().splitlines(), "output"))
    assert len(documents) == 3
    for document in documents:
        assert len(pypdfium2.PdfDocument(folder / document.source)) == len(document.pages)


def test_a_drawn_word_is_read_back_in_its_box() -> None:
    words = [
        Word("Größe:", 1, rectangle(0.1, 0.2, 0.16, 0.214)),
        Word("12,50€", 1, rectangle(0.7, 0.5, 0.77, 0.514)),
    ]
    (read,) = read_documents(draw_pdf(Document("page", [Page(1, 595, 842)], words)))
    assert [word.text for word in read.words] == ["Größe:", "12,50€"]
    for found, drawn in zip(read.words, words, strict=True):
        assert max(abs(a - b) for a, b in zip(found.quad, drawn.quad, strict=True)) < 0.004


def test_lang_chooses_the_language() -> None:
    text = CliRunner().invoke(app, ["synth", "-n", "20", "--lang", "nl"]).stdout.lower()
    assert "factuur" in text and "rechnung" not in text


def test_an_unknown_language_is_wrong_usage() -> None:
    result = CliRunner().invoke(app, ["synth", "-n", "1", "--lang", "en,xx"])
    assert result.exit_code == 2
    assert "'xx' is none of en, de" in result.stderr
