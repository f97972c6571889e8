"""ALTO, versions 1 to 4. Any unit serves, since the page is measured in the same one."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from bros_cli.ingest.foreign.lines import Token, box, make_sheet, split_line
from bros_cli.ingest.sheet import Sheet


def read_alto(data: bytes) -> dict[int, Sheet]:
    root = ElementTree.fromstring(data.lstrip())
    return dict(enumerate(map(_sheet, root.iterfind(".//{*}Page")), 1))


def _sheet(page: Element) -> Sheet:
    lines = [
        _words(line, anticlockwise=float(block.get("ROTATION", 0)))
        for block in page.iterfind(".//{*}TextBlock")
        for line in block.iterfind("{*}TextLine")
    ]
    if all(len(line) < 2 for line in lines):  # engines that read whole lines
        lines = [split_line(line[0]) if " " in line[0].text else line for line in lines if line]
    size = float(page.get("WIDTH", 0)), float(page.get("HEIGHT", 0))
    return make_sheet("alto", size, lines)


def _words(line: Element, anticlockwise: float) -> list[Token]:
    words: list[Token] = []
    for child in line:
        kind = child.tag.rpartition("}")[2]
        if kind == "String":
            place = {**line.attrib, **child.attrib}  # a word's own position is optional
            left, top, width, height = (
                float(place[k]) for k in ("HPOS", "VPOS", "WIDTH", "HEIGHT")
            )
            corners = box(left, top, left + width, top + height, -anticlockwise)
            words.append(Token(child.attrib["CONTENT"], corners, float(child.get("WC", 1))))
        elif kind == "HYP" and words:
            words[-1] = words[-1]._replace(text=words[-1].text + "-")
    return words
