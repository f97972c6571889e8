"""Words to token ids, and a page's tokens to windows that the encoder can take."""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from bros_cli.codec.config import TOKENIZER_FILE, SpecialTokens
from bros_cli.document.geometry import Floats, Ints
from bros_cli.errors import MissingError

# A longer word keeps its two ends, so that one run of dots cannot fill a window.
_MOST_PIECES = 20
_LEAST_OVERLAP = 64


def read_tokenizer(folder: Path) -> Tokenizer:
    try:
        return Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    except Exception as error:  # the library raises nothing narrower
        raise MissingError(f"cannot read {folder / TOKENIZER_FILE}: {error}") from None


class WordSplitter:
    """Gives every word at least one piece, whatever the tokenizer makes of it."""

    def __init__(self, tokenizer: Tokenizer, special: SpecialTokens) -> None:
        self._tokenizer = tokenizer
        self._special = special
        self.pieces = lru_cache(maxsize=1 << 15)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        unknown = self._special.unknown
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        # A page that prints "[SEP]" has not ended there.
        ids = [unknown if piece in self._special else piece for piece in ids] or [unknown]
        half = _MOST_PIECES // 2
        return ids if len(ids) <= _MOST_PIECES else ids[:half] + ids[-half:]


class Windows(NamedTuple):
    """Arrays of [windows, tokens]. Of n words, the start token is word n and the end n + 1."""

    ids: Ints
    words: Ints
    weights: Floats  # each word's add up to 1 over all windows
    places: Ints  # where each token stands among the page's; -1 for the two special ones


def cut_windows(
    ids: Ints, pieces: Ints, special: SpecialTokens, max_tokens: int, first_piece_only: bool
) -> Windows:
    """Equal windows over `ids`, of which each word has `pieces`.

    They are no longer than their overlap needs. Two windows overlap doubly if there is room, so
    that the second still sees the head of a table.
    """
    word_count, token_count = len(pieces), len(ids)
    most = min(max_tokens - 2, token_count)
    overlap = min(_LEAST_OVERLAP, most // 2)
    count = math.ceil((token_count - overlap) / (most - overlap))
    size = min(most, math.ceil((token_count + overlap * max(count - 1, 2)) / count))
    starts = np.linspace(0, token_count - size, count).round().astype(np.int64)
    places = starts[:, None] + np.arange(size)

    # A token that two windows hold is trusted where it has more context on both sides.
    depth = np.broadcast_to(np.minimum(np.arange(size), np.arange(size)[::-1]) + 1.0, places.shape)
    weights = depth / np.bincount(places.ravel(), depth.ravel())[places]
    words = np.repeat(np.arange(word_count), pieces)[places]
    if first_piece_only:
        weights *= places == (np.cumsum(pieces) - pieces)[words]
    else:
        weights /= pieces[words]
    return Windows(
        ids=_framed(ids[places], special.start, special.end),
        words=_framed(words, word_count, word_count + 1),
        weights=_framed(weights.astype(np.float32), 0, 0),
        places=_framed(places, -1, -1),
    )


def _framed(rows: np.ndarray, first: int, last: int) -> np.ndarray:
    framed = np.empty((len(rows), rows.shape[1] + 2), rows.dtype)
    framed[:, 0], framed[:, 1:-1], framed[:, -1] = first, rows, last
    return framed
