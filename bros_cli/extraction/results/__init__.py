"""Typed, checked fields from what a model found."""

from bros_cli.extraction.results.building import build_result
from bros_cli.extraction.results.gates import field_names
from bros_cli.extraction.results.types import Field, Item, Pair, Result, ResultOptions

__all__ = ["Field", "Item", "Pair", "Result", "ResultOptions", "build_result", "field_names"]
