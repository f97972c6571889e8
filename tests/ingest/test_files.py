import json
import struct
from pathlib import Path

import pytest

from bros_cli.document import Entity, Link
from bros_cli.document.serial import dumps, to_json
from bros_cli.errors import InputError
from bros_cli.ingest import options, reader
from bros_cli.ingest.files import list_files
from bros_cli.ingest.limits import MAX_BYTES
from bros_cli.ingest.reader import read_documents
from tests.scans import WORDS, draw_lines, pdf, picture, read, saved, texts


def names(folder):
    files, skipped = list_files([folder])
    return [file.relative_to(folder).as_posix() for file in files], skipped


def test_a_folder_gives_what_has_the_suffix_or_signature_of_a_scan(tmp_path):
    (tmp_path / "b").mkdir()
    contents = {
        "c.PDF": b"",
        "b/no suffix": pdf(),
        "a.txt": saved(picture()),
        "notes.txt": b"BMW parts",
        "words.jsonl": dumps(read(pdf())),
        "._c.PDF": b"\0\5\26\7",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert names(tmp_path) == (["a.txt", "b/no suffix", "c.PDF"], 3)


def test_a_folder_without_scans_gives_its_ocr_output(tmp_path):
    (tmp_path / "a.json").write_text('{"DocumentMetadata": {"Pages": 1}, "Blocks": []}')
    (tmp_path / "b.jsonl").write_bytes(dumps(read(pdf())))
    (tmp_path / "settings.json").write_text('{"colour": "red"}')
    assert names(tmp_path) == (["a.json", "b.jsonl"], 1)


def test_a_header_before_a_pdf_is_allowed():
    assert texts(read(b"Content-Type: application/pdf\r\n\r\n" + pdf())) == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (pdf()[:400], "the PDF is damaged"),
        (b"<html>Please log in</html>", "not a PDF"),
        ('{"format": "bros.document/1"}'.encode("utf-16"), "the file is UTF-16"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "bill.pdf").write_bytes(content)
    with pytest.raises(InputError, match=f"bill.pdf: {cause}"):
        list(read_documents(tmp_path / "bill.pdf"))


def test_saved_documents_pass_through_in_any_layout():
    document = read(pdf(draw_lines, draw_lines))
    document.entities = [Entity("a", (0,))] * 200 + [Entity("b", (10,)), Entity("b", (11, 12))]
    document.links = [Link("row", 0, 200), Link("row", 200, 201)]
    assert list(read_documents(dumps(document) * 2)) == [document] * 2
    assert read(json.dumps(to_json(document), indent=2, sort_keys=True).encode()) == document
    second = read(dumps(document), pages="2")
    assert second.words == document.words[10:]
    assert second.entities == [Entity("b", (0,)), Entity("b", (1, 2))]
    assert second.links == [Link("row", 0, 1)]


def test_too_many_bytes_or_pixels_are_refused_unread(tmp_path: Path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="bytes, and the limit is 1,000,000,000"):
        list(read_documents(tmp_path / "huge.pdf"))
    bitmap = saved(picture(), "BMP")
    with pytest.raises(InputError, match="400,000,000 pixels, and the limit"):
        read(bitmap[:18] + struct.pack("<ii", 20_000, 20_000) + bitmap[26:])


def test_too_many_pages_or_words_are_refused(monkeypatch):
    data = pdf(*[draw_lines] * 3)
    document = dumps(read(data))
    monkeypatch.setattr(reader, "MAX_WORDS", 25)
    for source in (data, document):
        with pytest.raises(InputError, match="30 words, and the limit is 25"):
            read(source)
    monkeypatch.setattr(options, "MAX_PAGES", 2)
    with pytest.raises(InputError, match="3 pages, and the limit is 2; choose some with --pages"):
        read(data)
    assert len(read(data, pages="1-2").pages) == 2
