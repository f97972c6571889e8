"""Cut multilingual MiniLM down to a lower-case vocabulary for Latin scripts.

Its 250,000 pieces alone would take five times the bundled model's size.

    python prune.py DOCUMENTS... -o DIR
"""

import argparse
import json
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from bros_cli.datasets.reading import read_data

SOURCE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "google-bert/bert-base-uncased"
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
LATIN = re.compile(r"▁?[!-ſ]+")
LETTER = re.compile(r"[!-ɏͰ-џ‐-⃀№™←-⌀▁]")
TABLE = "embeddings.word_embeddings.weight"

Scores = dict[str, float]


def lower_case(table: np.ndarray) -> tuple[Scores, dict[str, np.ndarray]]:
    """Each piece's spellings merged: their chances added, their vectors averaged by chance."""
    source = json.loads(Path(hf_hub_download(SOURCE, "tokenizer.json")).read_bytes())
    spellings = defaultdict(list)
    for row, (piece, score) in enumerate(source["model"]["vocab"]):
        if LATIN.fullmatch(piece) or LETTER.fullmatch(piece):
            spellings[piece.lower()].append((row, math.exp(score)))
    scores, vectors = {}, {}
    for piece, rows in spellings.items():
        indices, chances = zip(*rows, strict=True)
        scores[piece] = math.log(sum(chances))
        vectors[piece] = np.average(table[list(indices)], axis=0, weights=chances)
    return scores, vectors


def tokenizer_of(scores: Scores) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram(list(scores.items()), list(scores).index("<unk>")))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return tokenizer


def choose(scores: Scores, words: Counter[str], size: int) -> list[str]:
    """Every letter, then what is most used in the documents, in English and in any language."""
    english = Path(hf_hub_download(ENGLISH, "vocab.txt")).read_text(encoding="utf-8").split()
    common = [word for word in english if word.isascii() and word.isalpha()]
    total, tokenizer = words.total(), tokenizer_of(scores)
    shares = Counter({word: count / total for word, count in words.items()})
    shares.update({word: 0.1 / (rank + 10) for rank, word in enumerate(common)})  # Zipf's law
    use = Counter({piece: math.exp(score) for piece, score in scores.items()})
    for word, share in shares.items():
        for piece in tokenizer.encode(word).tokens:
            use[piece] += share
    ordinary = [piece for piece in scores if piece not in SPECIAL]
    ordinary.sort(key=lambda piece: (len(piece) > 1, -use[piece]))
    return [*SPECIAL, *ordinary][:size]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--layers", type=int, default=12, help="keep the lowest so many")
    args = parser.parse_args()

    weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    scores, vectors = lower_case(weights[TABLE])
    documents = (document for path in args.documents for document in read_data(path))
    words = Counter(word.text.lower() for document in documents for word in document.words)
    pieces = choose(scores, words, args.size)
    weights[TABLE] = np.stack([vectors[piece] for piece in pieces])

    args.output.mkdir(parents=True, exist_ok=True)
    dropped = tuple(f"encoder.layer.{layer}." for layer in range(args.layers, 12))
    halved = {name: weights[name].astype("f2") for name in weights if not name.startswith(dropped)}
    save_file(halved, args.output / "model.safetensors")
    tokenizer = tokenizer_of({piece: round(scores[piece], 3) for piece in pieces})
    tokenizer.save(str(args.output / "tokenizer.json"))
    config = json.loads(Path(hf_hub_download(SOURCE, "config.json")).read_bytes())
    config |= {"vocab_size": len(pieces), "num_hidden_layers": args.layers}
    (args.output / "config.json").write_text(json.dumps(config))


if __name__ == "__main__":
    main()
