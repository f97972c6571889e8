"""Fits confidence to how often a model is right on pages that it was not trained on."""

from collections.abc import Iterable

import numpy as np

from bros_cli.codec.decoding import logit
from bros_cli.document import Document
from bros_cli.extraction.extractor import Extractor

# How many examples' worth of belief that scores need no change, which steadies small sets.
_PRIOR = 5.0


def fit_calibration(extractor: Extractor, documents: Iterable[Document]) -> tuple[float, float]:
    """Platt scaling of an uncalibrated model, on its single-valued fields if it has any."""
    labels = extractor.schema.labels
    fields = {label.name for label in labels if label.role == "field"} or extractor.schema.by_name
    samples = []
    for gold in documents:
        right = {(entity.label, gold.text_of(entity.words)) for entity in gold.entities}
        prediction = extractor.predict(gold)
        samples += [
            (logit(entity.confidence or 0.0), (entity.label, gold.text_of(entity.words)) in right)
            for entity in prediction.document.entities + prediction.runners_up
            if entity.label in fields and gold.annotates(entity.label)
        ]
    return platt(*np.array(samples, dtype=float).reshape(-1, 2).T)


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
