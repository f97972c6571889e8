import pytest
import torch
import transformers
from safetensors.torch import load_file

from bros_cli.codec.features import FEATURES
from bros_cli.codec.schema import Schema
from bros_cli.errors import MissingError
from bros_cli.model import attention
from bros_cli.model.folder import write_model
from bros_cli.model.starts import load_start
from bros_cli.model.weight_names import from_stored
from tests import tiny

SIZES = {
    "vocab_size": len(tiny.VOCABULARY),
    "hidden_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "intermediate_size": 96,
}
DEVICES = ["cpu", *(["cuda"] if torch.cuda.is_available() else [])]


def save(model, folder):
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(tiny.VOCABULARY))
    return model.eval()


def reference(folder):
    torch.manual_seed(0)
    model = transformers.BrosModel(transformers.BrosConfig(**SIZES, initializer_range=0.05))
    torch.nn.init.normal_(model.bbox_embeddings.bbox_projection.weight, std=0.5)
    return save(model, folder)


def inputs(shape="rectangles", device="cpu"):
    torch.manual_seed(1)
    ids = torch.randint(5, len(tiny.VOCABULARY), (2, 24))
    low = torch.rand(2, 24, 2) * 0.8
    boxes = torch.cat([low, low + torch.rand(2, 24, 2) * 0.2], dim=-1)
    quads = boxes[..., [0, 1, 2, 1, 2, 3, 0, 3]]
    if shape == "slanted":
        quads = quads + torch.rand(2, 24, 8) * 0.03
    mask = torch.ones(2, 24, dtype=torch.bool)
    if shape == "padded":
        mask[1, 15:] = False
    features = torch.cat([boxes, torch.zeros(2, 24, FEATURES - 4)], dim=-1)
    return [tensor.to(device) for tensor in (ids, quads, features, mask)]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("fused", [False, True])
@pytest.mark.parametrize("shape", ["rectangles", "slanted", "padded"])
def test_outputs_and_gradients_equal_bros_model(tmp_path, monkeypatch, shape, fused, device):
    monkeypatch.setattr(attention, "_LONGEST_UNFUSED", 0 if fused else 512)
    theirs = reference(tmp_path).to(device)
    ours = load_start(str(tmp_path)).model.eval().to(device)
    ids, quads, features, mask = inputs(shape, device)

    expected = theirs(ids, quads, mask.long()).last_hidden_state[mask]
    found = ours.encoder(ids, quads, features, mask)[mask]
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)
    elsewhere = ours.encoder(ids, quads.flip(1), features, mask)[mask]
    assert (found - elsewhere).abs().max() > 0.1

    direction = torch.randn_like(found) / len(found)
    (expected * direction).sum().backward()
    (found * direction).sum().backward()
    gradients = {name: w.grad for name, w in theirs.named_parameters() if w.grad is not None}
    own = dict(ours.encoder.named_parameters(prefix="encoder"))
    wanted = from_stored(gradients, list(own))
    for name, weight in own.items():
        torch.testing.assert_close(weight.grad, wanted[name], atol=1e-4, rtol=0)


def as_the_authors_released_it(folder, change=lambda weights: None):
    weights = {
        name.replace("bbox_embeddings.", "embeddings."): tensor
        for name, tensor in load_file(folder / "model.safetensors").items()
    }
    change(weights)
    (folder / "model.safetensors").unlink()
    torch.save(weights, folder / "pytorch_model.bin")


def test_the_authors_spelling_gives_the_same_outputs(tmp_path):
    theirs = reference(tmp_path)
    as_the_authors_released_it(tmp_path)
    ids, quads, features, _ = inputs("slanted")
    found = load_start(str(tmp_path)).model.eval().encoder(ids, quads, features)
    torch.testing.assert_close(found, theirs(ids, quads).last_hidden_state, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    "lost", ["embeddings.bbox_projection.weight", "encoder.layer.1.attention.self.key.bias"]
)
def test_a_missing_encoder_weight_is_an_error(tmp_path, lost):
    reference(tmp_path)
    as_the_authors_released_it(tmp_path, lambda weights: weights.pop(lost))
    with pytest.raises(MissingError, match=f"lacks the weight .*{lost}"):
        load_start(str(tmp_path))


class NotATensor:
    pass


def test_a_pickle_with_other_objects_is_refused(tmp_path):
    reference(tmp_path)
    as_the_authors_released_it(tmp_path, lambda weights: weights.update(extra=NotATensor()))
    with pytest.raises(MissingError, match="more than tensors"):
        load_start(str(tmp_path))


def test_our_plain_encoder_loads_into_bros_model(tmp_path):
    ours = tiny.random_model(tiny.config(encoder={"plain": True}))
    write_model(ours, tiny.tokenizer(), tmp_path)
    theirs = transformers.BrosModel.from_pretrained(tmp_path, add_pooling_layer=False).eval()
    ids, quads, features, _ = inputs("slanted")
    expected = theirs(ids, quads).last_hidden_state
    torch.testing.assert_close(ours.encoder(ids, quads, features), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("family", ["Bert", "DistilBert", "Roberta", "Electra", "LayoutLM"])
def test_other_encoders_start_out_undisturbed(tmp_path, family):
    extra = {"DistilBert": {"hidden_dim": 96}, "Electra": {"embedding_size": 128}}.get(family, {})
    settings = getattr(transformers, f"{family}Config")(**SIZES, **extra)
    theirs = save(getattr(transformers, f"{family}ForMaskedLM")(settings), tmp_path).base_model
    ids, _, features, _ = inputs()
    boxes = {"bbox": (features[..., :4] * 1000).long()} if family == "LayoutLM" else {}
    ours = load_start(str(tmp_path)).model.eval()
    assert ours.config.schema == Schema()
    found = ours.encoder(ids, features[..., :4], features)
    torch.testing.assert_close(found, theirs(ids, **boxes).last_hidden_state, atol=1e-4, rtol=0)


@pytest.mark.parametrize("relative", ["corners", "buckets"])
def test_padding_changes_nothing(relative):
    encoder = tiny.random_model(tiny.config(encoder={"relative": relative})).encoder
    ids, _, features, mask = inputs("padded")
    together = encoder(ids, features[..., :4], features, mask)[1, :15]
    alone = encoder(ids[1:, :15], features[1:, :15, :4], features[1:, :15])[0]
    torch.testing.assert_close(together, alone, atol=1e-5, rtol=0)
