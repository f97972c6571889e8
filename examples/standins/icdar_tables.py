"""ICDAR 2013 tables as documents: `python icdar_tables.py FOLDER train|test > FILE`.

A document is the PDF's own words within one table region. Every fourth PDF is for testing.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from bros_cli.datasets.grid import Cell, linked_cells
from bros_cli.datasets.native import checked, word_at
from bros_cli.document import Document, Page
from bros_cli.document.serial import dumps
from bros_cli.ingest.reader import read_documents

MARGIN = 10
SLACK = 2  # the truth's boxes are rounded to points


def box(element: ElementTree.Element, height: float) -> tuple[float, ...]:
    """Left, top, right and bottom. The files' y grows upwards, and one number has a typo."""
    sides = element.find("bounding-box").attrib
    x1, y1, x2, y2 = (
        float(re.sub(r"[^\d.-]", "0", sides[key])) for key in ("x1", "y1", "x2", "y2")
    )
    return x1 - SLACK, height - y2 - SLACK, x2 + SLACK, height - y1 + SLACK


def span(cell: ElementTree.Element, axis: str) -> range:
    start = int(cell.attrib[f"start-{axis}"])
    return range(start, int(cell.get(f"end-{axis}", start)) + 1)


def holds(area: tuple[float, ...], corners: list[float]) -> bool:
    x, y = sum(corners[0::2]) / 4, sum(corners[1::2]) / 4
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]


def tables(pdf: Path) -> Iterator[Document]:
    [whole] = read_documents(pdf)
    structure = ElementTree.parse(pdf.with_name(f"{pdf.stem}-str.xml"))
    for number, region in enumerate(structure.iter("region"), 1):
        page = whole.pages[int(region.attrib["page"]) - 1]
        cells = [cell for cell in region.iter("cell") if cell.find("bounding-box") is not None]
        # This file's pages are turned, and its truth still counts from the upright page's foot.
        height = page.width if pdf.stem == "eu-015" else page.height
        areas = [box(cell, height) for cell in cells]
        lefts, tops, rights, bottoms = zip(*areas, strict=True)
        area = (min(lefts), min(tops), max(rights), max(bottoms))
        origin = (area[0] - MARGIN, area[1] - MARGIN) * 4
        crop = Page(1, area[2] + MARGIN - origin[0], area[3] + MARGIN - origin[1])
        words, members = [], [[] for _ in cells]
        for word in whole.words:
            corners = [a * b for a, b in zip(word.quad, (page.width, page.height) * 4, strict=True)]
            if word.page == page.number and holds(area, corners):
                owner = next((i for i, one in enumerate(areas) if holds(one, corners)), None)
                if owner is not None:
                    members[owner].append(len(words))
                moved = [a - b for a, b in zip(corners, origin, strict=True)]
                words.append(word_at(word.text, moved, crop))
        entities, links = linked_cells(
            Cell(tuple(held), span(cell, "row"), span(cell, "col"))
            for cell, held in zip(cells, members, strict=True)
        )
        yield checked(Document(f"{pdf.name}#{number}", [crop], words, entities, links), pdf)


if __name__ == "__main__":
    for index, pdf in enumerate(sorted(Path(sys.argv[1]).glob("*/*.pdf"))):
        if (index % 4 == 3) == (sys.argv[2] == "test"):
            sys.stdout.buffer.writelines(map(dumps, tables(pdf)))
