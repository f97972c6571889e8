"""Google Cloud Vision, for images and for files. Its JSON leaves out every zero."""

from collections.abc import Iterator

from bros_cli.document.serial import Json
from bros_cli.ingest.foreign.keys import get
from bros_cli.ingest.foreign.lines import Point, Token, four_corners, make_sheet
from bros_cli.ingest.sheet import Sheet


def read_vision(responses: list[Json]) -> dict[int, Sheet]:
    sheets: dict[int, Sheet] = {}
    for response in _leaves(responses):
        number = get(response.get("context") or {}, "pageNumber") or 1
        for sheet in _sheets(response):
            sheets[max(sheets) + 1 if number in sheets else number] = sheet
    return sheets


def _leaves(responses: list[Json]) -> Iterator[Json]:
    for response in responses:
        if message := (response.get("error") or {}).get("message"):
            raise ValueError(f"it reports an error: {message}")
        yield from _leaves(response["responses"]) if "responses" in response else [response]


def _sheets(response: Json) -> list[Sheet]:
    if pages := (get(response, "fullTextAnnotation") or response).get("pages"):
        return [_sheet(page) for page in pages]
    # The first of these is the whole text. A blank page has none.
    words = (get(response, "textAnnotations") or [])[1:]
    lines = [[Token(word["description"], _corners(get(word, "boundingPoly")))] for word in words]
    return [make_sheet("vision", None, lines)]


def _sheet(page: Json) -> Sheet:
    size = page["width"], page["height"]
    blocks = page.get("blocks", ())
    paragraphs = [one["words"] for block in blocks for one in block.get("paragraphs", ())]
    marks_breaks = any(_ends_word(word) for words in paragraphs for word in words)
    tokens: list[Token] = []
    for words in paragraphs:
        continues = False
        for word in words:
            text = "".join(symbol["text"] for symbol in word["symbols"])
            corners = _corners(get(word, "boundingBox"), size)
            token = Token(text, corners, word.get("confidence", 1.0))
            tokens.append(_joined(tokens.pop(), token) if continues else token)
            # Vision makes words of punctuation, so `1,190.00` may come in five pieces.
            continues = marks_breaks and not _ends_word(word)
    return make_sheet("vision", size, [[token] for token in tokens])


def _ends_word(word: Json) -> bool:
    return any(
        get(one.get("property") or {}, "detectedBreak") for one in (word, word["symbols"][-1])
    )


def _joined(first: Token, second: Token) -> Token:
    corners = [first.corners[0], *second.corners[1:3], first.corners[3]]
    return Token(first.text + second.text, corners, min(first.confidence, second.confidence))


def _corners(outline: Json, size: Point = (1, 1)) -> list[Point]:
    fractions = get(outline, "normalizedVertices")
    across, down = size if fractions else (1, 1)
    points = fractions or outline["vertices"]
    return four_corners(
        [(point.get("x", 0) * across, point.get("y", 0) * down) for point in points]
    )
