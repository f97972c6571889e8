"""Tesseract's TSV: one row for each page, block, paragraph, line and word, with no quoting."""

import re
from collections import defaultdict

from bros_cli.ingest.foreign.lines import Point, Token, box, make_sheet
from bros_cli.ingest.sheet import Sheet

_COLUMNS = "level page_num block_num par_num line_num word_num left top width height conf text"
_PAGE, _WORD = "1", "5"


def read_tsv(table: str) -> dict[int, Sheet]:
    sizes: dict[int, Point | None] = {}
    lines: dict[int, dict[tuple[str, ...], list[Token]]] = defaultdict(lambda: defaultdict(list))
    header, *rows = re.split(r"\r\n|\r|\n", table.lstrip())
    if header.split() != _COLUMNS.split():
        raise ValueError(f"its columns must be {_COLUMNS}")
    for number, row in enumerate(rows, 2):
        if not row.strip():
            continue
        cells = [*row.rstrip().split("\t", 11), ""]
        try:
            page = int(cells[1])
            left, top, width, height, confidence = map(float, cells[6:11])
        except ValueError:
            raise ValueError(f"line {number} does not have Tesseract's 11 numbers") from None
        if cells[0] == _PAGE:
            if sizes.get(page):
                raise ValueError(f"line {number} starts page {page} again")
            sizes[page] = (width, height)
        elif cells[0] == _WORD:
            sizes.setdefault(page, None)
            word = Token(cells[11], box(left, top, left + width, top + height), confidence / 100)
            lines[page][tuple(cells[2:5])].append(word)
    return {
        page: make_sheet("tesseract", size, list(lines[page].values()))
        for page, size in sizes.items()
    }
