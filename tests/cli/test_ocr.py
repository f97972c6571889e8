import json
import os

import pytest

from tests.processes import bros
from tests.scans import WORDS, pdf, picture, saved


def sources(text):
    return [json.loads(line)["source"] for line in text.splitlines()]


@pytest.fixture(autouse=True)
def mail(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mail").mkdir()
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / "mail" / name).write_bytes(pdf())
    return tmp_path / "mail"


def test_odd_names_are_read_and_bad_files_fail_alone(mail):
    (mail / "C [red] März.JPG").write_bytes(pdf())
    (mail / "bad \x1b[2J.png").write_bytes(saved(picture())[:999])
    (mail / "empty.pdf").touch()
    (mail / "notes.txt").write_text("call back")
    run = bros("ocr", "mail", "absent.pdf", "-", stdin=pdf())
    assert sources(run.stdout) == ["mail/C [red] März.JPG", "mail/a.pdf", "mail/b.pdf", "-"]
    assert [word["text"] for word in json.loads(run.stdout.splitlines()[-1])["words"]] == WORDS
    assert run.stderr.splitlines() == [
        "skipped 1 file: no PDF or image, and not named",
        r"error: mail/bad \x1b[2J.png: the image is damaged or cut off",
        "error: mail/empty.pdf: the file is empty",
        "error: absent.pdf: no such file or directory",
    ]
    assert run.returncode == 1


def test_a_broken_line_among_documents_fails_alone():
    first, second = bros("ocr", "mail").stdout.splitlines()
    run = bros("ocr", "-", stdin=f"{first}\n{first[:50]}\n{second}".encode())
    assert (run.returncode, run.stdout.splitlines()) == (1, [first, second])
    assert run.stderr.startswith("error: -, line 2: not valid JSON")


def test_skip_done_adds_only_what_is_missing(mail, tmp_path):
    whole = bros("ocr", "mail").stdout
    (tmp_path / "out.jsonl").write_text(whole[:-30])
    (mail / "a.pdf").write_bytes(b"would fail if it were read again")
    assert bros("ocr", "mail", "-o", "out.jsonl", "--skip-done").returncode == 0
    assert bros("ocr", mail, "-o", "out.jsonl", "--skip-done").returncode == 0
    assert (tmp_path / "out.jsonl").read_text() == whole


@pytest.mark.parametrize(
    "arguments",
    [
        "mail -o mail/a.pdf",
        "mail/b.pdf -o mail/a.pdf",
        "keep.txt -o ./keep.txt",
        "mail -o mail",
        "mail -o keep.txt --skip-done",
        "mail --skip-done",
        "mail -o keep.txt --pages first",
        "mail -o keep.txt --engine rapidocr --lang rus",
        "- - -o keep.txt",
    ],
)
def test_wrong_usage_destroys_nothing(mail, tmp_path, arguments):
    (tmp_path / "keep.txt").write_text("precious")
    run = bros("ocr", *arguments.split())
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert ((tmp_path / "keep.txt").read_text(), (mail / "a.pdf").read_bytes()) == (
        "precious",
        pdf(),
    )


def test_tesseract_is_missed_only_when_it_is_needed(mail, tmp_path):
    bare = {**os.environ, "PATH": str(tmp_path)}
    assert bros("ocr", "mail", "--lang", "rus", env=bare).returncode == 0
    run = bros("ocr", "mail", "--engine", "tesseract", env=bare)
    assert run.returncode == 3
    (message,) = run.stderr.splitlines()
    assert "Tesseract is not installed; run: " in message


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="no /dev/full")
def test_a_full_disk_is_one_line():
    run = bros("ocr", "mail", "-o", "/dev/full")
    assert (run.returncode, run.stderr) == (1, "error: /dev/full: No space left on device\n")
