"""The grass."""
