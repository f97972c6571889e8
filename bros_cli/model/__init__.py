"""The core: encoder, heads, checkpoints and export."""
