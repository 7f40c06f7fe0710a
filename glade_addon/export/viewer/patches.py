"""Grass and flowers as plain meshes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....node_groups.translate.lighting import MOST_WIDENING
from ...geometry.maths import Array, stream
from ..sampling.patches import Patch
from ..sampling.points import Points
from ..sampling.surfaces import Surface
from ..sampling.templates import ANCHOR, SCALED, TINT_SHARE, TINTED
from .batches import Alike, moved
from .likeness import STEP, groups, size_cells, turns_of
from .materials import PlainMaterials
from .primitives import Primitive, coloured, copies

# The attribute that says which plant a vertex is of.
_PLANT = "glade_plant"
# Plants that are alike differ by less than this in the root of each colour: about 10 in 255.
_COLOUR_STEP = 0.04
# Radians. A flower leans at random, and does not lie on the ground as a layer's plant may.
_LEAN_STEP = 0.4


def grown(patch: Patch, level: int, materials: PlainMaterials) -> list[Primitive]:
    templates = materials.snapshot.surfaces(patch.model, level)
    surfaces = (realised(patch, template) for template in templates)
    return [coloured(Points(s, np.eye(4), np.ones(4)), materials, True) for s in surfaces]


def batched(patch: Patch, level: int, materials: PlainMaterials, most: int) -> Iterator[Alike]:
    """A patch in at most so many batches, whose plants are alike in colour, size and lean."""
    numbered = replace(patch, values={**patch.values, _PLANT: np.arange(len(patch))[:, None]})
    parts = [_Plants(each, patch.origins) for each in grown(numbered, level, materials)]
    cells, heights = [part.cells() for part in parts], np.linalg.norm(patch.axes[:, 2], axis=1)
    if all(part.keeps_shapes for part in parts):
        found = groups([*cells, size_cells(heights)], heights, most)
    else:
        leans = patch.axes[:, 2] / heights.clip(1e-9)[:, None] / _LEAN_STEP
        found = groups([*cells, leans], turns_of(patch.axes), most)
    for members in found:
        yield from (part.alike(members) for part in parts if part.sizes[members[0]].any())


class _Plants:
    """One surface of all of a patch's plants. The season may have left some fewer vertices."""

    def __init__(self, primitive: Primitive, origins: Array) -> None:
        surface = primitive.surface
        self._plant = surface.attributes[_PLANT][:, 0]
        self._primitive, self._origins = primitive, origins
        self.sizes = np.bincount(self._plant, minlength=len(origins))
        self._vertices = np.argsort(self._plant, kind="stable")
        self._starts = np.cumsum(self.sizes) - self.sizes
        # Normals that are the ground's suit a blade however it is turned.
        self.keeps_shapes = primitive.borrows_normals and "ground_normal" in surface.attributes

    def cells(self) -> Array:
        """What the plants of a group must agree in."""
        primitive, surface = self._primitive, self._primitive.surface
        vertices = [self.sizes, np.bincount(self._plant, surface.points, len(self.sizes))]
        colour = np.sqrt(self._means(primitive.colours).clip(0)) / _COLOUR_STEP
        if self.keeps_shapes:
            return np.column_stack([*vertices, colour, self._means(surface.normals) / STEP])
        arms = surface.positions - self._origins[self._plant]
        reach = self._means(np.linalg.norm(arms, axis=1, keepdims=True))
        return np.column_stack([*vertices, colour, size_cells(reach)])

    def alike(self, members: Array) -> Alike:
        surface, sizes = self._primitive.surface, self.sizes[members[0]]
        within = np.arange(sizes.sum()) - (np.cumsum(sizes) - sizes).repeat(sizes)
        vertices = self._vertices[self._starts[members].repeat(sizes, axis=1) + within]
        numbers = np.full(len(self._plant), -1)
        numbers[vertices[0]] = np.arange(len(within))
        triangles = numbers[surface.triangles[numbers[surface.triangles[:, 0]] >= 0]]
        first = self._primitive.chosen(vertices[0], triangles)
        if self.keeps_shapes:
            return Alike(first, surface.positions[vertices])
        return moved(first, self._origins, members, sizes)

    def _means(self, rows: Array) -> Array:
        sums = [np.bincount(self._plant, column, len(self.sizes)) for column in rows.T]
        return np.column_stack(sums) / self.sizes.clip(1)[:, None]


def realised(patch: Patch, template: Surface) -> Surface:
    """All of a patch's plants as one surface, as the patch's own modifier would make it."""
    size, surface = len(template.positions), copies(template, patch.origins, patch.axes)
    own = {name: rows.repeat(size, axis=0) for name, rows in patch.values.items()}
    attributes = own | dict(surface.attributes)
    heights = np.linalg.norm(patch.axes[:, 2], axis=1, keepdims=True).repeat(size, axis=0)
    attributes[SCALED] = attributes.get(SCALED, 1) * heights
    if ANCHOR in template.attributes:
        anchors = template.attributes[ANCHOR] @ patch.axes + patch.origins[:, None]
        attributes[ANCHOR] = anchors.reshape(-1, 3)
    if TINTED in own and TINT_SHARE in attributes:
        base = surface.attributes.get(TINTED, 0)
        attributes[TINTED] = base + (own[TINTED] - base) * attributes[TINT_SHARE]
    return replace(surface, attributes=attributes)


def thinned(patch: Patch, share: float) -> Patch:
    """A share of a patch's plants, with blades widened to make up for the rest.

    Blades hide one another, so the square root restores the cover that the eye sees.
    """
    if share >= 1:
        return patch
    kept = patch.chosen(
        np.sort(stream(0, "ranks").permutation(len(patch))[: int(share * len(patch))])
    )
    wider = min(share**-0.5, MOST_WIDENING) if patch.counted_as == "blades" else 1
    return replace(kept, axes=kept.axes * np.array([[wider], [1], [1]], np.float32))
