"""Our weights under the names that transformers gives them, which is also how we store them."""

import re

import torch
from torch import Tensor

Weights = dict[str, Tensor]

_STORED_AS = {
    "encoder.tokens.": "embeddings.word_embeddings.",
    "encoder.places.": "embeddings.position_embeddings.",
    "encoder.segment": "embeddings.token_type_embeddings.weight",
    "encoder.norm.": "embeddings.LayerNorm.",
    "encoder.corners.": "bbox_embeddings.bbox_projection.",
    **{f"encoder.boxes.{side}.": f"embeddings.{side}_position_embeddings." for side in "xyhw"},
    "encoder.layers.": "encoder.layer.",
    ".mix.": ".attention.output.dense.",
    ".mix_norm.": ".attention.output.LayerNorm.",
    ".up.": ".intermediate.dense.",
    ".down.": ".output.dense.",
    ".down_norm.": ".output.LayerNorm.",
    "masked.dense.": "cls.predictions.transform.dense.",
    "masked.norm.": "cls.predictions.transform.LayerNorm.",
    "masked.bias": "cls.predictions.bias",
}
_PROJECTIONS = ("query", "key", "value")

# How other checkpoints spell those names: the authors' release, old BERTs and DistilBERT.
_RESPELLINGS = {
    r"^(bros|bert|layoutlm|roberta|electra|distilbert)\.": "",
    r"^embeddings\.bbox_projection\.": "bbox_embeddings.bbox_projection.",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^transformer\.layer\.": "encoder.layer.",
    **{rf"\.attention\.{name[0]}_lin\.": f".attention.self.{name}." for name in _PROJECTIONS},
    r"\.attention\.out_lin\.": ".attention.output.dense.",
    r"\.sa_layer_norm\.": ".attention.output.LayerNorm.",
    r"\.ffn\.lin1\.": ".intermediate.dense.",
    r"\.ffn\.lin2\.": ".output.dense.",
    r"\.output_layer_norm\.": ".output.LayerNorm.",
}


def stored_names(name: str) -> list[str]:
    """One name, or three for the joined query, key and value."""
    for ours, theirs in _STORED_AS.items():
        name = name.replace(ours, theirs)
    if ".qkv." in name:
        return [name.replace(".qkv.", f".attention.self.{part}.") for part in _PROJECTIONS]
    return [name]


def respell(name: str) -> str:
    for pattern, replacement in _RESPELLINGS.items():
        name = re.sub(pattern, replacement, name)
    return name


def to_stored(state: Weights) -> Weights:
    stored: Weights = {}
    for name, tensor in state.items():
        names = stored_names(name)
        parts = (tensor[None],) if name == "encoder.segment" else tensor.chunk(len(names))
        stored |= {key: part.cpu().clone() for key, part in zip(names, parts, strict=True)}
    return stored


def from_stored(stored: Weights, names: list[str]) -> Weights:
    """Those of our `names` that `stored` holds."""
    state = {}
    for name in names:
        if all(key in stored for key in stored_names(name)):
            tensor = torch.cat([stored[key] for key in stored_names(name)]).float()
            state[name] = tensor[0] if name == "encoder.segment" else tensor
    return state
