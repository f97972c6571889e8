"""Masking, the training loop and scores."""
