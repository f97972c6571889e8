"""The two ways to run a model: its exported graphs on the CPU, and torch on CUDA."""

from pathlib import Path
from typing import Protocol

import numpy as np

from bros_cli.codec.config import GRAPH_FILES, Graph, ModelConfig
from bros_cli.document.geometry import Floats
from bros_cli.errors import MissingError
from bros_cli.extraction.cuda import has_cuda_driver


class Runtime(Protocol):
    windows_at_once: int

    def run(self, graph: Graph, inputs: dict[str, np.ndarray]) -> list[Floats]: ...


class OnnxRuntime:
    # Quantised results depend on the whole batch, and one window already fills the caches.
    windows_at_once = 1

    def __init__(self, folder: Path, config: ModelConfig, threads: int | None) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # no two pages have the same shape
        # Export has done this.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Three sessions take turns; threads that wait busily would starve the next one.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._sessions = {}
        for graph, file in GRAPH_FILES.items():
            if graph == "links" and not config.schema.links:
                continue
            try:
                session = onnxruntime.InferenceSession(
                    folder / file, options, providers=["CPUExecutionProvider"]
                )
            except Exception as error:  # its errors share no narrower base
                cause = str(error).partition("\n")[0]
                raise MissingError(f"cannot load {folder / file}: {cause}") from None
            self._sessions[graph] = session, [node.name for node in session.get_inputs()]

    def run(self, graph: Graph, inputs: dict[str, np.ndarray]) -> list[Floats]:
        session, names = self._sessions[graph]
        return list(session.run(None, {name: inputs[name] for name in names}))


def open_runtime(folder: Path, config: ModelConfig, device: str, threads: int | None) -> Runtime:
    exported = (folder / GRAPH_FILES["encoder"]).exists()
    if exported and (device == "cpu" or (device == "auto" and not has_cuda_driver())):
        return OnnxRuntime(folder, config, threads)

    from bros_cli.model.devices import choose_device
    from bros_cli.model.folder import read_model
    from bros_cli.model.runtime import TorchRuntime

    chosen = choose_device(device)
    if exported and chosen.type == "cpu":
        return OnnxRuntime(folder, config, threads)
    return TorchRuntime(read_model(folder), chosen, threads)
