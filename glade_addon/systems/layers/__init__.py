"""Layers, which scatter an asset over the land by rules."""
