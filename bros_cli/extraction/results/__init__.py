"""Typed, checked fields from what a model found.

`building` is left out here: it needs NumPy, which a process that only prints results does not.
"""

from bros_cli.extraction.results.gates import field_names
from bros_cli.extraction.results.types import Field, Item, Pair, Result, ResultOptions

__all__ = ["Field", "Item", "Pair", "Result", "ResultOptions", "field_names"]
