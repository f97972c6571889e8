"""The OCR files of the DeepCPCFG data sets, which the scripts beside this one share."""

from pathlib import Path
from xml.etree import ElementTree

from bros_cli.datasets.native import checked, words_of_line
from bros_cli.document import Document, Page, rectangle


def read_boxes(path: Path) -> Document:
    document = Document(path.stem, [], [])
    for number, element in enumerate(ElementTree.parse(path).iter("page"), 1):
        size = (float(element.attrib[key]) for key in ("width", "height"))
        page = Page(number, *size, engine="dataset")
        document.pages.append(page)
        for box in element:
            corners = rectangle(*(float(box.attrib[side]) for side in "ltrb"))
            document.words += words_of_line(box.text or "", corners, page)
    return checked(document, path)
