"""Turns a formula into what glTF can hold: a texture, times a value at each vertex.

The artist's images are kept as they tile, wherever that gives the right picture. That is tried at
random spots of the mesh, and if it fails the formula is baked over the whole mesh.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....node_groups.translate.arrays import lookup
from ....node_groups.translate.dependence import is_by_uv, lookups, parameters_of
from ....node_groups.translate.expressions import Expression, Sampler, Substitution, parameter
from ....node_groups.translate.nodes import unmirrored
from ...blender.typed import image_size
from ...geometry.maths import Array, stream
from ...geometry.triangles import Spots, Triangles
from ..sampling import atlas
from ..sampling.images import bled, mipmaps
from ..sampling.points import Points, evaluated
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface

# The attribute that holds the UVs of a baked formula.
ATLAS = "glade_atlas"
SPOTS = 3000
# A spot that is further than this from Blender's value counts as missed.
VISIBLE = 0.04
# Small images are enlarged to this, where nodes that follow them sharpen their blur.
ENLARGED = 512
_TEXELS_AT_ONCE = 2**20
_DARKEST = 1e-4
_LARGEST_HALF = 65504


@dataclass(frozen=True, eq=False)
class Texture:
    """A texture of linear `pixels`, indexed [y, x], sampled as an Image Texture node would."""

    pixels: Array
    interpolation: str = "Linear"
    extension: str = "EXTEND"

    def at(self, uvs: Array) -> Array:
        if self.extension == "MIRROR":
            uvs = 1 - np.abs(uvs % 2 - 1)
        return lookup(Sampler(None, self.interpolation, self.extension), self.pixels, uvs.T).T


@dataclass(frozen=True)
class Map:
    """A formula as a texture times `values`, which like `uvs` have a row for each vertex.

    `missed` is the share of the mesh where that is wrong.
    """

    values: Array
    texture: Texture | None = None
    uvs: Array | None = None
    missed: float = 0


class Mapper:
    """Makes the maps of one formula. Only if it is `by_vertex` may their values differ."""

    def __init__(self, formula: Expression, snapshot: Snapshot, by_vertex: bool) -> None:
        self._formula, self._snapshot, self._by_vertex = formula, snapshot, by_vertex
        self._textures: dict[int, tuple[Texture, dict[Expression, Array]]] = {}
        found = sorted(lookups(formula), key=lambda each: (not is_by_uv(each), -self._width(each)))
        self._first = found[0] if found else None
        alike = [each for each in found if _placing(each) == _placing(found[0])]
        # Of the images that lie as the largest does, each stands for its texel.
        self._texels = {each: parameter("texel", "texel") for each in alike}
        self._split = Substitution(self._texels.get)(formula)
        self._reads_mesh = not set(parameters_of(self._split)) <= set(self._texels.values())

    def tiled(self, points: Points, tolerance: float) -> Map:
        """The map that uses the artist's own images, as they lie on the mesh."""
        found = self._checked(self._tiled(points, 1), points)
        if (
            found.missed > tolerance
            and found.texture
            and max(found.texture.pixels.shape) < ENLARGED
        ):
            times = ENLARGED // max(found.texture.pixels.shape[:2])
            finer = self._checked(self._tiled(points, times), points)
            return min(found, finer, key=lambda each: each.missed)
        return found

    def baked(self, points: Points, side: int) -> Map:
        """The map baked over the whole mesh. `points` has an atlas's UVs, from `unwrapped`."""
        surface = points.surface
        uvs, pixels = surface.attributes[ATLAS], np.zeros((side * side, 4), np.float32)
        corners, is_hit = uvs[surface.triangles], np.zeros((side * side, 1), np.float32)

        def paint(texels: Array, spots: Spots) -> None:
            pixels[texels], is_hit[texels] = self._at(points.between(spots, self._formula)), 1

        # First the middle of each triangle, since a thin one may miss every texel's centre.
        column, row = (corners.mean(axis=1) * side).astype(int).T
        paint(row * side + column, Spots(np.arange(len(row)), np.full((len(row), 3), 1 / 3)))
        for texels in np.array_split(np.arange(side * side), -(-side * side // _TEXELS_AT_ONCE)):
            centres = (np.column_stack([texels % side, texels // side]) + 0.5) / side
            hits, spots = Triangles(corners, corners).crossings(centres)
            if len(hits):
                paint(texels[hits], spots)
        filled = bled(np.hstack([pixels, is_hit]).reshape(side, side, 5))[..., :4]
        return self._checked(Map(np.ones((len(uvs), 4)), Texture(filled), uvs), points)

    @cached_property
    def detail(self) -> int:
        """The longest side of any image in the formula."""
        return max(map(self._width, lookups(self._formula)), default=0)

    def _tiled(self, points: Points, times: int) -> Map:
        if not self._first:
            return Map(self._flattened(self._at(points)))
        if times not in self._textures:
            self._textures[times] = self._texture(points, times)
        texture, brightest = self._textures[times]
        place = unmirrored(self._first.operands[0])
        uvs = self._rows(place, points)[:, :2]
        if not self._reads_mesh:
            return Map(np.ones((len(uvs), 4)), texture, uvs)
        # A channel's texture is 1 at its brightest texel, where the formula is the vertex's value.
        columns = [
            self._rows(self._split, points, {leaf: rows[[at]] for leaf, rows in brightest.items()})[
                :, at
            ]
            for at in range(4)
        ]
        return Map(self._flattened(np.column_stack(columns)), texture, uvs)

    def _texture(self, points: Points, times: int) -> tuple[Texture, dict[Expression, Array]]:
        """The formula's texture, and each image's texel where each of the four channels is
        brightest.
        """
        assert self._first
        sampler, images = (
            self._first.detail,
            {leaf: self._image(each) for each, leaf in self._texels.items()},
        )
        height, width = np.max([each.pixels.shape[:2] for each in images.values()], axis=0) * times

        def texels_at(numbers: Array) -> dict[Expression, Array]:
            centres = (np.column_stack([numbers % width, numbers // width]) + 0.5) / (width, height)
            return {
                leaf: image.pixels.reshape(-1, 4)[numbers]
                if image.pixels.shape[:2] == (height, width)
                else image.at(centres)
                for leaf, image in images.items()
            }

        typical = {leaf: image.pixels.mean(axis=(0, 1))[None] for leaf, image in images.items()}
        # Each channel is read at the vertex where it is brightest, since black would say nothing.
        probes = self._rows(self._split, points, typical).argmax(axis=0)
        pixels = np.empty((height * width, 4), np.float32)
        for numbers in np.array_split(np.arange(len(pixels)), -(-len(pixels) // _TEXELS_AT_ONCE)):
            known = texels_at(numbers)
            for probe in np.unique(probes):
                rows = evaluated(self._split, points.chosen(probe[None]), self._snapshot, known)
                pixels[numbers[0] : numbers[-1] + 1, probes == probe] = rows[:, probes == probe]
        brightest = texels_at(pixels.argmax(axis=0))
        if self._reads_mesh:
            pixels /= np.maximum(pixels.max(axis=0), _DARKEST)
        is_mirrored = unmirrored(self._first.operands[0]) is not self._first.operands[0]
        extension = "MIRROR" if is_mirrored else sampler.extension
        # Half floats, since every texture of the scene is held until the file is written.
        halves = (
            pixels.clip(-_LARGEST_HALF, _LARGEST_HALF).astype(np.float16).reshape(height, width, 4)
        )
        return Texture(halves, sampler.interpolation, extension), brightest

    def _checked(self, found: Map, points: Points) -> Map:
        if not parameters_of(self._formula):
            return found
        triangles = points.surface.triangles
        corners = points.surface.positions[triangles]
        spots = Triangles(corners, corners).scatter(
            stream(0, "spots"), SPOTS, atlas.areas(corners) + 1e-20
        )
        truth, shown = (
            self._at(points.between(spots, self._formula)),
            spots.of(found.values[triangles]),
        )
        if found.texture and found.uvs is not None:
            shown = shown * found.texture.at(spots.of(found.uvs[triangles]))
        misses = np.abs(shown - truth) / max(truth.max(), 1)
        if self._by_vertex:
            misses[:, :3] *= truth[:, 3:].clip(0, 1)  # What is clear shows no colour.
        return replace(found, missed=float((misses.max(axis=1) > VISIBLE).mean()))

    def _flattened(self, values: Array) -> Array:
        return values if self._by_vertex else np.broadcast_to(values.mean(axis=0), values.shape)

    def _at(self, points: Points) -> Array:
        return self._rows(self._formula, points)

    def _rows(
        self, formula: Expression, points: Points, known: dict[Expression, Array] | None = None
    ) -> Array:
        rows = evaluated(formula, points, self._snapshot, known)
        return np.broadcast_to(rows, (len(points.surface.positions), rows.shape[1]))

    def _image(self, found: Expression) -> Texture:
        sampler, largest = found.detail, self._snapshot.profile.texture_size
        pixels = self._snapshot.pixels(sampler.image)
        if max(pixels.shape[:2]) > largest:
            pixels = mipmaps(pixels, largest, None)[0]
        return Texture(pixels, sampler.interpolation, sampler.extension)

    def _width(self, found: Expression) -> int:
        return max(image_size(found.detail.image))


def unwrapped(points: Points, least: int) -> tuple[Points, Array, int] | None:
    """The points with an atlas's UVs, the vertex that each was split from, and the atlas's side."""
    surface = points.surface
    corners = (surface.positions * np.linalg.norm(points.matrix[:3, :3], axis=0).clip(1e-6))[
        surface.triangles
    ]
    side = max(atlas.side_for(corners), min(least, atlas.LARGEST))
    found = atlas.laid_out(
        corners, surface.points[surface.triangles], np.arange(len(corners)), side
    )
    if not found:
        return None
    keys = np.column_stack([surface.triangles.ravel(), found[0].reshape(-1, 2)])
    distinct, triangles = np.unique(keys, axis=0, return_inverse=True)
    sources = distinct[:, 0].astype(int)
    split: Surface = surface.chosen(sources, triangles.reshape(-1, 3))
    split = replace(split, attributes={**split.attributes, ATLAS: distinct[:, 1:]})
    return replace(points, surface=split), sources, found[1]


def _placing(found: Expression) -> Hashable:
    """A key that is the same for images that lie on a mesh in the same way."""
    return found.detail.extension, _structure(found.operands[0], {})


def _structure(part: Expression, known: dict[Expression, int]) -> int:
    if part not in known:
        is_input = part.operation == "parameter" and not part.detail
        detail = part if is_input else part.detail
        known[part] = hash(
            (
                part.operation,
                repr(detail) if part.operation == "constant" else detail,
                *(_structure(each, known) for each in part.operands),
            )
        )
    return known[part]
