"""Words that know which entities they belong to, before they have a place on a page."""

from collections.abc import Iterable

from bros_cli.document.types import KEY, VALUE


class Mark:
    """An entity to be. A link runs to it from its parent."""

    __slots__ = ("label", "parent")

    def __init__(self, label: str, parent: Mark | None = None) -> None:
        self.label, self.parent = label, parent


Token = tuple[str, Mark | None, Mark | None]
"""A word, its field or cell, and its key or value."""
Text = list[Token]
Pair = tuple[Text, Text]


def plain(words: str, mark: Mark | None = None) -> Text:
    return [(word, mark, None) for word in words.split()]


def field(label: str | None, words: str) -> Text:
    return plain(words, Mark(label) if label else None)


def pair(key: str, value: Text) -> Pair:
    key_text, (value_text,) = pair_lines(key, [value])
    return key_text, value_text


def pair_lines(key: str, lines: list[Text]) -> tuple[Text, list[Text]]:
    """A key, and its value of several lines. Words that are in a pair already stay there."""
    key_mark = Mark(KEY)
    value_mark = Mark(VALUE, key_mark)
    return [(word, None, key_mark) for word in key.split()], [
        [(word, mark, inner or value_mark) for word, mark, inner in line] for line in lines
    ]


def inline(key: str, value: Text) -> Text:
    key_text, value_text = pair(key, value)
    return key_text + value_text


def glue(left: Text, right: Text) -> Text:
    """Two texts with no space between them. The shared word belongs to the right one first."""
    if not (left and right):
        return left + right
    (head, left_field, left_pair), (tail, right_field, right_pair) = left[-1], right[0]
    return [
        *left[:-1],
        (head + tail, right_field or left_field, right_pair or left_pair),
        *right[1:],
    ]


def join(texts: Iterable[Text], separator: str) -> Text:
    """Texts on one line. A separator inside an entity is a part of it."""
    joined: Text = []
    for text in texts:
        if joined and text and separator in ",;" and not joined[-1][0].endswith(","):
            joined = glue(joined, plain(separator))
        elif joined and text and separator not in ",;":
            (_, before, pair_before), (_, after, pair_after) = joined[-1], text[0]
            shared_pair = pair_before if pair_before is pair_after else None
            joined.append((separator, before if before is after else None, shared_pair))
        joined += text
    return joined
