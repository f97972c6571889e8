"""Runtimes, results and batches."""
