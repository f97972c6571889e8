"""One self-contained HTML page: the result beside the pages."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path

from PIL import Image

from bros_cli.display.overlay import Overlay
from bros_cli.display.web_pages import page_svg
from bros_cli.document import Document, Word
from bros_cli.document.order import words_by_page
from bros_cli.extraction.results import Field, Result

MAX_PAGES = 200
_SURE, _LIKELY = 0.9, 0.6


class _Panel:
    """Writes the result as buttons, and notes on which page each one's place is."""

    def __init__(self, overlay: Overlay) -> None:
        self.places: dict[int, list[tuple[str, Field]]] = defaultdict(list)
        self._overlay = overlay

    def html(self, result: Result) -> str:
        warnings = "".join(f"<li>{escape(warning.message)}</li>" for warning in result.warnings)
        fields = "".join(
            self._button(field, f'<span class="name">{self._named(name)}</span>', "field")
            for name in result.fields
            for field in result.all_of(name)
        )
        items = self._items(result)
        pairs = "".join(
            self._button(pair.value, f'<span class="name">{_shown(pair.key)}</span>', "field")
            for pair in result.pairs
        )
        legend = "".join(
            f"<li>{self._named(label)} × {count}</li>"
            for label, count in self._overlay.counts.items()
        )
        sections = {
            "Warnings": warnings and f'<ul class="warnings">{warnings}</ul>',
            "Fields": fields,
            "Items": items,
            "Pairs": pairs,
            "Marks": legend and f'<ul class="legend">{legend}</ul>',
        }
        body = (f"<h2>{title}</h2>{content}" for title, content in sections.items() if content)
        return "".join(body) or "<p>Nothing was found.</p>"

    def _items(self, result: Result) -> str:
        fullest_first = sorted(result.items, key=len, reverse=True)
        columns = dict.fromkeys(name for item in fullest_first for name in item)
        head = "".join(f'<th scope="col">{self._named(name)}</th>' for name in columns)
        rows = "".join(
            "<tr>"
            + "".join(
                f"<td>{self._button(item[name], '', 'cell') if name in item else ''}</td>"
                for name in columns
            )
            + "</tr>"
            for item in result.items
        )
        return rows and f'<div class="items"><table><tr>{head}</tr>{rows}</table></div>'

    def _button(self, field: Field, heading: str, kind: str) -> str:
        target = ""
        if field.page is not None:
            name = f"place-{field.page}-{len(self.places[field.page])}"
            self.places[field.page].append((name, field))
            target = f' aria-controls="{name}"'
        level = (
            "sure"
            if field.confidence >= _SURE
            else "likely"
            if field.confidence >= _LIKELY
            else "unsure"
        )
        title = f' title="Printed as {escape(field.text)}"' if field.text else ""
        return (
            f'<button class="{kind}" aria-pressed="false"{target}{title}>{heading}'
            f'<span class="value">{_shown(field)}</span>'
            f'<span class="confidence {level}">{field.confidence:.2f}</span></button>'
        )

    def _named(self, label: str) -> str:
        colour = self._overlay.colours.get(label, "none")
        dot = f'<circle cx="1" cy="1" r="1" fill="{colour}"/>'
        return f'<svg viewBox="0 0 2 2" aria-hidden="true">{dot}</svg>{escape(label)}'


def draw_html(
    document: Document,
    images: Iterable[Image.Image] | None,
    overlay: Overlay,
    result: Result,
) -> bytes:
    """Without `images`, each page shows its words."""
    pages, panel = document.pages, _Panel(overlay)
    aside = panel.html(result)
    on_page = words_by_page(document)
    words = ([document.words[word] for word in on_page.get(page.number, [])] for page in pages)
    backgrounds: Iterable[Image.Image | list[Word]] = words if images is None else images
    figures = "\n".join(
        page_svg(page, background, overlay, panel.places[page.number])
        for page, background in zip(pages, backgrounds, strict=True)
    )
    style, script = (Path(__file__).with_name(f"view.{kind}").read_text() for kind in ("css", "js"))
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    source = escape(document.source)
    model = f"Model {escape(result.model)}. " if result.model else ""
    hint = (
        "Choose a value to see its place; ↑ and ↓ move, Esc clears." if "<button" in aside else ""
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{source}</title><style>{style}</style></head>
<body><aside aria-label="Result"><h1>{source}</h1><p>{model}{hint}</p>{aside}</aside>
<main tabindex="0" aria-label="Pages">{figures}</main>
<script>{script}</script></body></html>
""".encode(errors="replace")


def _shown(field: Field) -> str:
    return escape(" or ".join(field.candidates) if field.value is None else field.value)


def _hash(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
