"""`bros pretrain`."""

from typing import Annotated

from typer import Option

from bros_cli.commands import options
from bros_cli.commands import training_options as training
from bros_cli.training.settings import Objective, Recipe, Run


def pretrain(
    data: options.Data,
    output: training.Folder,
    start: training.Start = None,
    objective: Annotated[Objective, Option(help="Mask areas, single words, or both.")] = "both",
    area_reach: Annotated[
        float, Option(min=0, metavar="HEIGHTS", help="How far a masked area grows, at most.")
    ] = Recipe.area_reach,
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
    """Teach an encoder unlabelled documents by masking their text."""
    run, recipe = training.run_and_recipe(locals())
    from bros_cli.training import runs

    with training.reporting(quiet) as tell:
        runs.pretrain(run, recipe, tell)
