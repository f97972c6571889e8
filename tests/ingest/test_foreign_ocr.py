"""The same words in each engine's format, laid out as its documentation describes."""

import json
from html import escape

import pytesseract
import pytest

from bros_cli.document import rectangle
from bros_cli.document.order import reading_order
from bros_cli.errors import InputError
from tests.scans import WORDS, needs_tesseract, picture, quad_of, read, texts, turned

WIDTH, HEIGHT = 1000, 500
TEXTS = ["007", "NA", '"quoted', "a\tb", "<Größe&>", "2"]
BOXES = [(100 * column, 0, 100 * column + 80, 20) for column in range(len(TEXTS))]
CONFIDENCES = [0, 0.5, 1, 1, 1, 1]
LINE = list(zip(TEXTS, BOXES, CONFIDENCES, strict=True))


def points(box):
    quad = rectangle(*box)
    return list(zip(quad[::2], quad[1::2], strict=True))


def hocr(line=LINE):
    words = " ".join(
        f"<span class='ocrx_word' title='bbox {left} {top} {right} {bottom}; x_wconf {100 * sure}'>"
        f"<strong>{escape(text)}</strong></span>"
        for text, (left, top, right, bottom), sure in line
    )
    title = f'image "a; bbox.png"; bbox 0 0 {WIDTH} {HEIGHT}'
    page = f"<div class='ocr_page' title='{title}'><p><span class='ocr_line'>{words}</span></div>"
    return f"<!doctype html>\n<meta charset=utf-8>\n<body>\n{page * 2}"


def alto(line=LINE):
    words = "<SP/>".join(
        f'<String CONTENT="{escape(text).replace(chr(9), "&#9;")}" WC="{sure}" HPOS="{left}" '
        f'VPOS="{top}" WIDTH="{right - left}" HEIGHT="{bottom - top}"/>'
        for text, (left, top, right, bottom), sure in line
    )
    block = f"<PrintSpace><TextBlock><TextLine>{words}</TextLine></TextBlock></PrintSpace>"
    page = f'<Page WIDTH="{WIDTH}" HEIGHT="{HEIGHT}" PHYSICAL_IMG_NR="0">{block}</Page>'
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout>{page * 2}</Layout></alto>'
    )


def tsv(line=LINE):
    names = "level page_num block_num par_num line_num word_num left top width height conf text"
    rows = [names.split()]
    for page in (1, 2):
        rows.append([1, page, 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT, -1, ""])
        rows.append([5, page, 1, 1, 1, 1, 0, 0, WIDTH, 2, 95, " "])
        for text, (left, top, right, bottom), sure in line:
            place = [left, top, right - left, bottom - top]
            rows.append([5, page, 2, 1, 1, 1, *place, 100 * sure, text])
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def textract_blocks(line=LINE, **page):
    ids = [f"word-{index}" for index in range(len(line))]
    blocks = [
        {"BlockType": "PAGE"},
        {"BlockType": "LINE", "Text": "x", "Relationships": [{"Type": "CHILD", "Ids": ids}]},
    ]
    for name, (text, box, sure) in zip(ids, line, strict=True):
        polygon = [{"X": x / WIDTH, "Y": y / HEIGHT} for x, y in points(box)]
        word = {"Id": name, "Text": text, "Confidence": 100 * sure}
        blocks.append({"BlockType": "WORD", **word, "Geometry": {"Polygon": polygon}})
    return [block | page for block in blocks]


def textract(line=LINE):
    return json.dumps({"Blocks": textract_blocks(line, Page=1) + textract_blocks(line, Page=2)})


def textract_page_by_page():
    return json.dumps([{"Blocks": textract_blocks()}] * 2)


def azure_words(text_key, box_key, shape):
    return [{text_key: text, box_key: shape(box), "confidence": sure} for text, box, sure in LINE]


def azure():
    words = azure_words("content", "polygon", lambda box: [v / 100 for v in rectangle(*box)])
    page = {"width": WIDTH / 100, "height": HEIGHT / 100, "unit": "inch", "words": words}
    pages = [{"pageNumber": number, **page} for number in (1, 2)]
    return json.dumps({"status": "succeeded", "analyzeResult": {"pages": pages}}, indent=2)


def azure_client():
    words = azure_words(
        "content", "polygon", lambda box: [{"x": x, "y": y} for x, y in points(box)]
    )
    page = {"width": WIDTH, "height": HEIGHT, "unit": "pixel", "words": words}
    return json.dumps({"pages": [{"page_number": number, **page} for number in (1, 2)]})


def azure_read():
    words = azure_words("text", "boundingBox", lambda box: rectangle(*box))
    page = {"width": WIDTH, "height": HEIGHT, "unit": "pixel", "lines": [{"words": words}]}
    return json.dumps({"analyzeResult": {"readResults": [{"page": n, **page} for n in (1, 2)]}})


