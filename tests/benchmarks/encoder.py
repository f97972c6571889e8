"""Our base encoder beside `transformers.BrosModel`, with the same weights and dropout."""

import argparse
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import torch
import transformers

from bros_cli.codec.features import FEATURES
from bros_cli.codec.schema import Label, Schema
from bros_cli.extraction.runtimes import OnnxRuntime
from bros_cli.model.devices import choose_device, has_bf16
from bros_cli.model.export import export_graphs
from bros_cli.model.network import Bros
from bros_cli.model.starts import load_start


def encoders(device, attention_dropout):
    """Our model, and our encoder and theirs, each as a module and a function of ids and quads."""
    transformers.logging.disable_progress_bar()
    settings = transformers.BrosConfig(
        attention_probs_dropout_prob=attention_dropout, max_position_embeddings=4096
    )
    theirs = transformers.BrosModel(settings, add_pooling_layer=False)
    with tempfile.TemporaryDirectory() as folder:
        theirs.save_pretrained(folder)
        Path(folder, "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
        loaded = load_start(folder).model
    config = replace(loaded.config.encoder, attention_dropout=attention_dropout)
    model = Bros(replace(loaded.config, encoder=config, schema=Schema((Label("total"),))))
    model.adopt(loaded)
    ours, theirs = model.encoder.to(device), theirs.to(device)
    return model, {
        "ours": (ours, lambda ids, quads: ours(ids, quads, quads.new_zeros(*ids.shape, FEATURES))),
        "theirs": (theirs, lambda ids, quads: theirs(ids, quads).last_hidden_state),
    }


def page(batch, tokens, device):
    low = torch.rand(batch, tokens, 2) * 0.9
    boxes = torch.cat([low, low + 0.05], dim=-1)
    ids = torch.randint(1000, 30000, (batch, tokens))
    return ids.to(device), boxes[..., [0, 1, 2, 1, 2, 3, 0, 3]].to(device)


def stepper(encoder, inputs, bf16, training):
    module, run = encoder
    device = inputs[0].device
    optimizer = torch.optim.AdamW(module.parameters(), lr=1e-6, fused=True)

    def step():
        module.train(training)
        with torch.set_grad_enabled(training), torch.autocast(device.type, torch.bfloat16, bf16):
            output = run(*inputs)
        if training:
            output.float().square().mean().backward()
            optimizer.step()
            optimizer.zero_grad()
        if device.type == "cuda":
            torch.cuda.synchronize()

    return step


def exported(model, ids, quads):
    """The forward pass as `bros extract` runs it on a CPU."""
    with tempfile.TemporaryDirectory() as folder:
        export_graphs(model, Path(folder))
        runtime = OnnxRuntime(Path(folder), model.config, None)
    features = quads.new_zeros(*ids.shape, FEATURES)
    inputs = {"ids": ids.numpy(), "corners": quads.numpy(), "features": features.numpy()}
    return lambda: runtime.run("encoder", inputs)


def medians(steps, repeats):
    """The contenders take turns, after one run each to warm up."""
    times = {name: [] for name in steps}
    for _ in range(repeats + 1):
        for name, step in steps.items():
            began = time.perf_counter()
            step()
            times[name].append(time.perf_counter() - began)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def peak_megabytes(step):
    """The most that torch's allocator held during `step`, above what it held before."""
    with torch.profiler.profile(
        activities=[torch.profiler.ProfilerActivity.CPU], profile_memory=True
    ) as profile:
        step()
    events = [event for event in profile.profiler.kineto_results.events() if event.nbytes()]
    changes = [event.nbytes() for event in sorted(events, key=lambda event: event.start_ns())]
    return torch.tensor(changes).cumsum(0).max().item() / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--batch", type=int, help="1 on a CPU and 32 on a GPU by default")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--attention-dropout", type=float, default=0.0)
    args = parser.parse_args()
    device = choose_device(args.device)
    model, both = encoders(device, args.attention_dropout)
    inputs = page(args.batch or (32 if device.type == "cuda" else 1), 512, device)

    precisions = {"bf16": True, "fp32": False} if has_bf16(device) else {"fp32": False}
    for work, training in (("forward", False), ("training step", True)):
        steps = {
            f"{name} {precision}": stepper(encoder, inputs, bf16, training)
            for name, encoder in both.items()
            for precision, bf16 in precisions.items()
        }
        if not training and device.type == "cpu" and len(inputs[0]) == 1:
            steps["ours exported"] = exported(model, *inputs)
        found = medians(steps, args.repeats)
        shown = ", ".join(f"{name} {1000 * seconds:.1f} ms" for name, seconds in found.items())
        print(f"{work}, {list(inputs[0].shape)} tokens on {device}: {shown}", flush=True)
    for name, tokens in (("ours", 1024), ("ours", 2048), ("ours", 4096), ("theirs", 2048)):
        peak = peak_megabytes(stepper(both[name], page(1, tokens, device), False, False))
        print(f"peak memory above the weights, {tokens} tokens, fp32: {name} {peak:.0f} MB")


if __name__ == "__main__":
    main()
