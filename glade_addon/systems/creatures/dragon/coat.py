"""The dragon's tones, and the tufts that soften its outline as leaves do a crown's."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ....geometry.maths import Array, blend, cross, linear_rgb, smoothstep, unit
from ....geometry.mesh import Mesh
from ....geometry.modelling import closed, painted, ring_values
from ....geometry.textures.atlas import cell_uvs
from .settings import Dragon

# A tuft from its root to its tip: how far along it, how far it has curled, and its half width.
_TUFT = np.array([(0, 0, 0.55), (0.3, 0.13, 1), (0.6, 0.17, 0.8), (0.83, 0.2, 0.4), (1, 0.3, 0)])


def dark_hide(dragon: Dragon) -> Array:
    """The hide's second tone, for the dragon's back and wing bones: deeper, and cooler."""
    own = linear_rgb(dragon.hide)
    return own * (0.3, 0.4, 0.7) + own.mean() * np.array([0, 0.02, 0.12])


def hide_tones(dragon: Dragon, points: Array, depth: Array) -> Array:
    """The hide at these points: warm where `depth` is -1, and dark where it is 1, in patches."""
    x, y, z = points.T
    patches = np.sin(3.1 * y + 2 * np.sin(4 * z)) * np.sin(3.7 * z + 5 * np.abs(x) + y)
    depth = depth + 0.22 * patches
    own = linear_rgb(dragon.hide)
    warm = blend(own, linear_rgb(dragon.wings), 0.55 * smoothstep(0, -1, depth))
    return blend(warm, dark_hide(dragon), smoothstep(0, 1, depth))


def scaled(form: Mesh, sides: int, rings_to_a_tile: int) -> Mesh:
    """A painted, closed form with scales, which are the same on its left and its right."""
    rings = (len(form.positions) - 2) // sides
    around = np.abs((np.arange(sides) / sides + 0.25) % 1 * 2 - 1)
    grid = np.broadcast_arrays(around, np.arange(rings)[:, None] / rings_to_a_tile)
    by_vertex = ring_values(np.stack(grid, axis=-1), sides)
    corners = [by_vertex[part] for part in form.faces]
    for uvs in corners:
        uvs[..., 1] -= np.floor(uvs[..., 1].min(axis=1, keepdims=True))
    return replace(form, uvs=cell_uvs("stones", np.vstack([c.reshape(-1, 2) for c in corners])))


def tuft(dragon: Dragon, root: ArrayLike, line: ArrayLike, out: ArrayLike, pale: float = 0) -> Mesh:
    """A flame-shaped lock along `line`. It curls toward `out`, and pales toward its tip."""
    line = np.asarray(line, float)
    length = float(np.linalg.norm(line))
    along, curl, width = _TUFT.T
    spine = np.asarray(root) + np.outer(along, line) + np.outer(curl * length, unit(np.array(out)))
    across = unit(cross(line, out))
    deep = cross(line, across) / length
    section = np.array([0.6 * across, deep, -0.6 * across, -deep])
    girth = np.maximum(width * (0.045 + 0.13 * length), 1e-3)
    lock = closed(spine[:, None] + girth[:, None, None] * section)
    tip = blend(linear_rgb(dragon.wings), linear_rgb(dragon.belly), np.array(pale))
    tones = blend(linear_rgb(dragon.hide), tip, smoothstep(-0.1, 0.65, along))
    return painted(lock, ring_values(tones[:, None], 4), "translucent")
