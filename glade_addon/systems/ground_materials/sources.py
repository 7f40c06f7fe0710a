"""How another system, such as the biomes, gives the ground its materials."""

from collections.abc import Callable

from ..build import Build
from .shapes import Weights

Source = Callable[[Build], Weights]
SOURCES: list[Source] = []


def adds_ground_materials(source: Source) -> Source:
    """Declare a function of the build that gives maps on the ground's grid, by a name in WEIGHTS.

    Grass and flowers thin out over them, and the artist's paint lies on top. It is called after the
    trees and the layers are built, and reads the scene through facts, as a step does.
    """
    SOURCES.append(source)
    return source
