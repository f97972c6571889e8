"""Pretraining and fine-tuning from start to finish: data and a start in, a model folder out."""

import os
from dataclasses import asdict, replace

import numpy as np
import torch
from accelerate import Accelerator

from bros_cli.codec.config import ModelConfig
from bros_cli.codec.pages import Codec
from bros_cli.codec.schema import Schema
from bros_cli.errors import InputError, UsageError
from bros_cli.model.devices import choose_device, has_bf16, reuse_memory
from bros_cli.model.folder import write_model
from bros_cli.model.network import Bros
from bros_cli.model.starts import Start, load_start
from bros_cli.training.batches import Examples
from bros_cli.training.corpus import build_corpus
from bros_cli.training.loop import Listener, Steps, Trainer
from bros_cli.training.plan import make_plan, split_documents
from bros_cli.training.settings import Recipe, Run
from bros_cli.training.validation import Validation
from bros_cli.training.workspace import Workspace

_POSITIONS: dict[str, dict[str, object]] = {
    "bros": {"relative": "corners", "absolute": False},
    "hybrid": {"relative": "corners", "absolute": True},
    "absolute": {"relative": "none", "absolute": True},
    "relative": {"relative": "buckets", "absolute": False},
    "none": {"relative": "none", "absolute": False},
}


def pretrain(run: Run, recipe: Recipe, tell: Listener = lambda progress: None) -> None:
    _train(run, recipe, tell, labelled=False)


def finetune(run: Run, recipe: Recipe, tell: Listener = lambda progress: None) -> None:
    _train(run, recipe, tell, labelled=True)


def _train(run: Run, recipe: Recipe, tell: Listener, labelled: bool) -> None:
    workspace = Workspace(run, int(os.environ.get("RANK", 0)))
    device = choose_device(run.device)
    if device.type == "cpu":
        reuse_memory()
    if run.jobs:
        torch.set_num_threads(run.jobs)
    run = replace(run, jobs=torch.get_num_threads())
    precision = "bf16" if has_bf16(device) else "no"
    accelerator = Accelerator(cpu=device.type == "cpu", mixed_precision=precision)
    workspace.clear_scratch()
    try:
        _train_in(workspace, accelerator, run, recipe, tell, labelled)
    finally:
        workspace.clear_scratch()
    accelerator.end_training()


def _train_in(
    workspace: Workspace,
    accelerator: Accelerator,
    run: Run,
    recipe: Recipe,
    tell: Listener,
    labelled: bool,
) -> None:
    corpus = held_corpus = build_corpus(run.data, workspace.scratch / "train", run.jobs or 1)
    if labelled and not corpus.census.documents:
        raise InputError(
            f"{', '.join(map(str, run.data))}: no entities to learn; `bros label` adds them"
        )
    pages, held_pages = split_documents(corpus, recipe, hold_out=not run.validation)
    if run.validation:
        held_corpus = build_corpus(run.validation, workspace.scratch / "held", run.jobs or 1)
        held_pages = np.arange(len(held_corpus.index))
    processes = accelerator.num_processes
    on_gpu = accelerator.device.type == "cuda"
    plan = make_plan(corpus, pages, recipe, on_gpu, processes * recipe.accumulate)

    torch.manual_seed(recipe.seed)
    start = load_start(recipe.start)
    schema = corpus.census.schema(start.model.config.schema) if labelled else Schema()
    model = Bros(_config(start, schema, run, recipe))
    model.adopt(start.model)
    codec = Codec(model.config, start.tokenizer)
    del start

    validation = None
    if len(held_pages):
        held = Examples(held_corpus, codec, replace(recipe, augment=False))
        validation = Validation(model, held, held_pages, accelerator.device)
    steps = Steps(Examples(corpus, codec, recipe), plan, accelerator.process_index, processes)
    identity = asdict(recipe) | {
        "start": model.config.started_from,
        "data": [corpus.checksum, held_corpus.checksum, len(plan.pages)],
        "batch_size": plan.batch_size,
        "command": "finetune" if labelled else "pretrain",
    }
    Trainer(model, steps, accelerator, workspace, run).train(identity, validation, tell)
    if not accelerator.is_main_process:
        return

    if labelled and validation:
        model.config = validation.calibrated_config()
    if run.cutoff is not None:
        model.config = replace(model.config, cutoff=run.cutoff)
    staged = workspace.scratch / "model"
    write_model(model, codec.tokenizer, staged)
    if labelled and run.export:
        from bros_cli.model.export import export_graphs

        export_graphs(model, staged)
    workspace.publish(staged)


def _config(start: Start, schema: Schema, run: Run, recipe: Recipe) -> ModelConfig:
    """The start's settings, but for those that the recipe names."""
    config = start.model.config
    encoder = replace(config.encoder, plain=config.encoder.plain or recipe.plain_encoder)
    if recipe.positions:
        encoder = replace(encoder, **_POSITIONS[recipe.positions])  # type: ignore[arg-type]
    if recipe.dropout is not None:
        encoder = replace(encoder, dropout=recipe.dropout)
    sort_words = config.sort_words if recipe.sort_words is None else recipe.sort_words
    if recipe.shuffle_words and sort_words:
        raise UsageError("--shuffle-words changes nothing for a model that sorts; add --no-sort")
    return ModelConfig(
        encoder=encoder,
        special_tokens=config.special_tokens,
        schema=schema,
        decoder=recipe.decoder or config.decoder,
        heads=recipe.heads or config.heads,
        sort_words=sort_words,
        name=run.output.resolve().name,
        started_from=start.name,
        trained_on=tuple(dict.fromkeys(path.name for path in run.data)),
    )
