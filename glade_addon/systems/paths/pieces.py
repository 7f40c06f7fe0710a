"""The stones and timbers that paths, bridges and steps are made of, many at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import UP, Array, blend, linear_rgb, polar, turns, unit
from ...geometry.mesh import Mesh, ring_quads
from ...geometry.modelling import painted
from ..look.settings import Look

# A block's corners are indexed [along, across, up]. These are the steps from its middle to them.
ALONG, ACROSS, UPWARD = np.meshgrid(*[(-1.0, 1.0)] * 3, indexing="ij", sparse=True)


@dataclass(frozen=True)
class Palette:
    """Colours that vary from piece to piece. `random` also makes the pieces crooked."""

    look: Look
    random: np.random.Generator

    def jitter(self, most: float, *shape: int) -> Array:
        return self.random.uniform(-most, most, shape)

    def stone(self, count: int, moss: float | Array = 0.0) -> Array:
        """A colour for each of `count` stones. `moss` is the chance that one is green with it."""
        light, warmth, damp = self.random.random((count, 3)).T
        # Blue shade cools stone, so it is warmer than the land's rock.
        rock = linear_rgb(self.look.rock) * (1.25, 1.15, 0.9)
        colours = blend(rock, linear_rgb(self.look.path) * 0.85, 0.15 + 0.6 * warmth**1.5)
        green = np.clip(2 * (moss - damp), 0, 0.45)
        return blend(colours, linear_rgb(self.look.meadow), green) * (0.75 + 0.4 * light[:, None])

    def mortar(self, count: int) -> Array:
        return np.tile(linear_rgb(self.look.rock) * (0.42, 0.4, 0.4), (count, 1))

    def timber(self, count: int, bleached: float = 0.0) -> Array:
        light, age = self.random.random((count, 2)).T
        pale = linear_rgb(self.look.path) * (0.85, 0.72, 0.6)
        colours = blend(linear_rgb(self.look.bark), pale, bleached * (0.5 + 0.8 * age))
        # Some have weathered to grey.
        colours = blend(colours, colours.mean(axis=1, keepdims=True), 0.45 * age**3)
        return colours * (0.78 + 0.35 * light[:, None])


def each(values: ArrayLike) -> Array:
    """One value for each block, shaped to broadcast over its corners."""
    return np.reshape(values, (-1, 1, 1, 1))


def between(low: ArrayLike, high: ArrayLike, direction: Array) -> Array:
    """For each corner of each block, the one of two values that is on its side."""
    return np.where(direction < 0, each(low), each(high))


def blocks(corners: Array, colours: Array, bevel: float = 0.0, dressed: int = 1) -> Mesh:
    """Six-sided blocks, from corners indexed [block, along, across, up].

    With a `bevel` in metres they are rounded, as stones are, and without one they are sharp.
    The two sides that face along the axis `dressed` stay flat.
    """
    edges = [np.diff(corners, axis=axis).reshape(-1, 4, 3).mean(axis=1) for axis in (1, 2, 3)]
    sizes = np.linalg.norm(edges, axis=-1).T
    inset = np.minimum(bevel / np.maximum(sizes, 1e-6), 0.3)[:, None] * ~_IS_FACING
    shares = 0.5 + _SIGNS * (0.5 - inset)
    u, v, w = (np.stack([1 - share, share], axis=-1) for share in np.moveaxis(shares, -1, 0))
    weights = u[..., None, None] * v[..., None, :, None] * w[..., None, None, :]
    positions = weights.reshape(-1, 24, 8) @ corners.reshape(-1, 8, 3)
    faces, rows = [_SIDES], np.arange(24)
    if bevel:
        # A face shades flat if it has vertices of its own.
        is_flat = _IS_FACING[_SIDES[:, 0], dressed]
        rows = np.r_[rows, _SIDES[is_flat].ravel()]
        faces = [np.vstack([_SIDES[~is_flat], np.arange(24, 32).reshape(2, 4), _BEVELS]), _TIPS]
    is_mirrored = np.einsum("ij,ij->i", np.cross(edges[0], edges[1]), edges[2]) < 0
    tones = (0.93 + 0.07 * _SIGNS[rows, 2:]) * colours[:, None]
    return _copies(positions[:, rows], faces, tones, is_mirrored)


def poles(joints: Array, radii: ArrayLike, colours: Array, sides: int = 6) -> Mesh:
    """Round timbers with flat ends, through points indexed [pole, joint]."""
    along = unit(joints[:, -1] - joints[:, 0])
    across = unit(np.cross(along, np.where(np.abs(along[:, 2:]) > 0.8, (0.6, 0.8, 0), UP)))
    outward = polar(turns(sides)) @ np.stack([across, np.cross(along, across)], axis=1)
    radii = np.broadcast_to(radii, joints.shape[:2])
    rings = joints[:, :, None] + outward[:, None] * radii[..., None, None]
    count = joints.shape[1]
    rings = np.concatenate([rings, rings[:, [0, -1]]], axis=1).reshape(
        len(rings), (count + 2) * sides, 3
    )
    ends = count * sides + np.array([np.arange(sides)[::-1], sides + np.arange(sides)])
    tones = np.repeat([1.0, 1.5], (count * sides, 2 * sides))[:, None] * colours[:, None]
    return _copies(rings, [ring_quads(count, sides), ends], tones)


def slabs(outlines: Array, bases: Array, colours: Array) -> Mesh:
    """Flat stones, from their tops' and their bases' corners, which run anticlockwise."""
    sides = outlines.shape[1]
    faces = [ring_quads(2, sides), 2 * sides + np.arange(sides)[None]]
    tones = np.repeat([0.6, 0.85, 1.0], sides)[:, None] * colours[:, None]
    return _copies(np.concatenate([bases, outlines, outlines], axis=1), faces, tones)


def leaves(middles: Array, facing: Array, size: float, palette: Palette) -> Mesh:
    """Pointed leaves that hang, and face roughly one way each."""
    count = len(middles)
    facing = unit(unit(facing) + palette.jitter(0.35, count, 3))
    across = unit(np.cross(UP + palette.jitter(0.6, count, 3), facing))
    axes = np.stack([across, np.cross(facing, across)], axis=1)
    outline = size * np.array([(0, -1.1), (0.8, 0), (0.5, 0.7), (-0.5, 0.7), (-0.8, 0)])
    low, high = linear_rgb(palette.look.leaf_low), linear_rgb(palette.look.meadow)
    colours = blend(
        low, high, 0.7 * palette.random.random((count, 1)) + 0.1 * outline[:, 1] / size + 0.11
    )
    return _copies(middles[:, None] + outline @ axes, [np.arange(5)[None]], colours)


def _copies(
    positions: Array, faces: list[Array], colours: Array, is_mirrored: Array | None = None
) -> Mesh:
    """One mesh of pieces that share their faces. `positions` is indexed [piece, vertex]."""
    count, size = positions.shape[:2]
    starts = size * np.arange(count)[:, None, None]
    flip = np.zeros(count, bool) if is_mirrored is None else is_mirrored
    every = [
        (np.where(flip[:, None, None], f[:, ::-1], f) + starts).reshape(-1, f.shape[1])
        for f in faces
    ]
    return painted(Mesh(positions.reshape(-1, 3), every), np.minimum(colours, 1).reshape(-1, 3))


def _bevelled_cube() -> tuple[Array, Array, Array, Array, Array]:
    """A cube whose 24 vertices are each a corner, as seen from one of its three sides."""
    signs = np.stack(np.broadcast_arrays(ALONG, ACROSS, UPWARD), axis=-1).reshape(8, 3).repeat(3, 0)
    is_facing = np.tile(np.eye(3, dtype=bool), (8, 1))
    points = signs * np.where(is_facing, 1, 0.5)
    faces: dict[int, list[Array]] = {1: [], 2: [], 3: []}
    for normal in np.argwhere(np.ones((3, 3, 3))) - 1:
        if normal.any():
            face = np.flatnonzero(points @ normal == (points @ normal).max())
            spokes = points[face] - points[face].mean(axis=0)
            angles = np.arctan2(np.cross(spokes[0], spokes) @ unit(normal), spokes @ spokes[0])
            faces[int(np.abs(normal).sum())].append(face[np.argsort(angles)])
    return signs, is_facing, np.array(faces[1]), np.array(faces[2]), np.array(faces[3])


_SIGNS, _IS_FACING, _SIDES, _BEVELS, _TIPS = _bevelled_cube()
