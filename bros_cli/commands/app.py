"""The commands together. Each file imports its work late, so that start-up stays short."""

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bros_cli import __version__
from bros_cli.commands.convert import convert
from bros_cli.commands.doctor import doctor
from bros_cli.commands.evaluate import evaluate
from bros_cli.commands.export import export
from bros_cli.commands.extract import extract
from bros_cli.commands.finetune import finetune
from bros_cli.commands.label import label
from bros_cli.commands.ocr import ocr
from bros_cli.commands.output import say
from bros_cli.commands.pretrain import pretrain
from bros_cli.commands.show import show
from bros_cli.commands.synth import synth
from bros_cli.errors import BrosError

_CLOSED_PIPE = 141  # what a shell reports for any program whose reader has left


class _Commands(TyperGroup):
    """Turns failures that users can act on into one line and an exit code."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrosError as error:
            say(f"error: {error}")
            raise typer.Exit(error.exit_code) from None
        except BrokenPipeError:
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_CLOSED_PIPE) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            say(f"error: {where}{error.strerror or error}")
            raise typer.Exit(1) from None


app = typer.Typer(
    name="bros",
    cls=_Commands,
    help="Turn documents into data with BROS.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"bros {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


# Commands, in the order of the help page: app.command()(function)
app.command()(extract)
app.command()(ocr)
app.command()(label)
app.command()(pretrain)
app.command()(finetune)
app.command()(evaluate)
app.command()(export)
app.command()(synth)
app.command()(convert)
app.command()(show)
app.command()(doctor)
