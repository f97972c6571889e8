"""Runs the torch model for extraction: on CUDA, and during training."""

import numpy as np
import torch

from bros_cli.codec.config import Graph
from bros_cli.document.geometry import Floats
from bros_cli.model.devices import has_bf16
from bros_cli.model.network import Bros


class TorchRuntime:
    def __init__(self, model: Bros, device: torch.device, threads: int | None = None) -> None:
        if threads:
            torch.set_num_threads(threads)
        self._graphs = model.to(device).eval().graphs()
        self._device = device
        self._bf16 = has_bf16(device)
        self.windows_at_once = 16 if device.type == "cuda" else 1

    def run(self, graph: Graph, inputs: dict[str, np.ndarray]) -> list[Floats]:
        tensors = {name: torch.tensor(array, device=self._device) for name, array in inputs.items()}
        # The heads are cheap, and their close calls are better made in full precision.
        bf16 = self._bf16 and graph == "encoder"
        with torch.no_grad(), torch.autocast(self._device.type, torch.bfloat16, enabled=bf16):
            outputs = self._graphs[graph](**tensors)
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        return [output.float().cpu().numpy() for output in outputs]
