"""What training can start from: our folders, random encoders, and transformers' checkpoints."""

import pickle
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import torch
from tokenizers import Tokenizer
from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer
from tokenizers.pre_tokenizers import ByteLevel

from bros_cli.codec.config import (
    BUNDLED,
    CONFIG_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    EncoderConfig,
    ModelConfig,
    SpecialTokens,
    read_config,
)
from bros_cli.codec.tokens import read_tokenizer
from bros_cli.errors import MissingError
from bros_cli.model.folder import load_weights, read_model, read_safetensors
from bros_cli.model.network import Bros
from bros_cli.model.weight_names import Weights, respell

_RANDOM = {"base": (768, 12, 12, 3072), "large": (1024, 24, 16, 4096)}
_FAMILIES = ("bros", "layoutlm", "bert", "distilbert", "electra", "roberta", "xlm-roberta")
_SPECIAL_TOKENS = (
    ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"),
    ("<pad>", "<s>", "</s>", "<unk>", "<mask>"),
)
_PICKLED_FILE = "pytorch_model.bin"
_VOCABULARY_FILE = "vocab.txt"
_TOKENIZER_SETTINGS = "tokenizer_config.json"


class Start(NamedTuple):
    model: Bros
    tokenizer: Tokenizer
    name: str


def load_start(source: str | None) -> Start:
    """`source` is a folder, a name on the Hugging Face hub, `base`, `large`, or None for ours."""
    if source in _RANDOM and not Path(source).is_dir():
        ours = read_config(BUNDLED)
        encoder = EncoderConfig(ours.encoder.vocab_size, *_RANDOM[source])
        model = Bros(ModelConfig(encoder, ours.special_tokens))
        return Start(model, read_tokenizer(BUNDLED), f"random {source}")
    name = "bundled" if source is None else source
    folder = BUNDLED if source is None else _folder_of(source)
    record = _read_json(folder / CONFIG_FILE)
    if "format" in record:
        return Start(read_model(folder), read_tokenizer(folder), read_config(folder).name)
    model, tokenizer = _foreign(folder, record, name)
    return Start(model, tokenizer, folder.resolve().name if Path(name).is_dir() else name)


def _folder_of(source: str) -> Path:
    if Path(source).is_dir():
        return Path(source)
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()  # it draws them on pipes too
    files = [CONFIG_FILE, TOKENIZER_FILE, _TOKENIZER_SETTINGS, _VOCABULARY_FILE, WEIGHTS_FILE]
    try:
        folder = Path(snapshot_download(source, allow_patterns=files))
        if not (folder / WEIGHTS_FILE).exists():
            snapshot_download(source, allow_patterns=[_PICKLED_FILE])
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        cause = str(error).strip().partition("\n")[0]
        raise MissingError(f"--from {source}: no such folder, and the hub says: {cause}") from None
    return folder


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(orjson.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise MissingError(f"cannot read {path}: {error}") from None


def _foreign(folder: Path, record: dict[str, Any], name: str) -> tuple[Bros, Tokenizer]:
    family = record.get("model_type")
    if family not in _FAMILIES:
        raise MissingError(f"{name} is a {family!r} model; --from takes {', '.join(_FAMILIES)}")
    usual = {"hidden_act": "gelu", "position_embedding_type": "absolute", "bbox_scale": 100}
    for key, value in usual.items():
        if record.get(key, value) != value:
            raise MissingError(f"{name} has {key} {record[key]!r}; only {value!r} is supported")

    stored = {respell(key): tensor for key, tensor in _foreign_weights(folder).items()}
    skipped = 2 if family.endswith("roberta") else 0  # it counts places from after its padding id
    places = "embeddings.position_embeddings.weight"
    if places in stored:
        stored[places] = stored[places][skipped:]
    encoder = _encoder_config(record, name)
    encoder = replace(encoder, max_tokens=encoder.max_tokens - skipped)
    tokenizer = _foreign_tokenizer(folder)
    model = Bros(ModelConfig(encoder, _special_tokens(tokenizer, name)))
    new = ["masked."]
    new += [] if family == "bros" else ["encoder.corners.", "encoder.features."]
    new += ["encoder.segment"] if family == "distilbert" else []
    load_weights(model, stored, name, tuple(new))
    return model, tokenizer


def _encoder_config(record: dict[str, Any], name: str) -> EncoderConfig:
    def setting(*spellings: str) -> int:
        for key in spellings:
            if key in record:
                return int(record[key])
        raise MissingError(f"{name}: its config has no {spellings[0]}")

    return EncoderConfig(
        vocab_size=setting("vocab_size"),
        hidden_size=setting("hidden_size", "dim"),
        layers=setting("num_hidden_layers", "n_layers"),
        heads=setting("num_attention_heads", "n_heads"),
        intermediate_size=setting("intermediate_size", "hidden_dim"),
        max_tokens=setting("max_position_embeddings"),
        norm_eps=record.get("layer_norm_eps", 1e-12),
        absolute=record["model_type"] == "layoutlm",
        plain=record["model_type"] == "bros",
    )


def _foreign_weights(folder: Path) -> Weights:
    path = folder / _PICKLED_FILE
    if (folder / WEIGHTS_FILE).exists() or not path.exists():
        return read_safetensors(folder / WEIGHTS_FILE)
    try:
        return dict(torch.load(path, map_location="cpu", weights_only=True))
    except pickle.UnpicklingError, RuntimeError, EOFError:
        raise MissingError(f"{path} is damaged or holds more than tensors; not loaded") from None


def _foreign_tokenizer(folder: Path) -> Tokenizer:
    if (folder / TOKENIZER_FILE).exists() or not (folder / _VOCABULARY_FILE).exists():
        tokenizer = read_tokenizer(folder)
    else:
        settings = folder / _TOKENIZER_SETTINGS
        lowercase = not settings.exists() or _read_json(settings).get("do_lower_case", True)
        wordpiece = BertWordPieceTokenizer(str(folder / _VOCABULARY_FILE), lowercase=lowercase)
        tokenizer = Tokenizer.from_str(wordpiece.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if isinstance(tokenizer.pre_tokenizer, ByteLevel):  # words come one by one, without spaces
        tokenizer.pre_tokenizer = ByteLevel(add_prefix_space=True)
    return tokenizer


def _special_tokens(tokenizer: Tokenizer, name: str) -> SpecialTokens:
    for spellings in _SPECIAL_TOKENS:
        ids = [found for text in spellings if (found := tokenizer.token_to_id(text)) is not None]
        if len(ids) == len(spellings):
            return SpecialTokens(*ids)
    raise MissingError(f"{name}: its tokenizer has neither BERT's nor RoBERTa's special tokens")
