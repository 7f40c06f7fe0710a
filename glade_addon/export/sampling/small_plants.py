"""Levels of detail for small plants, whose florets simplifying would drop first."""

from dataclasses import replace

import numpy as np

from ...geometry.dabs import DAB_TRIANGLES, dabs
from .surfaces import Surface


def is_small_plant(surface: Surface) -> bool:
    return {"across", "blade_height"} <= surface.attributes.keys()


def dabbed(plant: Surface, share: float) -> Surface:
    """A plant with at most this share of its triangles, which covers as much in each colour."""
    most = max(int(share * len(plant.triangles)) // len(DAB_TRIANGLES), 1)
    found = dabs(plant.positions, plant.triangles, most)
    attributes = {name: found.spread(rows) for name, rows in plant.attributes.items()}
    # A dab has no midrib.
    attributes["across"] *= 0
    starts = 4 * np.arange(len(found.corners))[:, None, None]
    return replace(
        plant,
        positions=found.corners.reshape(-1, 3).astype(np.float32),
        normals=found.normals.repeat(4, axis=0).astype(np.float32),
        triangles=(starts + DAB_TRIANGLES).reshape(-1, 3),
        points=plant.points[found.ends[:, [0, 1, 0, 0]].ravel()],
        attributes={name: rows.astype(np.float32) for name, rows in attributes.items()},
    )
