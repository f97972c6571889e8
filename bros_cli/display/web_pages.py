"""The pages of the HTML view, each an SVG in the page's own units."""

import io
import math
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from PIL import Image

from bros_cli.display.overlay import Overlay, corners
from bros_cli.document import Page, Word
from bros_cli.extraction.results import Field


def page_svg(
    page: Page,
    background: Image.Image | list[Word],
    overlay: Overlay,
    places: Iterable[tuple[str, Field]],
) -> str:
    """`places` are the fields on this page, each with the id by which its button names it."""
    size = page.width, page.height
    marks, arrows = overlay.on(page)
    parts = (
        [_word(word, page) for word in background]
        if isinstance(background, list)
        else [_image(background, page)]
    )
    for mark in marks:
        colour = overlay.colours[mark.label]
        for outline in mark.outlines:
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners(outline, *size))
            fill = colour if mark.is_filled else "none"
            parts.append(f'<polygon points="{points}" stroke="{colour}" fill="{fill}"/>')
    for _, start, end in arrows:
        (x1, y1), (x2, y2) = corners((*start, *end), *size)
        parts.append(f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>')
    pad = min(size) / 250
    # Later places lie on top, and a field matters more than the pair that it is in.
    for name, field in reversed(list(places)):
        (left, top), (right, bottom) = corners(field.box or (), *size)
        parts.append(
            f'<rect id="{name}" class="place" x="{left - pad:.1f}" y="{top - pad:.1f}"'
            f' width="{right - left + 2 * pad:.1f}" height="{bottom - top + 2 * pad:.1f}"/>'
        )
    return (
        f'<figure><svg viewBox="0 0 {page.width} {page.height}" role="img"'
        f' aria-label="Page {page.number}">{"".join(parts)}</svg>'
        f"<figcaption>Page {page.number}</figcaption></figure>"
    )


def _image(image: Image.Image, page: Page) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=80, method=2)
    return (
        f'<image width="{page.width}" height="{page.height}" preserveAspectRatio="none"'
        f' href="data:image/webp;base64,{b64encode(file.getvalue()).decode()}"/>'
    )


def _word(word: Word, page: Page) -> str:
    start, end, _, below = corners(word.quad, page.width, page.height)
    height = math.dist(start, below)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return (
        f'<text transform="translate({start[0]:.1f} {start[1]:.1f}) rotate({angle:.1f})"'
        f' y="{0.8 * height:.1f}" font-size="{0.88 * height:.1f}"'
        f' textLength="{math.dist(start, end):.1f}" lengthAdjust="spacingAndGlyphs">'
        f"{escape(word.text)}</text>"
    )
