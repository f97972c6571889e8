import numpy as np
import pytest

from bros_cli.document.order import layouts
from bros_cli.training.masking import choose_masks, corrupt
from tests import tiny


@pytest.fixture(scope="module")
def layout():
    return layouts(tiny.form(0, rows=60))[0]


def draws(layout, objective, count=300):
    rng = np.random.default_rng(0)
    pieces = rng.integers(1, 4, len(layout.words))
    return pieces, [choose_masks(layout, pieces, rng, objective) for _ in range(count)]


@pytest.mark.parametrize(
    ("objective", "shares"), [("both", (0.15, 0.15)), ("amlm", (0.15, 0)), ("tmlm", (0, 0.15))]
)
def test_each_objective_takes_15_percent_of_tokens(layout, objective, shares):
    pieces, masks = draws(layout, objective)
    taken = np.mean([(pieces[m.area].sum(), pieces[m.token].sum()) for m in masks], axis=0)
    assert taken / pieces.sum() == pytest.approx(shares, abs=0.005)
    assert not any((m.area & m.token).any() for m in masks)


def test_areas_are_spatially_whole_and_hold_several_words(layout):
    centres = layout.quads.mean(axis=1)[:, None]
    _, masks = draws(layout, "both", 50)
    for mask in masks:
        inside = ((centres >= mask.areas[:, :2]) & (centres <= mask.areas[:, 2:])).all(axis=2)
        assert (inside.any(axis=1) == mask.area).all()
    assert sum(m.area.sum() for m in masks) > 2 * sum(len(m.areas) for m in masks)


def test_targets_are_masked_replaced_and_kept_80_10_10():
    ids, chosen = np.full(100_000, 500), np.arange(100_000) % 2 == 0
    changed = corrupt(ids, chosen, tiny.SPECIAL, 30_000, np.random.default_rng(0))
    assert (changed[~chosen] == 500).all()
    masked, kept = (changed[chosen] == tiny.SPECIAL.mask).mean(), (changed[chosen] == 500).mean()
    assert (masked, 1 - masked - kept, kept) == pytest.approx((0.8, 0.1, 0.1), abs=0.01)
