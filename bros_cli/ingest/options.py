"""How a file is read."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bros_cli.errors import InputError, UsageError
from bros_cli.ingest.limits import MAX_PAGES, check_limit

Engine = Literal["auto", "rapidocr", "tesseract"]


class ReadOptions(NamedTuple):
    engine: Engine = "auto"
    """`auto` takes a PDF's own text where it has some; an engine's name reads every page by OCR."""
    lang: str | None = None
    """Tesseract's language codes, such as `deu+fra`."""
    pages: str | None = None
    """Page numbers and ranges, such as `1,3-5,8-`."""
    password: str | None = None
    threads: int | None = None
    """For OCR; all usable cores by default."""

    def chosen_pages(self, numbers: Sequence[int]) -> list[int]:
        """Those of a file's page numbers that are to be read."""
        ranges = page_ranges(self.pages or "1-")
        chosen = [number for number in numbers if any(number in span for span in ranges)]
        if not chosen:
            raise InputError(f"it has none of --pages {self.pages}; its last is {numbers[-1]}")
        check_limit(len(chosen), MAX_PAGES, "pages", "choose some with --pages")
        return chosen


def page_ranges(pages: str) -> list[range]:
    ranges = []
    for part in pages.replace(" ", "").split(","):
        found = re.fullmatch(r"(\d+)(-(\d*))?", part)
        span = range(0)
        if found:
            span = range(int(found[1]), int((found[3] or 10**9) if found[2] else found[1]) + 1)
        if not span or span.start < 1:
            raise UsageError(f"--pages {pages!r}: give page numbers from 1, such as 1,3-5,8-")
        ranges.append(span)
    return ranges
