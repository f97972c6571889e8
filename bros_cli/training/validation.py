"""How good a model is on held-out pages, for either kind of training."""

import math
from collections.abc import Iterator

import numpy as np
import torch

from bros_cli.codec.config import ModelConfig
from bros_cli.document import Document
from bros_cli.document.geometry import Ints
from bros_cli.extraction.extractor import Extractor
from bros_cli.model.devices import has_bf16
from bros_cli.model.network import Bros
from bros_cli.model.runtime import TorchRuntime
from bros_cli.training.batches import Examples
from bros_cli.training.calibration import calibrate
from bros_cli.training.loop import Verdict, on_device
from bros_cli.training.losses import OBJECTIVES, encode, masked_tokens
from bros_cli.training.scores import Scores

_PAGES_AT_ONCE = 4


class Validation:
    def __init__(self, model: Bros, examples: Examples, pages: Ints, device: torch.device) -> None:
        self._model, self._examples, self._pages, self._device = model, examples, pages, device

    def __call__(self) -> Verdict:
        return self._extraction() if self._model.masked is None else self._masked_tokens()

    def calibrated_config(self) -> ModelConfig:
        return calibrate(self._extractor(), self._documents())

    def _extractor(self) -> Extractor:
        return Extractor(self._examples.codec, TorchRuntime(self._model, self._device))

    def _documents(self) -> Iterator[Document]:
        return map(self._examples.document, self._pages.tolist())

    def _extraction(self) -> Verdict:
        extractor, scores = self._extractor(), Scores()
        for gold in self._documents():
            prediction, links = extractor.predict_and_link(gold)
            scores.add(gold, prediction.document, links)
        summary = {kind: score for kind, score in scores.summary().items() if score["support"]}
        f1 = {kind: round(score["f1"], 4) for kind, score in summary.items()}
        mean = float(np.mean(list(f1.values()) or [0.0]))
        support = summary["entities"]["support"] if summary else 1
        return Verdict(mean, 2 * math.sqrt((mean * (1 - mean) + 1 / support) / support), f1)

    def _masked_tokens(self) -> Verdict:
        model, device = self._model.eval(), self._device
        parts = []
        with torch.no_grad(), torch.autocast(device.type, torch.bfloat16, has_bf16(device)):
            for start in range(0, len(self._pages), _PAGES_AT_ONCE):
                pages = self._pages[start : start + _PAGES_AT_ONCE]
                batch = on_device(self._examples.batch(pages, seed=(0,)), device)
                parts.append(masked_tokens(model, encode(model, batch), batch))
        hidden, losses, guessed = map(torch.cat, zip(*parts, strict=True))
        details = {
            name: {
                "loss": round(losses[hidden == kind].mean().item(), 4),
                "accuracy": round(guessed[hidden == kind].float().mean().item(), 4),
            }
            for name, kind in OBJECTIVES.items()
            if (hidden == kind).any()
        }
        return Verdict(-losses.mean().nan_to_num().item(), 0.0, details)
