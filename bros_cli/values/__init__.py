"""Amounts, dates and identifiers from text, and the conventions that settle doubtful ones."""

from bros_cli.values.conventions import Conventions, page_text
from bros_cli.values.parsing import all_readings, parse

__all__ = ["Conventions", "all_readings", "page_text", "parse"]
