"""The model as ONNX graphs, so that extraction on a CPU needs no torch."""

import copy
import logging
import warnings
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.export import Dim

from bros_cli.codec.config import ENCODER_DATA_FILE, GRAPH_FILES, Graph, ModelConfig
from bros_cli.codec.features import FEATURES
from bros_cli.codec.tokens import read_tokenizer
from bros_cli.model.folder import read_model, write_model
from bros_cli.model.network import Bros

_Example = dict[str, tuple[Tensor, dict[int, str]]]
"""For each input, a tensor and the names of the axes that vary."""


def export_folder(source: Path, folder: Path, compact: bool, quantise: bool) -> None:
    model = read_model(source)
    write_model(model, read_tokenizer(source), folder, compact)
    if model.config.schema.labels:
        export_graphs(model, folder, quantise)


def export_graphs(model: Bros, folder: Path, quantise: bool = True) -> None:
    for name, module in model.cpu().eval().graphs().items():
        in_bytes = quantise and name == "encoder"
        graph = _trace(_levelled(module) if in_bytes else module, _example(name, model.config))
        path = folder / GRAPH_FILES[name]
        if in_bytes:
            _quantise(graph, path, model.config)
            graph = onnx.load(path)
        _strip_metadata(graph)
        _save_optimised(graph, path, ENCODER_DATA_FILE if name == "encoder" else None)


class _Levelled(nn.Module):
    """A linear layer that brings every token to one size first, and back afterwards.

    The runtime has one 8-bit scale for all tokens, and a few have values fifty times the rest.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, hidden: Tensor) -> Tensor:
        sizes = hidden.amax(dim=-1, keepdim=True).clamp(min=1.0)
        return nn.functional.linear(hidden / sizes, self.layer.weight) * sizes + self.layer.bias


def _levelled(encoder: nn.Module) -> nn.Module:
    encoder = copy.deepcopy(encoder)
    for name, layer in list(encoder.named_modules()):
        if isinstance(layer, nn.Linear) and name.endswith(".down"):
            encoder.set_submodule(name, _Levelled(layer).eval())
    return encoder


def _example(graph: Graph, config: ModelConfig) -> _Example:
    def indices(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.long)

    vectors = (torch.zeros(7, config.encoder.hidden_size), {0: "words"})
    examples: dict[Graph, _Example] = {
        "encoder": {
            "ids": (indices(1, 9), {1: "tokens"}),
            "corners": (torch.zeros(1, 9, config.encoder.coordinates), {1: "tokens"}),
            "features": (torch.zeros(1, 9, FEATURES), {1: "tokens"}),
        },
        "words": {
            "vectors": vectors,
            "boxes": (torch.zeros(7, 4), {0: "words"}),
            "candidates": (indices(7, 5), {0: "words", 1: "choices"}),
        },
        "links": {
            "vectors": vectors,
            "members": (indices(6, 8), {0: "entities"}),
            "labels": (indices(6), {0: "entities"}),
            "entity_boxes": (torch.zeros(6, 4), {0: "entities"}),
            "parents": (indices(6, 3), {0: "entities", 1: "choices"}),
        },
    }
    return examples[graph]


def _trace(module: nn.Module, example: _Example) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            module,
            tuple(tensor for tensor, _ in example.values()),
            input_names=list(example),
            dynamic_shapes=[dict.fromkeys(axes, Dim.DYNAMIC) for _, axes in example.values()],
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    graph: onnx.ModelProto = program.model_proto
    return graph


def _quantise(graph: onnx.ModelProto, path: Path, config: ModelConfig) -> None:
    """The layers' four large products and the embedding tables, in 8 bits."""
    size = config.encoder.hidden_size
    large = {
        weight.name
        for weight in graph.graph.initializer
        if len(weight.dims) == 2 and min(weight.dims) >= min(size, config.encoder.intermediate_size)
    }
    chosen = [
        node.name
        for node in graph.graph.node
        if node.op_type in ("MatMul", "Gather") and large.intersection(node.input)
    ]
    del graph.graph.value_info[:]
    logging.disable(logging.WARNING)  # it advises, on the root logger, what export has done
    try:
        quantize_dynamic(
            graph,
            path,
            nodes_to_quantize=chosen,
            per_channel=True,
            # Without VNNI, x86 sums pairs of products in 16 bits; 7-bit weights cannot overflow.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)


def _save_optimised(graph: onnx.ModelProto, path: Path, data_file: str | None) -> None:
    """Fuses operators now, so that no start has to. The result suits any processor.

    Weights in a `data_file` are mapped into memory, which is twice as quick as parsing them.
    """
    options = onnxruntime.SessionOptions()
    if data_file:
        setting = "session.optimized_model_external_initializers_file_name"
        options.add_session_config_entry(setting, data_file)
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    options.log_severity_level = 3
    onnxruntime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])


def _strip_metadata(model: onnx.ModelProto) -> None:
    """The exporter notes the paths of the source files in every node."""
    graph = model.graph
    for part in (graph, *graph.node, *graph.value_info, *graph.input, *graph.output):
        del part.metadata_props[:]
    for weight in graph.initializer:
        del weight.metadata_props[:]
