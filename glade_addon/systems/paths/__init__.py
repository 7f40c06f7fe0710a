"""Paths, drawn or composed."""
