"""Tools for modelling creatures and props: lofts, sheets, paint and skin weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, cross, distance_to_segment, linear_rgb, polar, turns, unit
from .mesh import Mesh, capped, grid_quads, inside_out, joined, lathe, rgba
from .textures.atlas import cell_uvs

MIRROR = np.array([-1, 1, 1])
SIDES = {"R": 1, "L": -1}


@dataclass(frozen=True)
class Bone:
    """A bone at rest. Its local Y runs from head to tail, and its local Z leans toward `up`."""

    name: str
    head: ArrayLike
    tail: ArrayLike
    parent: str | None = None
    up: ArrayLike = (0, 0, 1)


@dataclass(frozen=True)
class Model:
    """A mesh for each material of a model, and its bones. Creatures face +Y."""

    skins: dict[str, Mesh]
    bones: Sequence[Bone] = ()


def spline(controls: ArrayLike, steps: int) -> Array:
    """A Catmull-Rom curve through rows of any width, with `steps` samples to a span."""
    points = np.asarray(controls, float)
    slopes = np.gradient(points, axis=0)
    at = np.linspace(0, len(points) - 1, (len(points) - 1) * steps + 1)
    span = np.minimum(at.astype(int), len(points) - 2)
    t = (at - span).reshape(-1, *[1] * (points.ndim - 1))
    eased = points[span] + (points[span + 1] - points[span]) * t * t * (3 - 2 * t)
    return eased + t * (1 - t) * (slopes[span] * (1 - t) - slopes[span + 1] * t)


def loft_rings(sections: ArrayLike, sides: int, steps: int, across: ArrayLike = (1, 0, 0)) -> Array:
    """Rings through rows of x, y, z, half width and half depth. Width lies toward `across`."""
    curve = spline(sections, steps)
    along = unit(np.gradient(curve[:, :3], axis=0))
    depth = unit(cross(along, np.asarray(across, float)))
    axes = np.stack([cross(depth, along), depth], axis=1)
    radii = np.maximum(curve[:, 3:], 1e-3)
    return curve[:, None, :3] + polar(turns(sides)) @ (axes * radii[..., None])


def closed(rings: Array) -> Mesh:
    return capped(rings, rings[0].mean(axis=0), rings[-1].mean(axis=0))


def loft(
    sections: ArrayLike, sides: int = 10, steps: int = 3, across: ArrayLike = (1, 0, 0)
) -> Mesh:
    """A smooth, closed form through `loft_rings`' sections, which are round if four wide."""
    return closed(loft_rings(sections, sides, steps, across))


def ring_values(values: Array, sides: int) -> Array:
    """Values indexed [ring, side] or [ring, 1], put in the vertex order of a closed form."""
    values = np.broadcast_to(values, (len(values), sides, *values.shape[2:]))
    return np.concatenate([*values, values[0, :1], values[-1, :1]])


def mirrored_uvs(rings: int, sides: int) -> Array:
    """UVs for a closed form that show a whole cell on each face, mirrored so as to have no seam."""
    corners = np.stack(np.meshgrid(np.arange(sides) % 2, np.arange(rings) % 2), axis=-1)
    return ring_values(corners, sides)


def ellipsoid(centre: ArrayLike, radii: ArrayLike, sides: int = 12) -> Mesh:
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, sides * 3 // 4)[:, None]
    ball = lathe(np.cos(latitudes) * np.ones(sides), np.sin(latitudes))
    return replace(ball, positions=ball.positions * np.asarray(radii) + np.asarray(centre))


def box(centre: ArrayLike, size: ArrayLike) -> Mesh:
    """A box of six separate faces, so that its edges stay sharp."""
    square = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)])
    faces = [np.roll(square * (s, 1, s), axis, axis=1) for axis in range(3) for s in (1, -1)]
    return Mesh(
        np.concatenate(faces) * np.asarray(size) / 2 + np.asarray(centre),
        [np.arange(24).reshape(6, 4)],
    )


def sheet(points: Array) -> Mesh:
    """An open surface through a grid of points."""
    return Mesh(points.reshape(-1, 3), [grid_quads(*points.shape[:2])])


def turned(mesh: Mesh, axis: int, angle: float, then_move: ArrayLike = (0, 0, 0)) -> Mesh:
    first, second = (axis + 1) % 3, (axis + 2) % 3
    positions = mesh.positions.astype(float)
    plane = (positions[:, first] + 1j * positions[:, second]) * np.exp(1j * angle)
    positions[:, first], positions[:, second] = plane.real, plane.imag
    return replace(mesh, positions=positions + then_move)


def moved(mesh: Mesh, by: ArrayLike) -> Mesh:
    return replace(mesh, positions=mesh.positions + np.asarray(by))


def sized(mesh: Mesh, scale: ArrayLike) -> Mesh:
    return replace(mesh, positions=mesh.positions * np.asarray(scale))


def painted(mesh: Mesh, colour: str | Array, cell: str = "plain", uvs: Array | None = None) -> Mesh:
    """The mesh coloured by a swatch or per vertex, and mapped to a cell of the master texture."""
    count = len(mesh.positions)
    colours = np.broadcast_to(linear_rgb(colour) if isinstance(colour, str) else colour, (count, 3))
    corners = np.concatenate([part.ravel() for part in mesh.faces])
    if uvs is None:
        # UVs must vary: Mesa's software filtering returns garbage where they do not change at all.
        uvs = 0.5 + 0.1 * np.sin(mesh.positions @ np.array([(1, 0.3), (-0.4, 1), (0.6, -0.7)]))
    mapped = cell_uvs(cell, uvs)[corners]
    return replace(mesh, attributes={"colour": rgba(colours)}, uvs=mapped)


def skinned(mesh: Mesh, bones: Sequence[Bone], sharpness: float = 4) -> Mesh:
    """The mesh weighted to the nearest of `bones`, blended where two are as near."""
    away = [distance_to_segment(mesh.positions, np.array(b.head), np.array(b.tail)) for b in bones]
    pull = (np.array(away) + 1e-3) ** -sharpness
    pull[pull < 0.02 * pull.max(axis=0)] = 0
    # glTF carries four bones to a vertex.
    np.put_along_axis(pull, pull.argsort(axis=0)[:-4], 0, axis=0)
    weights = dict(zip((bone.name for bone in bones), pull / pull.sum(axis=0), strict=True))
    return replace(mesh, weights=weights)


def mirrored(mesh: Mesh) -> Mesh:
    """The left side of a right-hand part. Weights move from ".R" bones to ".L" ones."""
    weights = {_left(name): weights for name, weights in mesh.weights.items()}
    return replace(inside_out(mesh), positions=mesh.positions * MIRROR, weights=weights)


def both_sides(parts: Sequence[Mesh]) -> Mesh:
    right = joined(parts)
    return joined([right, mirrored(right)])


def with_left_bones(bones: Sequence[Bone]) -> list[Bone]:
    def left(bone: Bone) -> Bone:
        parent = bone.parent and _left(bone.parent)
        return Bone(
            _left(bone.name), MIRROR * bone.head, MIRROR * bone.tail, parent, MIRROR * bone.up
        )

    return [*bones, *(left(bone) for bone in bones if bone.name.endswith(".R"))]


def chain(
    names: Sequence[str], joints: ArrayLike, parent: str | None, up: ArrayLike = (0, 0, 1)
) -> list[Bone]:
    points = np.asarray(joints, float)
    links = zip(names, points, points[1:], [parent, *names], strict=False)
    return [Bone(name, head, tail, above, up) for name, head, tail, above in links]


def _left(name: str) -> str:
    return name.replace(".R", ".L")
