import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from bros_cli.codec.schema import Prediction
from bros_cli.commands.app import app
from bros_cli.datasets.synth.pdf import draw_pdf
from bros_cli.display.overlay import MASKED_AREA, entity_overlay, mask_overlay
from bros_cli.document import Document, Entity, Page
from bros_cli.document.serial import dumps
from tests.predictions import SCHEMA, prediction
from tests.show.browser import Browser, chromium

MARKUP = '</text><script>document.title="run"</script><img/src=x>&amp;"'
INVOICE = f"""
[seller_name|{MARKUP}]
[key|Date] [value|today]
[description|Nails] [amount|5.00]
---
Total [total .8|1.190,00 €]
"""
CHOSEN = "[...document.querySelectorAll('[aria-pressed=true] .value')].map(v => v.textContent)"


def labelled(text: str = INVOICE) -> Document:
    types = {label.name: label.type for label in SCHEMA.labels}
    return replace(prediction(text).document, types=types)


def show(source: Path | str, output: Path, *flags: str, stdin: bytes | None = None):
    return CliRunner().invoke(app, ["show", str(source), "-o", str(output), *flags], input=stdin)


def drawn(document: Document, output: Path, *flags: str) -> Path:
    run = show("-", output, *flags, stdin=dumps(document))
    assert run.exit_code == 0, run.output
    return output


@pytest.fixture(scope="module")
def browser(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Browser]:
    program = shutil.which("chromium")
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with chromium(program or "chromium", tmp_path_factory.mktemp("profile")) as running:
        yield running


def test_choosing_a_field_highlights_its_place(browser: Browser, tmp_path: Path) -> None:
    browser.open(drawn(labelled(), tmp_path / "page.html"))
    browser.click("[aria-controls=place-2-0]")
    assert browser.value(CHOSEN) == ["1190.00"]
    assert browser.value("""{
        const place = document.querySelector(".place.chosen"), box = place.getBoundingClientRect();
        const under = document.elementsFromPoint(box.x + box.width / 3, box.y + box.height / 2);
        [under.find(e => e.matches("text")).textContent, getComputedStyle(place).fill]
    }""") == ["1.190,00", "rgb(255, 212, 59)"]


def test_the_page_works_by_keyboard_and_from_the_places(browser: Browser, tmp_path: Path) -> None:
    browser.open(drawn(labelled(), tmp_path / "page.html"))
    steps = []
    for key in ("Tab", "Enter", "ArrowDown", "ArrowUp", "Escape"):
        browser.press(key)
        steps.append(browser.value(CHOSEN))
    assert steps == [[], [MARKUP], ["1190.00"], [MARKUP], []]
    browser.click("#place-1-1")
    assert browser.value(CHOSEN) == ["Nails"]


def test_the_documents_text_stays_text(browser: Browser, tmp_path: Path) -> None:
    document = replace(labelled(), source=f"</title>{MARKUP}")
    document.entities.append(Entity(MARKUP, (1,)))
    browser.open(drawn(document, tmp_path / "page.html"))
    assert browser.value("document.title") == document.source
    assert browser.value("document.querySelectorAll('script, img').length") == 1
    assert browser.value("document.querySelector('text').textContent") == MARKUP


def test_a_pdf_is_read_by_the_model_and_embedded(tmp_path: Path, monkeypatch) -> None:
    def predict(document: Document) -> Prediction:
        return Prediction(replace(document, entities=[Entity("total", (1,), 0.75)]))

    model = SimpleNamespace(name="stand-in", schema=SCHEMA, predict=predict)
    monkeypatch.setattr("bros_cli.extraction.extractor.load_model", lambda *_: model)
    (tmp_path / "a.pdf").write_bytes(draw_pdf(labelled("Total 1.190,00")))
    assert show(tmp_path / "a.pdf", tmp_path / "a.html").exit_code == 0
    page = (tmp_path / "a.html").read_text()
    assert all(part in page for part in (">1190.00<", ">0.75<", "data:image/webp", "stand-in"))


