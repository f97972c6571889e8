"""hOCR: HTML whose classes name pages, lines and words, and whose titles hold their boxes."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from bros_cli.ingest.foreign.lines import Point, Token, box, make_sheet, split_line
from bros_cli.ingest.sheet import Sheet

_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
_WORDS = {"ocrx_word", "ocr_word"}


@dataclass
class _Element:
    tag: str
    classes: set[str]
    properties: dict[str, list[str]]
    texts: list[str] = field(default_factory=list)
    words: list[Token] = field(default_factory=list)


def read_hocr(text: str) -> dict[int, Sheet]:
    parser = _Parser()
    parser.feed(text)
    if any("ocr_page" in element.classes for element in parser.open):
        raise ValueError("the last page is cut off")
    return dict(enumerate(parser.sheets, 1))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sheets: list[Sheet] = []
        self.open: list[_Element] = []
        self._lines: list[list[Token]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        # A quoted file name may hold semicolons.
        parts = re.sub(r'"[^"]*"', "", values.get("title") or "").split(";")
        properties = {words[0]: words[1:] for part in parts if (words := part.split())}
        self.open.append(_Element(tag, set((values.get("class") or "").split()), properties))

    def handle_data(self, data: str) -> None:
        if holder := self._innermost(_WORDS | _LINES):
            holder.texts.append(data)

    def handle_endtag(self, tag: str) -> None:
        # HTML lets some elements go unclosed; an outer end tag closes them too.
        if any(element.tag == tag for element in self.open):
            while self._close(self.open.pop()).tag != tag:
                pass

    def _close(self, element: _Element) -> _Element:
        line = self._innermost(_LINES)
        if element.classes & _WORDS:
            # Boxes for single characters put each on an indented line of its own.
            text = "".join(part for part in element.texts if part.strip()).strip()
            word = self._token(element, text)
            if line:
                line.words.append(word)
            else:
                self._lines.append([word])
        elif element.classes & _LINES:
            text = "".join(element.texts)
            if element.words:
                self._lines.append(element.words)
            elif text.strip():
                self._lines.append(split_line(self._token(element, text)))
        elif "ocr_page" in element.classes:
            size: Point | None = None
            if "bbox" in element.properties:
                size = box(*map(float, element.properties["bbox"]))[2]
            self.sheets.append(make_sheet("hocr", size, self._lines))
            self._lines = []
        return element

    def _innermost(self, classes: set[str]) -> _Element | None:
        return next((one for one in reversed(self.open) if one.classes & classes), None)

    def _token(self, element: _Element, text: str) -> Token:
        angles = (one.properties.get("textangle") for one in (element, *reversed(self.open)))
        anticlockwise = float(next(filter(None, angles), ["0"])[0])
        left, top, right, bottom = map(float, element.properties["bbox"])
        confidence = float(element.properties.get("x_wconf", ["100"])[0]) / 100
        return Token(text, box(left, top, right, bottom, -anticlockwise), confidence)
