"""Amounts, dates and identifiers from text."""
