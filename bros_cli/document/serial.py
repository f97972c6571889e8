"""Documents to and from JSON. Everything that is read is checked here."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

import orjson

from bros_cli.document.types import (
    Category,
    Document,
    Entity,
    Link,
    Notice,
    Page,
    Quad,
    ValueType,
    Word,
)
from bros_cli.errors import InputError

FORMAT = "bros.document/1"
Json = dict[str, Any]

# A corner this far outside the page is an overhang; further out, the unit must be wrong.
_OVERHANG = 0.5
_BOM = b"\xef\xbb\xbf"


def to_json(document: Document) -> Json:
    optional = {
        "entities": [_present(entity._asdict()) for entity in document.entities],
        "links": [
            _present({"label": label, "from": parent, "to": child, "confidence": confidence})
            for label, parent, child, confidence in document.links
        ],
        "categories": [_present(category._asdict()) for category in document.categories],
        "types": document.types,
        "warnings": [_present(notice._asdict()) for notice in document.warnings],
    }
    return {
        "format": FORMAT,
        "source": document.source,
        "pages": [page._asdict() for page in document.pages],
        "words": [
            {"text": text, "page": page, "quad": quad, "confidence": confidence}
            for text, page, quad, confidence in document.words
        ],
        **{key: value for key, value in optional.items() if value},
        **_present({"annotated": document.annotated}),
    }


def dumps(document: Document) -> bytes:
    """One JSON line, with its line break."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(to_json(document), option=options)


def loads(line: bytes, where: str = "document") -> Document:
    """`where` names the file and line in messages."""
    try:
        record = orjson.loads(line.removeprefix(_BOM))
    except orjson.JSONDecodeError as error:
        raise InputError(f"{where}: not valid JSON ({error})") from None
    return from_json(record, where)


def split_records(lines: Iterable[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """Each record's line number, byte offset and bytes.

    A record is one line, or runs from a lone `{` to a lone `}`, as `jq` and editors indent it.
    """
    offset, start = 0, (0, 0)
    indented: list[bytes] = []
    for number, line in enumerate(lines, 1):
        bare = line.removeprefix(_BOM).rstrip()
        if indented or bare == b"{":
            if not indented:
                start = (number, offset)
            indented.append(line)
            if bare == b"}":
                yield *start, b"".join(indented)
                indented = []
        elif bare:
            yield number, offset, line
        offset += len(line)
    if indented:
        yield *start, b"".join(indented)


def load_lines(lines: Iterable[bytes], name: str) -> Iterator[Document]:
    """The documents of an open binary file, one at a time."""
    for number, _, record in split_records(lines):
        yield loads(record, f"{name}, line {number}")


def from_json(record: object, where: str = "document") -> Document:
    found = record.get("format") if isinstance(record, dict) else None
    if not isinstance(record, dict) or found != FORMAT:
        raise InputError(f"{where}: expected format {FORMAT!r}, found {found!r}")
    try:
        return _document(record)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{where}: {_cause(error)}") from None


def _present(record: Json) -> Json:
    return {key: value for key, value in record.items() if value is not None}


def _cause(error: Exception) -> str:
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)


def _document(record: Json) -> Document:
    pages = [_page(page) for page in record["pages"]]
    numbers = {page.number for page in pages}
    if len(numbers) < len(pages):
        raise ValueError("two pages have the same number")
    words = _words(record["words"], numbers)
    entities = [
        Entity(
            _string(entity["label"]),
            _indices(entity["words"], len(words), f"entity {index}", "word"),
            _confidence(entity),
        )
        for index, entity in enumerate(record.get("entities") or ())
    ]
    links = []
    for index, link in enumerate(record.get("links") or ()):
        ends = _indices([link["from"], link["to"]], len(entities), f"link {index}", "entity")
        links.append(Link(_string(link["label"]), ends[0], ends[1], _confidence(link)))
    types = dict(record.get("types") or {})
    for label, kind in types.items():
        if kind not in get_args(ValueType):
            raise ValueError(f"type {kind!r} of {label!r} is none of {get_args(ValueType)}")
    annotated = record.get("annotated")
    if not isinstance(annotated, list | None):
        raise ValueError("'annotated' must be a list of labels")
    return Document(
        source=_string(record["source"]),
        pages=pages,
        words=words,
        entities=entities,
        links=links,
        categories=[
            Category(_string(category["label"]), _string(category["value"]), _confidence(category))
            for category in record.get("categories") or ()
        ],
        annotated=None if annotated is None else [_string(label) for label in annotated],
        types=types,
        warnings=[
            Notice(_string(notice["code"]), _string(notice["message"]), notice.get("field"))
            for notice in record.get("warnings") or ()
        ],
    )


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{value!r} must be a string")
    return value


def _confidence(record: Json) -> float | None:
    value = record.get("confidence")
    return None if value is None else float(value)


def _page(record: Json) -> Page:
    page = Page(
        int(record["number"]),
        float(record["width"]),
        float(record["height"]),
        float(record.get("angle", 0.0)),
        _string(record.get("engine", "text")),
    )
    if not (page.width > 0 and page.height > 0):
        raise ValueError(f"page {page.number} needs a width and a height above 0")
    return page


def _indices(values: list[Any], count: int, owner: str, kind: str) -> tuple[int, ...]:
    if not values:
        raise ValueError(f"{owner} has no {kind}")
    for value in values:
        if not isinstance(value, int | float) or value % 1 or not 0 <= value < count:
            raise ValueError(f"{owner} names {kind} {value!r}, but there are {count}")
    return tuple(map(int, values))


def _words(records: list[Json], pages: set[int]) -> list[Word]:
    words: list[Word] = []
    for record in records:
        try:
            text, page = _string(record["text"]), record["page"]
            if page not in pages:
                raise ValueError(f"page {page!r} is not among the pages")
            confidence = float(record.get("confidence", 1.0))
            words.append(Word(text, int(page), _quad(record["quad"]), confidence))
        except (KeyError, TypeError, ValueError) as error:
            shown = (
                f" ({record['text']!r})" if isinstance(record, dict) and "text" in record else ""
            )
            raise ValueError(f"word {len(words)}{shown}: {_cause(error)}") from None
    return words


def _quad(values: list[float]) -> Quad:
    if len(values) != 8:
        raise ValueError(f"a quad has 8 numbers, not {len(values)}")
    low, high = min(values), max(values)
    if low < 0 or high > 1:
        if low < -_OVERHANG or high > 1 + _OVERHANG:
            raise ValueError(f"quad {values} is not in fractions of the page; is it in pixels?")
        values = [min(max(value, 0.0), 1.0) for value in values]
    x0, y0, x1, y1, x2, y2, x3, y3 = values
    # Corners run clockwise. Anticlockwise ones have left and right, or top and bottom, swapped.
    if (x2 - x0) * (y3 - y1) < (x3 - x1) * (y2 - y0):
        return (x1, y1, x0, y0, x3, y3, x2, y2) if x1 < x0 else (x3, y3, x2, y2, x1, y1, x0, y0)
    return (x0, y0, x1, y1, x2, y2, x3, y3)
