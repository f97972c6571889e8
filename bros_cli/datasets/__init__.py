"""Data set readers, labelling from values and synthetic documents."""
