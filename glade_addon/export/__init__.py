"""Samples the evaluated scene, and writes it for viewers and engines."""

from .exporter import export_glade
from .profiles import PROFILES
from .summary import Summary

__all__ = ["PROFILES", "Summary", "export_glade"]
