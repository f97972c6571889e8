"""`bros export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bros_cli.commands.training_options import Folder
from bros_cli.errors import UsageError


def export(
    model: Annotated[Path, Argument(metavar="MODEL", help="A model folder.")],
    output: Folder,
    compact: Annotated[
        bool, Option("--compact", help="Store the weights in 8 bits: a quarter of the size.")
    ] = False,
    quantise: Annotated[bool, Option(help="Run the encoder's graph in 8 bits.")] = True,
) -> None:
    """Copy a model without its checkpoints, with fresh graphs."""
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise UsageError(f"{output} is not an empty folder; name another")
    from bros_cli.model.export import export_folder

    export_folder(model, output, compact, quantise)
