"""The section [terrain] is declared with the land that it shapes."""

from ...place.settings import Terrain

__all__ = ["Terrain"]
