"""Ponds, their shores and their mirror images."""
