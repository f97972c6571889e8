"""Amazon Textract: a flat list of blocks, placed in fractions of a page of unstated size."""

from collections import defaultdict

import numpy as np

from bros_cli.document.serial import Json
from bros_cli.ingest.foreign.lines import Point, Token, box, four_corners, make_sheet
from bros_cli.ingest.sheet import Sheet

_PORTRAIT, _LONGER_SIDE = 0.74, 1000.0  # the shape lies between A4's and US Letter's
_CHARACTER_SHAPE = 0.6  # a word's width for each character, over its height


def read_textract(responses: list[Json]) -> dict[int, Sheet]:
    if responses[-1].get("NextToken"):
        raise ValueError("it has a NextToken, so words are missing; put every part in one array")
    if (status := responses[0].get("JobStatus", "SUCCEEDED")) != "SUCCEEDED":
        raise ValueError(f"the job's status is {status}")
    parts = [part for one in responses for part in one.get("ExpenseDocuments", [one])]
    blocks = [block for part in parts for block in part["Blocks"]]
    pages: dict[int, list[Json]] = {}
    numbers: dict[int, int] = {}  # calls for single pages all say page 1, or nothing
    for block in blocks:
        said = block.get("Page") or 1
        is_page = block["BlockType"] == "PAGE"
        held = pages.get(numbers.get(said, 0), [])
        if said not in numbers or (is_page and any(one["BlockType"] == "PAGE" for one in held)):
            numbers[said] = max(pages) + 1 if said in pages else said
        pages.setdefault(numbers[said], []).append(block)
    return {number: _sheet(page) for number, page in pages.items()}


def _sheet(blocks: list[Json]) -> Sheet:
    line_of = {
        child: index
        for index, block in enumerate(blocks)
        if block["BlockType"] == "LINE"
        for relation in block.get("Relationships") or ()
        for child in relation["Ids"]
    }
    lines = defaultdict(list)
    for index, block in enumerate(blocks):
        if block["BlockType"] == "WORD":
            word = Token(block["Text"], _corners(block), block.get("Confidence", 100) / 100)
            lines[line_of.get(block.get("Id"), index)].append(word)
    width, height = _page_size([word for line in lines.values() for word in line])
    scaled = [
        [word._replace(corners=[(x * width, y * height) for x, y in word.corners]) for word in line]
        for line in lines.values()
    ]
    return make_sheet("textract", (width, height), scaled)


def _corners(block: Json) -> list[Point]:
    if polygon := block["Geometry"].get("Polygon"):
        return four_corners([(point["X"], point["Y"]) for point in polygon])
    left, top, width, height = (
        block["Geometry"]["BoundingBox"][key] for key in ("Left", "Top", "Width", "Height")
    )
    return box(left, top, left + width, top + height)


def _page_size(words: list[Token]) -> Point:
    """Guessed from the shape of the words: a usual sheet, unless they are far from that."""
    shapes = []
    for word in words:
        wide, tall = np.ptp(word.corners, axis=0).clip(1e-6)
        if len(word.text) > 3:
            length = _CHARACTER_SHAPE * len(word.text)
            shapes.append(tall / wide * length if wide > tall else tall / wide / length)
    shape = float(np.median(shapes)) if len(shapes) > 4 else _PORTRAIT
    usual = _PORTRAIT if shape < 1.1 else 1 / _PORTRAIT
    shape = usual if 0.7 < shape / usual < 1.5 else shape
    return _LONGER_SIDE * min(shape, 1), _LONGER_SIDE / max(shape, 1)
