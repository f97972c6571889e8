"""Model settings, words to tokens, and scores to entities and links, all in NumPy."""
