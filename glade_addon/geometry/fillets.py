"""Tools that make separate forms read as one: fillets, thin blades and painted-on shapes."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import UP, Array, blend, polar, turns, unit
from .mesh import Mesh, grid_quads, ring_quads
from .modelling import spline


def triangles_of(mesh: Mesh) -> Array:
    fans = [part[:, [0, n, n + 1]] for part in mesh.faces for n in range(1, part.shape[1] - 1)]
    return np.concatenate(fans)


def normals_of(mesh: Mesh) -> Array:
    triangles, normals = triangles_of(mesh), np.zeros(mesh.positions.shape)
    a, b, c = mesh.positions[triangles.T]
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return unit(normals)


def height_above(points: Array, body: Mesh) -> tuple[Array, Array]:
    """How far each point is outside a closed body, and the body's normal there."""
    nearest = ((body.positions**2).sum(axis=1) - 2 * points @ body.positions.T).argmin(axis=1)
    normals = normals_of(body)[nearest]
    return ((points - body.positions[nearest]) * normals).sum(axis=1), normals


def fused(limb: Mesh, body: Mesh, fillet: float) -> Mesh:
    """The limb, flared to meet the body at a tangent: it moves onto their smooth union."""
    own, (height, other) = normals_of(limb), height_above(limb.positions, body)
    # Buried vertices end up under the body's skin, where they cannot flicker through.
    height, moved = height + 0.12 * fillet, np.zeros_like(own)
    for _ in range(4):
        a, b = (moved * own).sum(axis=1), height + (moved * other).sum(axis=1)
        share = np.clip(0.5 + 0.5 * (a - b) / fillet, 0, 1)
        outside = a + (b - a) * share - fillet * share * (1 - share)
        moved -= outside[:, None] * blend(own, other, share)
    return replace(limb, positions=limb.positions + moved * (height > -fillet)[:, None])


def blade(points: Array, thickness: float) -> Mesh:
    """A thin, closed form round a grid of points. It faces the same way as their `sheet`."""
    normals = unit(np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0)))
    swell = normals * thickness / 2
    swell[:, [0, -1]] = 0
    rings = np.concatenate([points + swell, (points - swell)[:, -2:0:-1]], axis=1)
    # Both sides split their quads along the same diagonal, or one would cut through the other.
    quads, sides = ring_quads(*rings.shape[:2]), rings.shape[1]
    quads = np.where(quads[:, :1] % sides >= sides // 2, np.roll(quads, 1, axis=1), quads)
    # The ends are stitched from front to back. A fan would fill in a scalloped edge.
    front = np.arange(1, sides // 2)
    end = np.r_[np.c_[front - 1, -front, front], np.c_[front, -front, -front - 1]] % sides
    faces = [quads, np.r_[end, end[:, ::-1] + (len(rings) - 1) * sides]]
    form = Mesh(rings.reshape(-1, 3), faces)
    return replace(form, faces=[triangles_of(form)])


def blade_values(values: Array) -> Array:
    """Values on a blade's grid, in the order of its vertices."""
    rings = np.concatenate([values, values[:, -2:0:-1]], axis=1)
    return rings.reshape(-1, *values.shape[2:])


def oval(x: float, y: float, wide: float, tall: float, sides: int = 16) -> Array:
    return polar(turns(sides)) * (wide, tall) + (x, y)


def stroke(controls: ArrayLike) -> Mesh:
    """A flat brush stroke through rows of x, y and half width."""
    line = spline(controls, 4)
    aside = unit(np.gradient(line[:, :2], axis=0))[:, ::-1] * (-1, 1) * line[:, 2:]
    edges = np.stack([line[:, :2] + aside, line[:, :2] - aside], axis=1)
    return Mesh(edges.reshape(-1, 2), [grid_quads(len(line), 2)])


def filled(outline: Array) -> Mesh:
    """A flat shape within an anticlockwise outline, with enough rings to bend."""
    centre = outline.mean(axis=0)
    rings = centre + (outline - centre) * np.array([1, 0.55, 0.02])[:, None, None]
    return Mesh(rings.reshape(-1, 2), [ring_quads(*rings.shape[:2])])


def laid_on(surface: Mesh, flat: Mesh, origin: ArrayLike, facing: ArrayLike, lift: float) -> Mesh:
    """A flat shape, as seen from the side that `facing` points to, projected onto a surface."""
    out = unit(np.asarray(facing, float))
    right = unit(np.cross(UP, out))
    axes = np.array([right, np.cross(out, right), out])
    corners = ((surface.positions - origin) @ axes.T)[triangles_of(surface)]
    low, high = flat.positions.min(axis=0), flat.positions.max(axis=0)
    near = ((corners[..., :2].max(axis=1) > low) & (corners[..., :2].min(axis=1) < high)).all(1)
    x, y = np.moveaxis(corners[near, :, :2] - flat.positions[:, None, None], -1, 0)
    areas = np.roll(x, -1, -1) * np.roll(y, 1, -1) - np.roll(y, -1, -1) * np.roll(x, 1, -1)
    total = areas.sum(axis=-1, keepdims=True)
    shares = areas / np.maximum(total, 1e-12)
    # A point that misses the surface takes the plane of the triangle that it misses least.
    missed = np.where(total[..., 0] > 1e-12, np.minimum(shares.min(axis=-1), 0), -np.inf)
    depths = (np.clip(shares, 0, 1) * corners[near, :, 2]).sum(axis=-1)
    hit = (1e3 * missed + depths).argmax(axis=1)
    depth = depths[np.arange(len(hit)), hit] + lift
    return replace(flat, positions=np.c_[flat.positions, depth] @ axes + origin)
