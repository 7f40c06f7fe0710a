"""Small objects that each use one thing that Blender lets an artist do."""

from . import animation, materials, meshes, rigs, scenery  # noqa: F401
from .pen import EXHIBITS, FRAMES, Zoo

__all__ = ["EXHIBITS", "FRAMES", "Zoo"]
