"""The snake."""
