"""SciTSR: text in `chunk/NAME.chunk`, cells in `structure/NAME.json`."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from bros_cli.datasets.grid import Cell, linked_cells
from bros_cli.datasets.native import beside, checked, read_json, reading, words_of_line
from bros_cli.document import Document, Page, Word, rectangle

# The files give no page size, so the page is the text with this many points around it.
_MARGIN = 10.0


def find(folder: Path) -> list[Path]:
    return sorted(folder.glob("chunk/*.chunk"))


def read(files: list[Path]) -> Iterator[Document]:
    return map(_read_table, files)


def _read_table(path: Path) -> Document:
    page, words = _read_chunks(path)
    structure = beside(path, "structure", ".json")
    if not structure.parent.is_dir():
        structure = beside(path, "json", ".json")
    with reading(structure):
        records = sorted(read_json(structure)["cells"], key=lambda cell: cell["id"])
        words_in = _words_by_cell(words, ["".join(cell["content"]) for cell in records])
        entities, links = linked_cells(
            Cell(
                tuple(words_in[index]),
                range(cell["start_row"], cell["end_row"] + 1),
                range(cell["start_col"], cell["end_col"] + 1),
            )
            for index, cell in enumerate(records)
        )
    return checked(Document(str(beside(path, "pdf", ".pdf")), [page], words, entities, links), path)


def _read_chunks(path: Path) -> tuple[Page, list[Word]]:
    with reading(path):
        chunks = read_json(path)["chunks"]
        xs = [x for chunk in chunks for x in chunk["pos"][:2]] or [0]
        ys = [y for chunk in chunks for y in chunk["pos"][2:]] or [0]
        left, top = min(xs) - _MARGIN, max(ys) + _MARGIN
        page = Page(1, max(xs) + _MARGIN - left, top - min(ys) + _MARGIN, engine="dataset")
    words = []
    for number, chunk in enumerate(chunks):
        with reading(f"{path}, chunk {number}"):
            x1, x2, y1, y2 = chunk["pos"]
            # PDF's y grows upwards.
            corners = rectangle(x1 - left, top - y2, x2 - left, top - y1)
            words += words_of_line(chunk["text"], corners, page)
    return page, words


def _words_by_cell(words: list[Word], contents: list[str]) -> defaultdict[int, list[int]]:
    """Cells have no boxes, but they follow the LaTeX source as the chunks do: align the texts."""
    printed, word_at = _characters([word.text for word in words])
    written, cell_at = _characters(contents)
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for step in Levenshtein.opcodes(printed, written):
        if step.tag in ("equal", "replace"):
            for offset in range(step.src_end - step.src_start):
                votes[word_at[step.src_start + offset]][cell_at[step.dest_start + offset]] += 1
    words_in = defaultdict(list)
    for word, cells in votes.items():
        words_in[cells.most_common(1)[0][0]].append(word)
    return words_in


def _characters(texts: list[str]) -> tuple[str, list[int]]:
    """The texts run together, and which of them each character came from."""
    plain = [unicodedata.normalize("NFKC", text) for text in texts]
    return "".join(plain), [index for index, text in enumerate(plain) for _ in text]
