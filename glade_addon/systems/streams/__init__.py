"""Streams, with their banks, falls and rapids."""
