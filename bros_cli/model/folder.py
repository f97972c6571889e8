"""Reading and writing a model folder."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from tokenizers import Tokenizer

from bros_cli.codec.config import (
    CONFIG_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    EncoderConfig,
    config_record,
    read_config,
)
from bros_cli.errors import MissingError
from bros_cli.model.network import Bros
from bros_cli.model.weight_names import Weights, from_stored, stored_names, to_stored

_SCALE = ".scale"
_LEAST_COMPACTED = 100_000


def write_model(model: Bros, tokenizer: Tokenizer, folder: Path, compact: bool = False) -> None:
    """The model is named by its config's name and its weights' hash."""
    stored = to_stored(model.state_dict())
    weights = save(_compacted(stored) if compact else stored, metadata={"format": "pt"})
    config = model.config
    name = f"{config.name}-{hashlib.sha256(weights).hexdigest()[:6]}"
    record = config_record(replace(config, name=name)) | _for_transformers(config.encoder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(weights)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / CONFIG_FILE).write_bytes(
        orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    )


def read_model(folder: Path) -> Bros:
    config = read_config(folder)
    model = Bros(replace(config, name=config.name.rpartition("-")[0]))
    load_weights(model, _expanded(read_safetensors(folder / WEIGHTS_FILE)), str(folder))
    return model.eval()


def read_safetensors(path: Path) -> Weights:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise MissingError(f"cannot read the weights in {path}: {error}") from None


def load_weights(model: Bros, stored: Weights, source: str, new: tuple[str, ...] = ()) -> None:
    """A weight may be missing only if its name starts with one of `new`."""
    wanted = model.state_dict()
    state = from_stored(stored, list(wanted))
    for name, tensor in wanted.items():
        shown = stored_names(name)[0]
        if name not in state and not name.startswith(new):
            absent = next(key for key in stored_names(name) if key not in stored)
            raise MissingError(f"{source} lacks the weight {absent}")
        if name in state and state[name].shape != tensor.shape:
            found, needed = list(state[name].shape), list(tensor.shape)
            raise MissingError(f"{source}: {shown} has shape {found}, but its config says {needed}")
    model.load_state_dict(state, strict=False)


def _compacted(stored: Weights) -> Weights:
    """Large matrices as bytes with a scale for each row: a quarter of the size."""
    compact = dict(stored)
    for name, tensor in stored.items():
        if tensor.ndim == 2 and tensor.numel() >= _LEAST_COMPACTED:
            scale = tensor.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            compact[name], compact[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
    return compact


def _expanded(stored: Weights) -> Weights:
    return {
        name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor
        for name, tensor in stored.items()
    }


def _for_transformers(config: EncoderConfig) -> dict[str, Any]:
    """With these keys, `transformers.BrosModel.from_pretrained` opens a plain encoder's folder."""
    if not config.plain or config.absolute or config.relative != "corners":
        return {}
    return {
        "model_type": "bros",
        "vocab_size": config.vocab_size,
        "hidden_size": config.hidden_size,
        "num_hidden_layers": config.layers,
        "num_attention_heads": config.heads,
        "intermediate_size": config.intermediate_size,
        "max_position_embeddings": config.max_tokens,
        "layer_norm_eps": config.norm_eps,
        "type_vocab_size": 1,
    }
