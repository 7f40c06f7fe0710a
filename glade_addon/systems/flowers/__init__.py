"""Flowers, in drifts."""
