"""Azure Document Intelligence, and the `readResults` of its forerunners."""

from bros_cli.document.serial import Json
from bros_cli.ingest.foreign.keys import get
from bros_cli.ingest.foreign.lines import Token, four_corners, make_sheet
from bros_cli.ingest.sheet import Sheet

_POINTS = {"inch": 72}


def read_azure(responses: list[Json]) -> dict[int, Sheet]:
    sheets: dict[int, Sheet] = {}
    for response in responses:
        if (status := response.get("status", "succeeded")) != "succeeded":
            raise ValueError(f"the analysis has status {status!r}")
        result = get(response, "analyzeResult") or response
        for page in get(result, "readResults") or result["pages"]:
            number = int(get(page, "pageNumber") or page["page"])
            sheets[max(sheets) + 1 if number in sheets else number] = _sheet(page)
    return sheets


def _sheet(page: Json) -> Sheet:
    scale = _POINTS.get(page.get("unit", ""), 1)
    words = page.get("words") or [
        word for line in page.get("lines") or () for word in line["words"]
    ]
    lines = [[_token(word, scale)] for word in words]
    return make_sheet("azure", (page["width"] * scale, page["height"] * scale), lines)


def _token(word: Json, scale: float) -> Token:
    polygon = get(word, "boundingBox") or word["polygon"]
    if isinstance(polygon[0], dict):  # the Python and JavaScript clients make points of it
        polygon = [point[axis] for point in polygon for axis in "xy"]
    points = [(x * scale, y * scale) for x, y in zip(polygon[::2], polygon[1::2], strict=True)]
    text = word["text"] if "text" in word else word["content"]
    return Token(text, four_corners(points), word.get("confidence", 1.0))
