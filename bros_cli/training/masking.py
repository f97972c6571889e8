"""The paper's two ways to hide text: whole areas (AMLM) and single words (TMLM)."""

import math
from typing import NamedTuple

import numpy as np

from bros_cli.codec.config import SpecialTokens
from bros_cli.document.geometry import Bools, Floats, Ints
from bros_cli.document.order import Layout
from bros_cli.training.settings import AREA_REACH, Objective

SHARE = 0.15
_RATE = -math.log(0.8)


class Masks(NamedTuple):
    area: Bools  # for each word of the layout
    token: Bools
    areas: Floats  # [k, 4] boxes, in the layout's units


def choose_masks(
    layout: Layout,
    pieces: Ints,
    rng: np.random.Generator,
    objective: Objective = "both",
    reach: float = AREA_REACH,
) -> Masks:
    """Each objective takes 15% of the tokens on average; `pieces` counts each word's."""
    budget = SHARE * float(pieces.sum())
    area, token = np.zeros((2, len(pieces)), dtype=bool)
    areas: Floats = np.zeros((0, 4))
    if objective != "tmlm":
        area, areas = _mask_areas(layout.boxes, pieces, budget, reach, rng)
    if objective != "amlm":
        free = rng.permutation(np.flatnonzero(~area))
        before = np.cumsum(pieces[free]) - pieces[free]
        token[free[before + rng.random() * pieces[free] < budget]] = True
    return Masks(area, token, areas)


def _mask_areas(
    boxes: Floats, pieces: Ints, budget: float, reach: float, rng: np.random.Generator
) -> tuple[Bools, Floats]:
    """A word is in an area when its centre is."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    unit = reach * np.median(boxes[:, 3] - boxes[:, 1])
    masked = np.zeros(len(boxes), dtype=bool)
    areas = []
    while budget > 0 and not masked.all():
        seed = rng.choice(np.flatnonzero(~masked))
        draw = -math.log1p(rng.random() * math.expm1(-_RATE)) / _RATE  # exponential, cut at 1
        area = boxes[seed] + draw * unit * np.array([-1, -0.5, 1, 0.5])
        inside = ((centres >= area[:2]) & (centres <= area[2:])).all(axis=1) & ~masked
        cost = int(pieces[inside].sum())
        # An area is never cut. One that overshoots is taken with the chance that keeps the mean.
        if rng.random() * cost <= budget:
            masked |= inside
            areas.append(area)
        budget -= cost
    return masked, np.array(areas).reshape(-1, 4)


def corrupt(
    ids: Ints, chosen: Bools, special: SpecialTokens, vocab_size: int, rng: np.random.Generator
) -> Ints:
    """A chosen token becomes the mask 80% of the time, a random token 10%, and stays 10%."""
    draws = rng.random(len(ids))
    replaced = np.where(draws < 0.8, special.mask, rng.integers(vocab_size, size=len(ids)))
    return np.where(chosen & (draws < 0.9), replaced, ids)
