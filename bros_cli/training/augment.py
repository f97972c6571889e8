"""Moves a page's boxes as another printer, scanner or OCR engine might."""

from dataclasses import replace

import numpy as np

from bros_cli.document.order import Layout


def disturb(layout: Layout, rng: np.random.Generator) -> Layout:
    centres = layout.quads.mean(axis=1, keepdims=True)
    spokes = layout.quads - centres
    heights = np.ptp(spokes[:, :, 1], axis=1)[:, None, None]
    # PDF boxes are only three quarters as tall as some engines'.
    spokes[:, :, 1] *= np.exp(rng.uniform(-0.2, 0.2))
    if rng.random() < 0.5:
        spokes[:, :, 1] *= np.exp(rng.normal(0, 0.04, (len(spokes), 1)))
        centres += rng.normal(0, 0.03, centres.shape) * heights
    stretch = np.exp(rng.uniform(-0.15, 0.15, 2))
    size = layout.size * stretch
    margin = size * rng.uniform(0, 0.12, 2)
    quads = (centres + spokes) * stretch + margin * rng.random(2)
    width, height = (size + margin).tolist()
    return replace(layout, quads=quads, size=(width, height))
