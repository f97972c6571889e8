"""Small models and documents that tests build for themselves."""

import string

import numpy as np
import torch
from tokenizers import Tokenizer
from tokenizers.implementations import BertWordPieceTokenizer

from bros_cli.codec.config import EncoderConfig, ModelConfig, SpecialTokens
from bros_cli.codec.schema import Label, Schema
from bros_cli.document import Document, Entity, Link, Page, Word, rectangle
from bros_cli.document.serial import dumps
from bros_cli.model.folder import write_model
from bros_cli.model.network import Bros

KEYS = ["name", "date", "city", "phone", "order", "brand"]
ANSWERS = ["red", "green", "blue", "north", "south", "east", "west", "old", "new"]
LETTERS = string.ascii_lowercase + string.digits + ":.,-"
VOCABULARY = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"),
    *KEYS,
    *ANSWERS,
    *LETTERS,
    *(f"##{letter}" for letter in LETTERS),
]
SPECIAL = SpecialTokens(pad=0, start=2, end=3, unknown=1, mask=4)
FORM = Schema((Label("question", role="repeating"), Label("answer", role="repeating")), ("link",))


def tokenizer():
    vocabulary = {piece: number for number, piece in enumerate(VOCABULARY)}
    return Tokenizer.from_str(BertWordPieceTokenizer(vocabulary).to_str())


def config(schema=FORM, encoder=None, **settings):
    sizes = EncoderConfig(len(VOCABULARY), 64, 2, 2, 128, **(encoder or {}))
    return ModelConfig(sizes, SPECIAL, schema, **settings)


def random_model(model_config):
    """Layout weights start at zero; these are large enough to matter."""
    torch.manual_seed(0)
    model = Bros(model_config).eval()
    for weight in model.parameters():
        if not weight.any():
            torch.nn.init.normal_(weight, std=0.2)
    return model


def write_start(folder):
    torch.manual_seed(0)
    write_model(Bros(config(Schema())), tokenizer(), folder)
    return folder


def word(text, left, top, page=1, height=0.012):
    return Word(text, page, rectangle(left, top, left + 0.008 * len(text), top + height))


def form(seed, rows=6):
    """Questions down the left, each linked to an answer of one to three words beside it."""
    rng = np.random.default_rng(seed)
    document = Document(f"form-{seed}", [Page(1, 600, 800)], [word("form", 0.4, 0.01)])
    step = min(0.05, 0.9 / rows)
    for row in range(rows):
        top, first = 0.05 + step * row, len(document.words)
        texts = [str(rng.choice(KEYS)), *map(str, rng.choice(ANSWERS, rng.integers(1, 4)))]
        left = 0.1
        for place, text in enumerate(texts):
            document.words.append(word(text, left, top, height=min(0.012, step * 0.8)))
            left = 0.4 if place == 0 else document.words[-1].quad[2] + 0.003
        document.entities += [
            Entity("question", (first,)),
            Entity("answer", tuple(range(first + 1, len(document.words)))),
        ]
        document.links.append(Link("link", 2 * row, 2 * row + 1))
    return document


def write_forms(path, seeds, **options):
    path.write_bytes(b"".join(dumps(form(seed, **options)) for seed in seeds))
    return path
