"""Cliffs: steps in the land, faced with rock."""
