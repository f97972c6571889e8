"""The flags and the reporting that `pretrain` and `finetune` share."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from bros_cli.commands.output import progress, say
from bros_cli.errors import UsageError
from bros_cli.training import settings

if TYPE_CHECKING:
    from bros_cli.training.loop import Progress

_STEPS_TO_TIME = 8

Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")]
Start = Annotated[
    str | None,
    Option(
        "--from",
        metavar="MODEL",
        help="A folder, a hub name, or base or large for random weights; bundled by default.",
    ),
]
Epochs = Annotated[float | None, Option(min=0.001, metavar="N", help="Passes over the data.")]
Steps = Annotated[int | None, Option(min=1, metavar="N", help="Updates, in place of --epochs.")]
Limit = Annotated[int | None, Option(min=1, metavar="N", help="Train on N random documents.")]
BatchSize = Annotated[
    int | None, Option(min=1, metavar="N", help="Pages in each update, over all processes.")
]
Accumulate = Annotated[
    int, Option(min=1, metavar="N", help="Run each batch in N parts, to save memory.")
]
Rate = Annotated[
    float | None, Option("--lr", min=1e-9, metavar="RATE", help="The encoder's peak learning rate.")
]
HeadRate = Annotated[
    float | None,
    Option("--head-lr", min=1e-9, metavar="RATE", help="That of the heads and the layout weights."),
]
Dropout = Annotated[
    float | None, Option(min=0, max=0.9, metavar="SHARE", help="The start model's by default.")
]
Augment = Annotated[bool, Option(help="Move boxes and hide a few words at random.")]
HeldOut = Annotated[
    float, Option(min=0, max=0.5, metavar="SHARE", help="Documents to validate on, at most 200.")
]
Validation = Annotated[
    list[Path] | None, Option(metavar="DATA", help="Validate on this and hold nothing out.")
]
Positions = Annotated[
    settings.Positions | None,
    Option(help="How attention sees boxes; hybrid is bros and absolute. The start's by default."),
]
PlainEncoder = Annotated[
    bool, Option("--plain-encoder", help="The released encoder: page fractions, no word features.")
]
Sort = Annotated[
    bool | None, Option("--sort/--no-sort", help="Sort words into lines, or read them as given.")
]
Resume = Annotated[
    bool, Option("--resume", help="Go on from the last checkpoint, if there is one.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the model in the folder.")]
CheckpointSeconds = Annotated[
    float, Option(min=0, metavar="SECONDS", help="Time between checkpoints.")
]


def run_and_recipe(flags: dict[str, Any]) -> tuple[settings.Run, settings.Recipe]:
    """Sorts a command's parameters, which are named as the two classes' fields are."""
    if flags["epochs"] and flags["steps"]:
        raise UsageError("give --epochs or --steps, not both")

    def part(kind: type) -> dict[str, Any]:
        return {field.name: flags[field.name] for field in fields(kind) if field.name in flags}

    return settings.Run(**part(settings.Run)), settings.Recipe(**part(settings.Recipe))


@contextmanager
def reporting(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    """A progress bar, an estimate of the time, and a line for each validation."""
    with ExitStack() as stack:
        advance, first_step, began, note = None, 0, 0.0, ""

        def tell(event: Progress) -> None:
            nonlocal advance, first_step, began, note
            if advance is None:
                advance = stack.enter_context(progress("training", event.steps, quiet))
                first_step, began = event.step, time.monotonic()
                advance(event.step)
                return
            if event.step - first_step == _STEPS_TO_TIME < event.steps - event.step:
                left = (time.monotonic() - began) / _STEPS_TO_TIME * (event.steps - event.step)
                say(f"{event.steps} steps; about {left / 60:.1f} minutes to go", quiet)
            if event.record:
                note = f"loss {sum(event.record['loss'].values()):.3f}"
                if held_out := event.record.get("validation"):
                    say(f"step {event.step}: {note}; held out: {_describe(held_out)}", quiet)
            advance(1, note)

        yield tell


def _describe(scores: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} ({_describe(value)})" if isinstance(value, dict) else f"{name} {value:.3f}"
        for name, value in scores.items()
    )
