"""A material's base colour at points of a surface, worked out from its nodes."""

from collections.abc import Callable
from functools import cache

import numpy as np
from bpy.types import Image, Material

from ...node_groups.systems.look.adoption import look_colour_input
from ...node_groups.translate import Reader
from ...node_groups.translate.arrays import evaluate
from ...node_groups.translate.expressions import Expression, constant
from ...node_groups.translate.material import Context, Lobe, MaterialReader
from ..blender.images import is_missing, linear_colours, pixels_of
from ..blender.typed import floats
from ..geometry.maths import Array

GREY = (0.8, 0.8, 0.8)
# The most rows or columns of an image that are read. A blade's root is wider than their texels.
_FINEST = 1024


class BaseColours:
    """Evaluates base colours, reading each material and each image only once."""

    def __init__(self) -> None:
        self._lobes, self._pixels = cache(_coloured_lobes), cache(_linear_pixels)

    def at(self, material: Material, rows: Callable[[Expression], Array]) -> Array:
        """A material's colour at some points, as a row of RGB for each or one for all.

        `rows` gives a shader input at each of the points.
        """

        def value(formula: Expression) -> Array:
            return evaluate(formula, lambda leaf: np.atleast_2d(rows(leaf)).T, self._pixels).T

        lobes = self._lobes(material)
        weights = [value(lobe.weight) + 1e-6 for lobe in lobes]
        mixed = sum(value(lobe.colour) * w for lobe, w in zip(lobes, weights, strict=True))
        return np.nan_to_num(np.divide(mixed, sum(weights))).clip(0, 1)


def _coloured_lobes(material: Material) -> list[Lobe]:
    """The parts of a material's shader that give it colour.

    A node that has no formula, such as Noise, counts as its middle value.
    """
    tree, plain = material.node_tree, floats(material.diffuse_color)[:3]
    lobes = []
    if tree and (output := tree.get_output_node("EEVEE")):
        reader = MaterialReader(tree, Context(Reader(), set(), set(), {}, plain))
        if socket := look_colour_input(tree):
            return [Lobe("bsdf", constant(1), reader.value(socket))]
        lobes = reader.lobes(output.inputs["Surface"])
    lit, glowing = ([lobe for lobe in lobes if lobe.kind == kind] for kind in ("bsdf", "emission"))
    return lit or glowing or [Lobe("bsdf", constant(1), constant(plain))]


def _linear_pixels(image: Image) -> Array:
    if is_missing(image):
        return np.array([[(*GREY, 1)]])
    stored = pixels_of(image)
    stored = stored[:: -(-stored.shape[0] // _FINEST), :: -(-stored.shape[1] // _FINEST)]
    # Stored channel by channel, as a lookup reads it, or each dab would copy the image.
    channels = np.ones((4, *stored.shape[:2]), np.float32).transpose(1, 2, 0)
    channels[..., :3] = linear_colours(image, stored)
    if image.channels == 4:
        channels[..., 3] = stored[..., 3]
    return channels
