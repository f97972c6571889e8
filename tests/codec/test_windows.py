import numpy as np
import pytest

from bros_cli.codec.tokens import WordSplitter, cut_windows
from tests import tiny


@pytest.mark.parametrize("words", [1, 2, 170, 171, 600, 5000])
@pytest.mark.parametrize("first_piece_only", [False, True])
def test_every_word_is_read_with_a_weight_of_one(words, first_piece_only):
    pieces = np.random.default_rng(words).integers(1, 6, words)
    ids = np.arange(pieces.sum()) + 10
    windows = cut_windows(ids, pieces, tiny.SPECIAL, 512, first_piece_only)
    assert windows.ids.shape[1] <= 512
    assert set(windows.ids[:, 1:-1].ravel()) == set(ids)
    weights = np.bincount(windows.words.ravel(), windows.weights.ravel())
    assert weights == pytest.approx([1] * words + [0, 0], abs=1e-5)


@pytest.mark.parametrize(
    ("tokens", "shape"), [(510, (1, 512)), (512, (2, 322)), (956, (2, 512)), (1000, (3, 378))]
)
def test_windows_are_no_longer_than_their_overlap_needs(tokens, shape):
    windows = cut_windows(np.arange(tokens), np.ones(tokens, int), tiny.SPECIAL, 512, False)
    assert windows.ids.shape == shape
    assert (windows.places[:-1, -2] - windows.places[1:, 1] >= 63).all()


@pytest.mark.parametrize("text", ["Größe", "청구서", "🙂", "\u200b", "0" * 90, "[SEP]", "." * 900])
def test_an_odd_word_has_a_few_ordinary_pieces(text):
    pieces = WordSplitter(tiny.tokenizer(), tiny.SPECIAL).pieces(text)
    assert 1 <= len(pieces) <= 20
    assert not {tiny.SPECIAL.start, tiny.SPECIAL.end, tiny.SPECIAL.pad} & set(pieces)
