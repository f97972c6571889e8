"""The `bros` entry point. Command files import their work late, so that start-up stays short."""

import typer

app = typer.Typer(
    help="Turn documents into data with BROS.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    app()
