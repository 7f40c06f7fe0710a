"""Builds what every kind of feature, and every crossing, puts in the scene."""