def test_the_picture_has_each_page_with_its_entities_tinted(tmp_path: Path) -> None:
    document = labelled("plain [total|________]\n---\n[tax|1]")
    pixels = np.asarray(Image.open(drawn(document, tmp_path / "a.png")), int)
    one_page = Image.open(drawn(document, tmp_path / "b.png", "--pages", "2"))
    assert pixels.shape[0] / one_page.height == pytest.approx(2, abs=0.05)
    tint = pixels[24 + 95, 24:, 2] - pixels[24 + 95, 24:, 0]
    plain, total = (int(1285 * (word.quad[0] + word.quad[2]) / 2) for word in document.words[:2])
    assert tint[plain] == 0
    assert tint[total] > 20


def test_a_document_is_drawn_on_its_source_image_which_is_never_overwritten(tmp_path: Path) -> None:
    scan, file = tmp_path / "scan.png", tmp_path / "scan.jsonl"
    Image.new("RGB", (300, 400), (250, 240, 10)).save(scan)
    file.write_bytes(dumps(replace(labelled("[total|5.00]"), source="scan.png")))
    assert show(file, tmp_path / "shown.png").exit_code == 0
    assert Image.open(tmp_path / "shown.png").getpixel((600, 900)) == (250, 240, 10)
    assert show(file, scan).exit_code == 2
    assert Image.open(scan).size == (300, 400)


def test_an_entity_has_one_outline_for_each_line() -> None:
    document = labelled("one two\nthree")
    document.entities.append(Entity("note", (0, 1, 2)))
    assert len(entity_overlay(document).marks[0].outlines) == 2


def test_masked_areas_lie_on_their_words_on_a_turned_page(tmp_path: Path) -> None:
    upright = labelled("some words to hide here\n" * 30)
    words = [
        word._replace(
            quad=tuple((np.reshape(word.quad, (4, 2))[:, ::-1] * (-1, 1) + (1, 0)).ravel())
        )
        for word in upright.words
    ]
    turned = replace(upright, pages=[Page(1, 800, 600, 90)], words=words)
    marks = mask_overlay(turned, seed=0).marks
    areas, hidden = (
        np.reshape([mark.outlines[0] for mark in marks if mark.label == label], (-1, 4, 2))
        for label in (MASKED_AREA, "masked by area")
    )
    centres = hidden.mean(axis=1)[:, None]
    inside = (centres >= areas.min(axis=1)) & (centres <= areas.max(axis=1))
    assert len(hidden) > 0
    assert inside.all(axis=2).any(axis=1).all()
    assert "masked alone" in drawn(turned, tmp_path / "masks.html", "--masks").read_text()


def test_a_file_of_documents_shows_the_chosen_one(tmp_path: Path) -> None:
    both, page = (
        dumps(labelled("[total|1.00]")) + dumps(labelled("[total|2.00]")),
        tmp_path / "a.html",
    )
    assert "--document" in show("-", page, stdin=both).stderr
    assert show("-", page, "--document", "2", stdin=both).stderr == ""
    assert ">2.00<" in page.read_text()


@pytest.mark.parametrize(
    ("content", "output", "flags", "code", "cause"),
    [
        (None, "a.png", [], 1, "no such file"),
        (b"%PDF-1.4 cut", "a.png", [], 1, "damaged"),
        (b"", "a.pdf", [], 2, ".png or .html"),
        (dumps(labelled()), "a.png", ["--document", "2"], 2, "fewer documents"),
        (dumps(labelled("[total|1]\n" + "---\n" * 20)), "a.png", [], 2, "--pages"),
    ],
    ids=["missing", "damaged", "suffix", "document", "pages"],
)
def test_a_failure_is_one_line_and_leaves_no_file(
    tmp_path: Path, content: bytes | None, output: str, flags: list[str], code: int, cause: str
) -> None:
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    run = show(tmp_path / "input", tmp_path / output, *flags)
    assert (run.exit_code, run.stderr.count("\n")) == (code, 1)
    assert cause in run.stderr
    assert {path.name for path in tmp_path.iterdir()} <= {"input"}
