"""Peaks with snow and scree, above a tree line and a tarn."""

from .composer import compose
from .land import COUNTRY, heights

__all__ = ["COUNTRY", "compose", "heights"]
