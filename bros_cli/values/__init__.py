"""Amounts, dates and identifiers from text, and the conventions that settle doubtful ones."""

from bros_cli.values.conventions import Conventions, page_text
from bros_cli.values.parsing import all_readings, parse
from bros_cli.values.tables import DateOrder

__all__ = ["Conventions", "DateOrder", "all_readings", "page_text", "parse"]
