"""Many stones or reeds at once, as copies of a few. Rows are x, y, z, size and a random number."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...geometry.maths import TAU, Array, lifted, smoothstep, stream
from ...geometry.mesh import Mesh, joined, repeated_faces
from ...geometry.modelling import sized
from ...place.ground import Ground
from ..layers.stones import boulder
from ..look.settings import Look
from . import plants

# What a stone's colour is multiplied by where it is wet.
WET = np.array([0.45, 0.52, 0.58, 1])


def stones(look: Look, rows: Array, ground: Ground) -> Mesh:
    """Stones that are dark just over the water, and reach down to the ground."""
    mesh = _copies(_stone_models(look), rows)
    if not len(rows):
        return mesh
    points, values = mesh.positions.copy(), dict(mesh.attributes)
    is_under = values.pop("height") < -0.5
    bed = ground.heights_at(points[is_under, :2]) - 0.05
    points[is_under, 2] = np.minimum(points[is_under, 2], bed)
    wetness = smoothstep(0.14, 0.04, mesh.positions[:, 2] - values.pop("level"))[:, None]
    values["colour"] = values["colour"] * (1 + (WET - 1) * wetness)
    values["moss"] = values["moss"] * (1 - wetness[:, 0])
    return replace(mesh, positions=points, attributes=values)


def reeds(look: Look, rows: Array) -> Mesh:
    mesh = _copies(_reed_models(look), rows)
    return replace(mesh, attributes={k: v for k, v in mesh.attributes.items() if k != "level"})


@lru_cache(2)
def _stone_models(look: Look) -> list[Mesh]:
    draws = stream(0, "stones in water").random((4, 4))
    shapes = (sized(boulder(look, each, 4), (1.1 + 0.35 * each[3], 1, 0.85)) for each in draws)
    return [shape.given(height=shape.positions[:, 2]) for shape in shapes]


@lru_cache(2)
def _reed_models(look: Look) -> list[Mesh]:
    rows = np.c_[np.zeros((6, 3)), stream(0, "reeds in water").random((6, 7))]
    # One of them has a head.
    rows[:, 6] = np.arange(6)
    return [plants.reeds(look, row[None]) for row in rows]


def _copies(models: Sequence[Mesh], rows: Array) -> Mesh:
    """A model at each row, chosen and turned by the row's random number."""
    chosen, turn = np.divmod(rows[:, 4] * len(models), 1)
    parts = []
    for index, model in enumerate(models):
        own, count = rows[chosen == index], len(model.positions)
        scaled = model.positions * own[:, 3, None, None]
        plan = (scaled[..., 0] + 1j * scaled[..., 1]) * np.exp(
            1j * TAU * turn[chosen == index, None]
        )
        points = (
            lifted(np.stack([plan.real, plan.imag], axis=-1), scaled[..., 2]) + own[:, None, :3]
        )
        faces = repeated_faces(model.faces, len(own), count)
        values = {k: v[np.tile(np.arange(count), len(own))] for k, v in model.attributes.items()}
        uvs = None
        if model.uvs is not None:
            by_size = np.split(model.uvs, np.cumsum([part.size for part in model.faces])[:-1])
            uvs = np.vstack([np.tile(each, (len(own), 1)) for each in by_size])
        values["level"] = own[:, 2].repeat(count)
        parts.append(Mesh(points.reshape(-1, 3), faces, values, uvs))
    return joined(parts)
