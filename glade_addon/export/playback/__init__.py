"""Writes what the player and the kits read. docs/reference/export-format.md describes it."""
