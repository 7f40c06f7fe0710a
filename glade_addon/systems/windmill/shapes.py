"""A tower mill that faces -Y, and its sails, which turn about Y."""

import numpy as np

from ...geometry.maths import turns
from ...geometry.mesh import Mesh, joined, lathe
from ...geometry.modelling import box, ellipsoid, loft, painted, ring_values, turned
from .settings import Windmill

HUB = (0.0, -2.9, 10.2)
SIDES = 24
TIMBER = "#6e4a38"


def _round(profile: list[tuple[float, float]], colour: str, cell: str = "plain") -> Mesh:
    radii, heights = np.array([(0, profile[0][1]), *profile, (0, profile[-1][1])]).T[..., None]
    around = np.abs(np.arange(SIDES) % (SIDES // 2) / (SIDES // 4) - 1)
    rise = (heights[1:-1] - heights.min()) / np.ptp(heights)
    uvs = ring_values(np.stack(np.broadcast_arrays(around, rise), axis=-1), SIDES)
    return painted(lathe(radii * np.ones(SIDES), heights), colour, cell, uvs)


def tower(windmill: Windmill) -> Mesh:
    def wall(z: float) -> float:
        return 3.0 - 0.125 * z

    def opening(bearing: float, z: float, wide: float, tall: float, pane: str, cell: str) -> Mesh:
        bars = [box((0, -0.02, 0), size) for size in ((0.07, 0.66, tall), (wide, 0.66, 0.07))]
        frame = [box((0, 0, 0), (wide + 0.3, 0.5, tall + 0.3)), *bars]
        lintel = painted(box((0, -0.1, tall / 2 + 0.2), (wide + 0.55, 0.7, 0.14)), windmill.roof)
        glass = painted(box((0, 0, 0), (wide, 0.6, tall)), pane, cell)
        placed = turned(
            joined([painted(joined(frame), TIMBER), lintel, glass]), 0, 0, (0, 0.05 - wall(z), z)
        )
        return turned(placed, 2, bearing)

    cap = [
        (2.25, 8.85),
        (2.3, 9.0),
        (2.15, 9.7),
        (1.75, 10.6),
        (1.0, 11.5),
        (0.25, 12.1),
        (0.05, 13),
    ]
    gallery = [(wall(3.3), 3.1), (3.55, 3.3), (3.6, 3.35), (3.55, 3.45), (wall(3.4), 3.46)]
    posts = [turned(box((0, 3.45, 3.85), (0.09, 0.09, 0.8)), 2, a) for a in turns(SIDES)]
    rails = [turned(box((0, 3.45, 4.25), (0.95, 0.1, 0.1)), 2, a) for a in turns(SIDES)]
    windows = [
        (0.1, 5.6),
        (1.1, 7.3),
        (-1.0, 7.2),
        (1.2, 1.8),
        (-1.2, 1.8),
        (2.6, 5.6),
        (-2.6, 5.6),
    ]
    return joined(
        [
            _round([(wall(z), z) for z in (0.1, 0.2, 5, 8.9, 9)], windmill.walls, "stones"),
            _round([(3.3, -2), (3.25, -0.6), (3.15, 0.1), (2.9, 0.25)], "#9a9490", "stones"),
            _round(cap, windmill.roof, "shingles"),
            _round(gallery, TIMBER),
            painted(joined([*posts, *rails, loft([(0, -1, HUB[2], 0.4), (*HUB, 0.3)])]), TIMBER),
            opening(0, 1.35, 1.2, 2.1, "#3f7f8c", "plain"),
            *(opening(bearing, z, 0.65, 0.9, "#ffcf7a", "lamp") for bearing, z in windows),
        ]
    )


def sails() -> Mesh:
    stock = box((0, 0, 3), (0.2, 0.2, 6))
    slats = [box((0.7, 0, z), (1.6, 0.08, 0.08)) for z in np.linspace(1.3, 5.8, 8)]
    rails = [box((x, 0, 3.55), (0.08, 0.08, 4.6)) for x in (0.75, 1.48)]
    cloth = painted(box((0.75, 0.07, 3.7), (1.4, 0.03, 4.1)), "#fff4dc")
    # Each sail is pitched to the wind, and the whole cross stands clear of the gallery.
    sail = turned(
        joined([painted(joined([stock, *slats, *rails]), TIMBER), cloth]), 2, 0.12, (0, -0.3, 0)
    )
    hub = painted(ellipsoid((0, -0.35, 0), (0.55, 0.5, 0.55), 16), "#d8b05a", "polished")
    return joined([hub, *(turned(sail, 1, angle) for angle in turns(4))])
