"""How a file is read."""

import re
from typing import Literal, NamedTuple

from bros_cli.errors import UsageError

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

    def wants(self, page: int) -> bool:
        return self.pages is None or any(page in span for span in page_ranges(self.pages))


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
