"""Fits confidence to how often a model is right on pages that it was not trained on."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bros_cli.codec.config import ModelConfig
from bros_cli.codec.decoding import CUT_ROLES, calibrated, logit
from bros_cli.document import Document
from bros_cli.extraction.extractor import Extractor

# How many examples' worth of belief that scores need no change, which steadies small sets.
_PRIOR = 5.0
# What is more likely right than wrong is always kept.
_CUTOFFS = (ModelConfig.cutoff, 0.3, 0.4, 0.5)
_LEAST_TO_CHOOSE_FROM = 200


def calibrate(extractor: Extractor, documents: Iterable[Document]) -> ModelConfig:
    """An uncalibrated model's config, with a calibration and a cut-off that suit `documents`.

    Platt scaling is fitted on the single-valued fields, if the model has any.
    """
    labels = extractor.schema.labels
    fields = {label.name for label in labels if label.role == "field"} or extractor.schema.by_name
    cut = {label.name for label in labels if label.role in CUT_ROLES}
    samples, cuttable, wanted = [], [], 0
    for gold in documents:
        right = {(entity.label, gold.text_of(entity.words)) for entity in gold.entities}
        wanted += sum(entity.label in cut for entity in gold.entities)
        prediction = extractor.predict(gold)
        for label, words, confidence in prediction.document.entities + prediction.runners_up:
            sample = confidence or 0.0, (label, gold.text_of(words)) in right
            if label in fields and gold.annotates(label):
                samples.append((logit(sample[0]), sample[1]))
            if label in cut and gold.annotates(label):
                cuttable.append(sample)
    line = platt(*np.array(samples, dtype=float).reshape(-1, 2).T)
    cutoff = best_cutoff([(calibrated(score, line), right) for score, right in cuttable], wanted)
    return replace(extractor.config, calibration=line, cutoff=cutoff)


def best_cutoff(found: list[tuple[float, bool]], wanted: int) -> float:
    """The lowest with the best F1, given each entity's confidence and whether it is right."""

    def f1(cutoff: float) -> float:
        kept = [right for confidence, right in found if confidence >= cutoff]
        return 2 * sum(kept) / (len(kept) + wanted)

    return max(_CUTOFFS, key=f1) if wanted >= _LEAST_TO_CHOOSE_FROM else ModelConfig.cutoff


def platt(logits: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    inputs = np.stack([logits, np.ones_like(logits)], axis=1)
    unchanged = np.array([1.0, 0.0])
    # A step by the largest curvature that the loss can have never overshoots, as Newton's may.
    step = np.linalg.inv(inputs.T @ inputs / 4 + _PRIOR * np.eye(2))
    line = unchanged.copy()
    for _ in range(2000):
        chances = (1 + np.tanh(inputs @ line / 2)) / 2
        line -= step @ (inputs.T @ (chances - right) + _PRIOR * (line - unchanged))
    # A model is never made surer than it is: a few clean pages cannot show that it should be.
    return round(float(np.clip(line[0], 0.1, 1.0)), 4), round(float(line[1]), 4)
