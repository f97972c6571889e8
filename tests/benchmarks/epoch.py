"""A base-size fine-tuning epoch on FUNSD, beside `BrosSpadeEEForTokenClassification`.

Theirs runs in fp32, on forms cut and padded to 512 tokens as the authors do, and learns entities
alone. Ours runs as `bros finetune` does, on whole forms, and learns their links too.
"""

import argparse
import tempfile
import time
from itertools import islice, pairwise
from pathlib import Path

import torch
import transformers

from bros_cli.datasets.reading import read_data
from bros_cli.document.serial import dumps
from bros_cli.model.devices import choose_device
from bros_cli.model.starts import load_start
from bros_cli.training.runs import finetune
from bros_cli.training.settings import Recipe, Run

TOKENS, BATCH = 512, 2
LABELS = ["other", "header", "question", "answer"]


def our_seconds(forms, start, device):
    progress = []
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "forms.jsonl")
        data.write_bytes(b"".join(map(dumps, forms)))
        run = Run([data], Path(folder, "model"), device=device, export=False)
        finetune(run, Recipe(start, epochs=1, batch_size=BATCH, held_out=0), progress.append)
    return progress[-1].record["seconds"]


def their_example(form, tokenizer):
    encoding = tokenizer.encode([word.text for word in form.words], is_pretokenized=True)
    ids, words = encoding.ids[:TOKENS], encoding.word_ids[:TOKENS]
    example = {
        "input_ids": torch.tensor(ids + [0] * (TOKENS - len(ids))),
        "attention_mask": (torch.arange(TOKENS) < len(ids)).long(),
        "bbox": torch.zeros(TOKENS, 8),
        "bbox_first_token_mask": torch.zeros(TOKENS, dtype=torch.bool),
        "initial_token_labels": torch.zeros(TOKENS, dtype=torch.long),
        "subsequent_token_labels": torch.full((TOKENS,), TOKENS),
    }
    tokens_of = {}
    for token, word in enumerate(words):
        if word is not None:
            example["bbox"][token] = torch.tensor(form.words[word].quad)
            example["bbox_first_token_mask"][token] = word not in tokens_of
            tokens_of.setdefault(word, []).append(token)
    for entity in form.entities:
        if tokens := [token for word in entity.words for token in tokens_of.get(word, ())]:
            example["initial_token_labels"][tokens[0]] = LABELS.index(entity.label)
            for before, token in pairwise(tokens):
                example["subsequent_token_labels"][token] = before
    return example


def their_seconds(forms, start, device):
    tokenizer, device = load_start(start).tokenizer, choose_device(device)
    examples = [their_example(form, tokenizer) for form in forms]
    settings = transformers.BrosConfig(num_labels=len(LABELS))
    model = transformers.BrosSpadeEEForTokenClassification(settings).to(device).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=5e-5)
    began = time.perf_counter()
    for batch in torch.utils.data.DataLoader(examples, BATCH):
        model(**{name: tensor.to(device) for name, tensor in batch.items()}).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0).item()
        optimizer.step()
        optimizer.zero_grad()
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds funsd")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth form")
    parser.add_argument("--start", default="microsoft/layoutlm-base-uncased")
    parser.add_argument("--device", default="auto")
    args = parser.parse_args()
    forms = list(islice(read_data(args.data / "funsd" / "training_data"), 0, None, args.every))
    theirs, ours = (
        seconds(forms, args.start, args.device) for seconds in (their_seconds, our_seconds)
    )
    print(f"an epoch of {len(forms)} forms: ours {ours:.1f} s, theirs {theirs:.1f} s")


if __name__ == "__main__":
    main()
