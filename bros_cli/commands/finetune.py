"""`bros finetune`."""

from typing import Annotated

from typer import Option

from bros_cli.commands import options
from bros_cli.commands import training_options as training
from bros_cli.training.settings import Decoder, Heads, Recipe, Run


def finetune(
    data: options.Data,
    output: training.Folder,
    start: training.Start = None,
    decoder: Annotated[Decoder | None, Option(help="spade, unless the start has bio.")] = None,
    heads: Annotated[
        Heads | None, Option(help="plain is the paper's: first tokens and no pair geometry.")
    ] = None,
    shuffle_words: Annotated[
        bool, Option("--shuffle-words", help="With --no-sort: train on words in random order.")
    ] = False,
    cutoff: Annotated[
        float | None,
        Option(min=0, max=1, metavar="P", help="Drop pairs and repeating fields less sure than P."),
    ] = None,
    export: Annotated[bool, Option(help="Write the graphs that run fast on a CPU.")] = True,
    epochs: training.Epochs = None,
    steps: training.Steps = None,
    limit: training.Limit = None,
    batch_size: training.BatchSize = None,
    accumulate: training.Accumulate = 1,
    learning_rate: training.Rate = None,
    head_learning_rate: training.HeadRate = None,
    dropout: training.Dropout = None,
    augment: training.Augment = True,
    held_out: training.HeldOut = Recipe.held_out,
    validation: training.Validation = None,
    positions: training.Positions = None,
    plain_encoder: training.PlainEncoder = False,
    sort_words: training.Sort = None,
    resume: training.Resume = False,
    overwrite: training.Overwrite = False,
    checkpoint_seconds: training.CheckpointSeconds = Run.checkpoint_seconds,
    device: options.Device = "auto",
    jobs: options.Jobs = None,
    seed: options.Seed = 0,
    quiet: options.Quiet = False,
) -> None:
    """Train a model to find the entities and links of labelled documents."""
    run, recipe = training.run_and_recipe(locals())
    from bros_cli.training import runs

    with training.reporting(quiet) as tell:
        runs.finetune(run, recipe, tell)