def vision_word(text, box, sure=1, key="vertices", size=(1, 1), last=True):
    vertices = [{"x": x / size[0], "y": y / size[1]} for x, y in points(box)]
    symbols = [{"text": letter} for letter in text]
    if last:
        symbols[-1]["property"] = {"detectedBreak": {"type": "SPACE"}}
    outline = {key: [{axis: v for axis, v in vertex.items() if v} for vertex in vertices]}
    return {"boundingBox": outline, "symbols": symbols, "confidence": sure}


def vision_response(words):
    page = {"width": WIDTH, "height": HEIGHT, "blocks": [{"paragraphs": [{"words": words}]}]}
    return {"fullTextAnnotation": {"pages": [page]}}


def vision_images():
    return json.dumps({"responses": [vision_response([vision_word(*word) for word in LINE])] * 2})


def vision_file():
    words = [vision_word(*word, "normalizedVertices", (WIDTH, HEIGHT)) for word in LINE]
    pages = [vision_response(words) | {"context": {"pageNumber": number}} for number in (1, 2)]
    return json.dumps({"responses": [{"responses": pages}]})


FORMATS = [hocr, alto, tsv, textract, textract_page_by_page, azure, azure_client, azure_read]
FORMATS += [vision_images, vision_file]


@pytest.mark.parametrize("write", FORMATS)
def test_words_boxes_and_confidences_are_kept_exactly(write):
    document = read(write().encode())
    assert texts(document) == TEXTS * 2
    assert [word.confidence for word in document.words] == CONFIDENCES * 2
    assert [word.page for word in document.words] == [1] * 6 + [2] * 6
    assert quad_of(document, "NA") == pytest.approx(rectangle(0.1, 0, 0.18, 0.04))
    assert read(write().replace("\n", "\r\n").encode("utf-8-sig")) == document
    assert read(write().encode(), pages="2").words == document.words[6:]


@pytest.mark.parametrize("write", FORMATS)
def test_a_cut_off_file_is_an_error(write):
    text = write()
    with pytest.raises(InputError, match="not usable as"):
        read(text[: text.rindex("\n5") + 9 if write is tsv else -40].encode())


@pytest.mark.parametrize("write", [hocr, alto, tsv, textract])
def test_upright_boxes_of_a_page_that_is_upside_down_are_turned(write):
    line = [(t, (WIDTH - r, HEIGHT - b, WIDTH - x, HEIGHT - y), c) for t, (x, y, r, b), c in LINE]
    document = read(write(line).encode())
    assert document.pages[0].angle == 180
    assert quad_of(document, "NA") == pytest.approx(turned(rectangle(0.1, 0, 0.18, 0.04), 2))


def test_hebrew_runs_leftwards_on_an_upright_page():
    line = [("שלום", box, 1) for box in reversed(BOXES)]
    assert read(hocr(line).encode()).pages[0].angle == 0


def test_swapped_corners_are_mended():
    document = read(hocr([("word", (180, 20, 100, 0), 1)]).encode())
    assert quad_of(document, "word") == rectangle(0.1, 0, 0.18, 0.04)


def test_a_line_without_word_boxes_is_split():
    line = "<span class='ocr_line' title='bbox 0 0 110 10'>Total 12.50</span>"
    document = read(f"<div class='ocr_page' title='bbox 0 0 200 100'>{line}</div>".encode())
    assert quad_of(document, "12.50") == rectangle(0.3, 0, 0.55, 0.1)


def test_vision_punctuation_is_joined_to_its_word():
    pieces = zip(["12", ".", "50"], BOXES, [False, False, True], strict=False)
    words = [vision_word(text, box, last=last) for text, box, last in pieces]
    document = read(json.dumps(vision_response(words)).encode())
    assert quad_of(document, "12.50") == rectangle(0, 0, 0.28, 0.04)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"Blocks": textract_blocks(), "NextToken": "more"}, "words are missing"),
        ({"JobStatus": "IN_PROGRESS"}, "IN_PROGRESS"),
        ({"status": "running", "createdDateTime": "2026"}, "running"),
        ({"responses": [{"error": {"message": "Bad image data."}}]}, "Bad image data"),
        ({"name": "something else"}, "known format"),
    ],
)
def test_an_incomplete_answer_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(json.dumps(content).encode())


@needs_tesseract
@pytest.mark.parametrize("extension", ["hocr", "xml", "tsv"])
def test_what_tesseract_really_writes(extension, monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    kind = extension.replace("xml", "alto")
    config = f"-c tessedit_create_{kind}=1 -c hocr_char_boxes=1"
    data = pytesseract.run_and_get_output(picture(), extension, config=config, return_bytes=True)
    document = read(data)
    assert [document.words[index].text for index in reading_order(document)] == WORDS
    assert quad_of(document, "Total")[:2] == pytest.approx((0.1, 0.455), abs=0.01)
