"""Scores to entities and links. Entities here have a page's rows as their words."""

import math
from itertools import pairwise

import numpy as np

from bros_cli.codec.columns import class_names, spans
from bros_cli.codec.config import ModelConfig
from bros_cli.codec.pages import LinkInput
from bros_cli.document import Entity, Link
from bros_cli.document.geometry import Floats, Ints
from bros_cli.document.order import follow
from bros_cli.document.types import ROW

CUT_ROLES = ("repeating", "pair")
"""Such labels have many entities on a page, and a doubtful one does more harm than good."""

_LEAST_RUNNER_UP = 0.02
# A wrong cut makes two false entities and a wrong join one, so joins get the benefit of the doubt.
_JOIN_BIAS = 2.0
# Another parent is kept when it is at least this likely, as a share of the best one's chance.
_NEAR_THE_BEST = 0.5
_TINY = 1e-7


def softmax(scores: Floats, axis: int = -1) -> Floats:
    powers = np.exp(scores - scores.max(axis=axis, keepdims=True))
    shares: Floats = powers / powers.sum(axis=axis, keepdims=True)
    return shares


def logit(chance: float) -> float:
    return math.log((chance + _TINY) / (1 - min(chance, 1.0) + _TINY))


def calibrated(score: float, calibration: tuple[float, float]) -> float:
    slope, offset = calibration
    return round(1 / (1 + math.exp(-slope * logit(score) - offset)), 6)


def decode_entities(
    classes: Floats, previous: Floats, candidates: Ints, config: ModelConfig
) -> tuple[list[Entity], list[Entity]]:
    """The entities, in which no word stands twice in a layer, and the runners-up.

    `classes` is [words, class columns], and `previous` [words, 1 + k, layers].
    """
    found: list[Entity] = []
    runners_up: list[Entity] = []
    schema = config.schema
    for number, span in enumerate(spans(class_names(config))):
        labels, chances = schema.layers[number], softmax(classes[:, span])
        if config.decoder == "bio":
            found += _tagged_entities(chances, labels)
            continue
        pointers = softmax(previous[:, :, number])
        for chain, sureness, shares in _chains(chances, pointers, candidates, config):
            best = int(shares.argmax())
            for column in np.flatnonzero(shares[1:] >= _LEAST_RUNNER_UP).tolist():
                entity = Entity(labels[column], chain, float(shares[column + 1]) * sureness)
                if column + 1 == best:
                    found.append(entity)
                elif schema.by_name[entity.label].role in ("field", "cell"):
                    runners_up.append(entity)
    found = sorted(_calibrate(found, config), key=lambda entity: entity.words)
    if config.decoder == "spade" and config.heads == "geometry":
        found = [
            entity
            for entity in found
            if schema.by_name[entity.label].role not in CUT_ROLES
            or (entity.confidence or 0.0) >= config.cutoff
        ]
    return found, _calibrate(runners_up, config)


def _calibrate(entities: list[Entity], config: ModelConfig) -> list[Entity]:
    return [
        entity._replace(confidence=calibrated(entity.confidence or 0.0, config.calibration))
        for entity in entities
    ]


def _chains(
    chances: Floats, pointers: Floats, candidates: Ints, config: ModelConfig
) -> list[tuple[tuple[int, ...], float, Floats]]:
    """Runs of words that may be entities: their words, the chance of their bounds, and classes."""
    first_words_only = config.heads == "plain"
    gains = pointers[:, 1:] / (pointers[:, :1] + _TINY)
    if not first_words_only:  # words of one entity have one class
        roots = np.sqrt(chances)
        gains = gains * _JOIN_BIAS * np.einsum("wc,wkc->wk", roots, roots[candidates])
        pointers = np.concatenate([np.ones_like(gains[:, :1]), gains], axis=1)
        pointers /= pointers.sum(axis=1, keepdims=True)
    following, chosen = _match(gains, candidates)

    taken = np.take_along_axis(pointers, chosen[:, None], axis=1)[:, 0]
    claimed = np.zeros(len(chances), dtype=pointers.dtype)
    np.maximum.at(claimed, candidates.ravel(), pointers[:, 1:].ravel())
    promising = (chances[:, 0] < 1 - _LEAST_RUNNER_UP).tolist()
    chains = []
    for first in np.flatnonzero(chosen == 0).tolist():
        chain = follow(first, following)
        if any(promising[word] for word in chain):
            sureness = float(taken[chain].prod() * (1 - claimed[chain[-1]]))
            shares = chances[first] if first_words_only else chances[chain].mean(axis=0)
            chains.append((tuple(chain), sureness, shares))
    return chains


def _match(gains: Floats, candidates: Ints) -> tuple[dict[int, int], Ints]:
    """Greedily gives words one predecessor and one successor, and never closes a loop.

    Returns each word's successor, and its choice among "none" and its candidates.
    """
    words, places = np.nonzero(gains > 1)
    ranked = np.argsort(-gains[words, places], kind="stable")
    following: dict[int, int] = {}
    chosen = np.zeros(len(gains), dtype=np.int64)
    other_end = list(range(len(gains)))  # right for the two ends of each chain
    for word, place in zip(words[ranked].tolist(), places[ranked].tolist(), strict=True):
        leader = int(candidates[word, place])
        if chosen[word] or leader in following or other_end[word] == leader:
            continue
        following[leader], chosen[word] = word, place + 1
        head, tail = other_end[leader], other_end[word]
        other_end[head], other_end[tail] = tail, head
    return following, chosen


def _tagged_entities(chances: Floats, labels: list[str]) -> list[Entity]:
    """As in CoNLL's scorer, an I tag that continues nothing begins an entity."""
    tags = chances.argmax(axis=1)
    label = (tags - 1) // 2
    begins = (tags % 2 == 1) | (label != np.concatenate([[-1], label[:-1]]))
    edges = [*np.flatnonzero(begins).tolist(), len(tags)]
    sure = chances.max(axis=1)
    return [
        Entity(labels[label[start]], tuple(range(start, stop)), float(sure[start:stop].min()))
        for start, stop in pairwise(edges)
        if tags[start]
    ]


def decode_links(scores: Floats, links: LinkInput, config: ModelConfig) -> list[Link]:
    """`scores` is [entities, 1 + k, link labels], with "no parent" first."""
    none, parents = scores[:, :1], np.where(links.allowed, scores[:, 1:], -np.inf)
    if config.heads == "plain":
        chances = (1 + np.tanh(parents / 2)) / 2
        kept = chances > 0.5
    else:
        shares = softmax(np.concatenate([none, parents], axis=1), axis=1)
        # A cell is in one row: a second parent would weld two items together.
        near = [1.0 if label == ROW else _NEAR_THE_BEST for label in config.schema.links]
        chances = shares[:, 1:]
        kept = (chances > shares[:, :1]) & (chances >= chances.max(axis=1, keepdims=True) * near)
        chances = np.broadcast_to((chances * kept).sum(axis=1, keepdims=True), kept.shape)
    return [
        Link(
            config.schema.links[column],
            int(links.parents[child, place]),
            child,
            round(min(float(chances[child, place, column]), 1.0), 6),
        )
        for child, place, column in np.argwhere(kept).tolist()
    ]
