from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

import bros_cli
from bros_cli.codec.config import BUNDLED, GRAPH_FILES
from bros_cli.codec.pages import Codec, entities_on
from bros_cli.codec.tokens import read_tokenizer
from bros_cli.document.order import layouts
from bros_cli.errors import MissingError
from bros_cli.extraction.extractor import Extractor, load_model
from bros_cli.extraction.runtimes import OnnxRuntime
from bros_cli.model import runtime
from bros_cli.model.export import export_graphs
from bros_cli.model.folder import read_model, write_model
from tests import tiny
from tests.processes import INVOICE

PAPER = {"encoder": {"plain": True, "relative": "buckets", "absolute": True}, "heads": "plain"}


def graph_inputs(config, document):
    codec = Codec(config, tiny.tokenizer())
    page = codec.encode_page(document, layouts(document)[0])
    words = page.windows.words[:1]
    vectors = np.random.default_rng(0).normal(size=(len(page.words), 64)).astype("f4")
    links = codec.encode_links(page, list(entities_on(page, document, config).values()))._asdict()
    del links["allowed"]
    return {
        "encoder": {
            "ids": page.windows.ids[:1],
            "corners": page.corners[words],
            "features": page.features[words],
        },
        "words": {"vectors": vectors, "boxes": page.boxes, "candidates": page.candidates},
        "links": {"vectors": vectors, **links},
    }


@pytest.mark.parametrize(
    ("settings", "quantise", "tolerance"),
    [({}, False, 1e-4), (PAPER | {"decoder": "bio"}, True, 0.2)],
)
def test_graphs_equal_torch_at_any_size(tmp_path, monkeypatch, settings, quantise, tolerance):
    monkeypatch.setattr(runtime, "has_bf16", lambda device: False)
    model = tiny.random_model(tiny.config(**settings))
    export_graphs(model, tmp_path, quantise)
    exported = OnnxRuntime(tmp_path, model.config, threads=1)
    eager = runtime.TorchRuntime(model, torch.device("cpu"))
    for rows in (1, 7, 200):
        for graph, inputs in graph_inputs(model.config, tiny.form(0, rows)).items():
            outputs = zip(exported.run(graph, inputs), eager.run(graph, inputs), strict=True)
            for found, expected in outputs:
                np.testing.assert_allclose(found, expected, atol=tolerance, rtol=1e-5)

    operators = [node.op_type for node in onnx.load(tmp_path / "encoder.onnx").graph.node]
    assert sum("Quantize" in name for name in operators) >= 2 * 4 * quantise
    here = str(Path(runtime.__file__).parent).encode()
    assert not any(here in (tmp_path / file).read_bytes() for file in GRAPH_FILES.values())


def test_compact_weights_are_smaller_and_nearly_the_same(tmp_path):
    model = tiny.random_model(tiny.config(encoder={"max_tokens": 8000}))
    write_model(model, tiny.tokenizer(), tmp_path / "full")
    write_model(model, tiny.tokenizer(), tmp_path / "compact", compact=True)
    full, compact = ((tmp_path / name / "model.safetensors") for name in ("full", "compact"))
    assert compact.stat().st_size < full.stat().st_size / 1.8
    assert read_model(full.parent).config == model.config
    torch.testing.assert_close(
        read_model(compact.parent).state_dict(), model.state_dict(), atol=1e-3, rtol=0
    )


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_folder_names_the_file(tmp_path, file):
    write_model(tiny.random_model(tiny.config()), tiny.tokenizer(), tmp_path)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:100])
    with pytest.raises(MissingError, match=file):
        load_model(tmp_path)


def test_the_bundled_graphs_give_what_its_torch_model_does():
    exported = load_model(device="cpu")
    eager = runtime.TorchRuntime(read_model(BUNDLED), torch.device("cpu"))
    on_torch = Extractor(Codec(exported.config, read_tokenizer(BUNDLED)), eager)
    results = [bros_cli.extract(INVOICE, model) for model in (exported, on_torch)]
    found, expected = (
        [{name: cell.value for name, cell in part.items()} for part in (one.fields, *one.items)]
        for one in results
    )
    assert found == expected
    assert [item["amount"] for item in found[1:]] == ["900.00", "1020.00", "380.00", "150.00"]


def test_the_bundled_model_keeps_its_size_limits():
    sizes = [file.stat().st_size for file in BUNDLED.iterdir()]
    assert sum(sizes) <= 70e6
    assert max(sizes) <= 50e6
