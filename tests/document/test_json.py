import io

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bros_cli.document import Category, Document, Entity, Link, Notice, Page, Word, rectangle
from bros_cli.document.serial import dumps, from_json, load_lines, loads, to_json
from bros_cli.errors import InputError
from tests import tiny

SHARES = st.floats(0, 1)
CONFIDENCES = st.none() | SHARES


@st.composite
def documents(draw):
    def quad():
        (left, right), (top, bottom) = (sorted(draw(st.tuples(SHARES, SHARES))) for _ in "xy")
        return rectangle(left, top, right, bottom)

    words = [Word(text, 2, quad(), draw(SHARES)) for text in draw(st.lists(st.text(), max_size=5))]
    entities = [Entity(draw(st.text()), (i,), draw(CONFIDENCES)) for i in range(len(words))]
    return Document(
        source=draw(st.text()),
        pages=[Page(2, draw(st.floats(1, 1e5)), 842.0, draw(st.floats(0, 360)), "rapidocr")],
        words=words,
        entities=entities,
        links=[Link("row", 0, child, draw(CONFIDENCES)) for child in range(1, len(entities))],
        categories=[Category("document_type", "invoice", draw(CONFIDENCES))],
        annotated=draw(st.none() | st.lists(st.text(), max_size=2)),
        types={"total": "amount"},
        warnings=[Notice("blank_page", draw(st.text()))],
    )


@settings(max_examples=50)
@given(documents())
def test_documents_round_trip(document):
    assert list(load_lines(io.BytesIO(dumps(document) * 2), "file")) == [document, document]


def with_quad(quad):
    record = to_json(tiny.form(0))
    record["words"][3]["quad"] = quad
    return record


@pytest.mark.parametrize(
    "edges", [(0.2, 0.1, 0.1, 0.3), (0.1, 0.3, 0.2, 0.1), (0.1, 0.1, 0.2, 0.3)]
)
def test_swapped_corners_are_mended(edges):
    document = from_json(with_quad(list(rectangle(*edges))))
    assert document.words[3].quad == rectangle(0.1, 0.1, 0.2, 0.3)


def test_a_word_on_a_turned_page_keeps_its_corners():
    upside_down = rectangle(0.2, 0.3, 0.1, 0.1)
    record = with_quad(list(upside_down))
    record["pages"][0]["angle"] = 180
    assert from_json(record).words[3].quad == upside_down


def test_whole_numbers_may_have_a_point():
    record = to_json(tiny.form(0))
    record["entities"][0]["words"], record["words"][0]["page"] = [1.0], 1.0
    assert dumps(from_json(record)) == dumps(loads(dumps(tiny.form(0))))


def test_an_overhang_is_clipped():
    document = from_json(with_quad(list(rectangle(-0.01, 0.9, 0.2, 1.02))))
    assert document.words[3].quad == rectangle(0, 0.9, 0.2, 1)


def test_pixels_get_a_message_naming_file_line_and_word():
    lines = [dumps(tiny.form(0)), orjson.dumps(with_quad(list(rectangle(10, 20, 90, 40))))]
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: word 3 \('\w+'\).*pixels"):
        list(load_lines(lines, "a.jsonl"))


def test_indented_documents_with_a_bom_and_crlf_read_the_same():
    document = tiny.form(0)
    indented = orjson.dumps(to_json(document), option=orjson.OPT_INDENT_2) + b"\n\n"
    saved = b"\xef\xbb\xbf" + (indented * 2).replace(b"\n", b"\r\n")
    assert list(load_lines(io.BytesIO(saved), "file")) == [document, document]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "bros.result/1"}, "expected format"),
        ({"entities": [{"label": "a", "words": [999]}]}, "entity 0 names word 999"),
        ({"links": [{"label": "a", "from": 0, "to": -1}]}, "link 0 names entity -1"),
        ({"words": [{"text": 7, "page": 1, "quad": [0] * 8}]}, "must be a string"),
        ({"words": [{"text": "a", "page": 5, "quad": [0] * 8}]}, "page 5 is not among"),
        ({"words": [{"text": "a", "page": 1}]}, "'quad' is missing"),
    ],
)
def test_a_broken_document_says_what_is_wrong(change, message):
    with pytest.raises(InputError, match=message):
        loads(orjson.dumps(to_json(tiny.form(0)) | change))
