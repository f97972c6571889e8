"""Turn documents into data with BROS."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bros_cli.api import *  # noqa: F403
    from bros_cli.errors import BrosError as BrosError
    from bros_cli.extraction.results import Result as Result
    from bros_cli.extraction.results import ResultOptions as ResultOptions

__version__ = "0.1.0"

# Read by ONNX Runtime as it is imported; every process of ours, workers too, passes here first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_HOMES = {
    "api": "BatchOptions Document Extraction Failure ReadOptions"
    " extract extract_batch load_model read read_batch",
    "errors": "BrosError",
    "extraction.results": "Result ResultOptions",
}


def __getattr__(name: str) -> Any:
    """The API is imported at its first use, so that the command line starts without it."""
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
