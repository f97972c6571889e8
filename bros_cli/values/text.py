"""Plain text and identifiers, without the labels and punctuation that stick to them."""

import re
import unicodedata

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−‐‑‒–—―﹣", "-"),
        **dict.fromkeys("’‘ʼ´`", "'"),
        **dict.fromkeys("\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\ufeff"),
        **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)},
        "٫": ".",
        "٬": ",",
        "²": "^",  # or m² would gain a digit
        "³": "^",
    }
)
_MISREAD = re.compile(
    r"""(?:(?<=\d)|(?<=\d[.,/]))(?:[OoSBbZlI]|[Oo]+)(?=[.,/]?\d)
      | (?<=\d)O+\b | (?<=\d[.,])[Oo]+\b | (?<=[.,]\d)[oSB]\b    # not the l of 0.5l
      | \b(?:[OZlI](?=[.,]?\d) | [Sb](?=[.,]\d))                   # not the S that was a $
    """,
    re.VERBOSE,
)
_DIGITS_FOR_LETTERS = str.maketrans("OoSBbZlI", "00586211")
_SEPARATORS = " ,;:|•·∙●▪/\\-–—_*"
_GLUED_LABEL = re.compile(r"[^\W\d][^\d\s:]+:(?=[^\s/])")
_IDENTIFIER_LABEL = re.compile(
    r"""\D*[:\#：№°º]\.?                        # Invoice#, Nr.:, N°
      | \D*[a-zà-ÿ]\.                           # Nr., Fact.
      | (?:\D*(?:NO|NR|NRO|NUM)|N|P\.\ ?O|REF)\.
      | P\.\ ?IVA
      | (?:\D*N|n)[or](?=[\d\ ])
      | [^\W\d_][a-zà-ÿ]{5,}(?=\d|[A-Z]+[-/]?\d)   # a word whose space OCR lost
    """,
    re.VERBOSE,
)


def plain(text: str) -> str:
    """With ASCII digits, dashes, apostrophes and single spaces."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return " ".join(text.split())


def mend_digits(text: str) -> str:
    """With the letters that OCR put inside figures read as digits: `1O.5O`, `Z8/09/20I3`."""
    return _MISREAD.sub(lambda letters: letters[0].translate(_DIGITS_FOR_LETTERS), text)


def fold(text: str) -> str:
    """Plain, in lower case and without accents."""
    text = plain(text).casefold()
    if text.isascii():
        return text
    bare = (char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return unicodedata.normalize("NFC", "".join(bare)).replace("ı", "i")


def squeeze(text: str) -> str:
    """Letters and digits alone, for comparing two spellings."""
    return "".join(filter(str.isalnum, fold(text)))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def trim(text: str) -> str:
    """Without separators and dot leaders at its ends. `Inc.` keeps its dot."""
    text = _tidy(text).rstrip(_SEPARATORS)
    if text.endswith(("..", "…", " .")):
        text = text.rstrip(_SEPARATORS + ".…")
    signed = text[:1] == "-" and text[1:2].isdigit()
    return text if signed else text.lstrip(_SEPARATORS)


def parse_text(text: str) -> str | None:
    """`To:Acme Ltd,` is `Acme Ltd`."""
    text = _tidy(text)
    label = _GLUED_LABEL.match(text)
    return trim(text[label.end() :] if label else text) or None


def parse_identifier(text: str) -> str | None:
    """`No.:INV-12,` is `INV-12`. Prefixes and inner spaces stay as printed."""
    text = _tidy(text)
    if label := _IDENTIFIER_LABEL.match(text):
        text = text[label.end() :]
    text = text.strip(_SEPARATORS + ".#!?\"'“”„«»")
    for opening, closing in ("()", "[]"):
        if text.startswith(opening) and closing not in text[:-1]:
            text = text[1:]
        if opening not in text:
            text = text.removesuffix(closing)
    text = text.strip(" #.")
    return text if any(map(str.isalnum, text)) else None
