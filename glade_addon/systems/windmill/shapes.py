"""A tower mill that faces -Y, and its sails, which turn about Y."""

import numpy as np

from ...geometry.maths import TAU, Array, lifted, polar, stream, turns
from ...geometry.mesh import Mesh, joined, lathe
from ...geometry.modelling import box, ellipsoid, loft, moved, painted, ring_values, sized, turned
from ..buildings.carpentry import beams, shades
from ..buildings.joinery import porch, window
from ..buildings.masonry import MORTAR, round_stonework
from .settings import Windmill

HUB = (0.0, -2.9, 10.2)
SIDES = 24
TIMBER, SHUTTERS = "#74492f", "#3f8f98"
# Rows of the cap's radius and height.
_CAP = np.array([(2.35, 8.85), (2.15, 9.7), (1.75, 10.6), (1.0, 11.5), (0.25, 12.1)])
# The bearing from the door, and the height, of each window.
_WINDOWS = ((0.1, 5.6), (1.1, 7.3), (-1.0, 7.2), (0.85, 2.1), (-0.85, 2.1), (2.6, 5.6), (-2.6, 5.6))


def _round(profile: list[tuple[float, float]], colour: str | Array) -> Mesh:
    radii, heights = np.array([(0, profile[0][1]), *profile, (0, profile[-1][1])]).T[..., None]
    return painted(lathe(radii * np.ones(SIDES), heights), colour)


def _wall(z: Array | float) -> Array:
    """The tower's radius at some heights."""
    return 3.0 - 0.125 * np.asarray(z)


def tower(windmill: Windmill) -> Mesh:
    rng = stream(0, "windmill")
    windows = [
        turned(
            turned(sized(window(SHUTTERS, rng, z < 3), 1.2), 0, -0.12, (0, -float(_wall(z)), z)),
            2,
            turn,
        )
        for turn, z in _WINDOWS
    ]
    entrance = sized(porch(windmill.walls, windmill.roof, SHUTTERS, rng), 1.12)
    return joined(
        [
            _round([(float(_wall(z)), z) for z in (0.1, 0.2, 5, 8.9, 9)], windmill.walls),
            _round([(3.3, -2), (3.2, -0.6), (3.03, 0), (2.9, 1.1), (2.8, 1.2)], MORTAR),
            round_stonework(lambda z: _wall(z) + 0.03, 1.25, rng, 1.55),
            _cap(windmill.roof, rng),
            _gallery(),
            painted(loft([(0, -1, HUB[2], 0.4), (*HUB, 0.3)]), TIMBER),
            moved(entrance, (0, -3.15, 0)),
            *windows,
        ]
    )


def _cap(colour: str, rng: np.random.Generator) -> Mesh:
    """Courses of shingles, each of which overhangs the one below."""
    heights = np.linspace(8.85, 12.1, 9)
    radii = np.interp(heights, _CAP[:, 1], _CAP[:, 0])
    profile = [
        row
        for n in range(8)
        for row in ((radii[n] + 0.08, heights[n]), (radii[n + 1] - 0.02, heights[n + 1] + 0.02))
    ]
    tones = shades(colour, 17, rng, 0.08) * np.r_[np.tile([1.2, 0.85], 8), 1][:, None]
    colours = np.column_stack([ring_values(each[:, None], SIDES) for each in tones.T])
    return _round([*profile, (0.05, 13)], colours)


def _gallery() -> Mesh:
    """A deck on struts, with a rail."""
    deck = [(2.5, 3.3), (3.55, 3.3), (3.6, 3.35), (3.55, 3.45), (2.5, 3.46)]
    posts = [turned(box((0, 3.45, 3.85), (0.09, 0.09, 0.8)), 2, a) for a in turns(SIDES)]
    rails = [turned(box((0, 3.45, 4.25), (0.95, 0.1, 0.1)), 2, a) for a in turns(SIDES)]
    out = polar(turns(12) + TAU / 24)[[*range(8), 10, 11]]
    struts = beams(lifted(2.62 * out, 2.65), lifted(3.4 * out, 3.3), 0.12, 0.12, TIMBER, (0, 0, 1))
    return joined([_round(deck, "#b88c60"), painted(joined([*posts, *rails]), TIMBER), struts])


def sails() -> Mesh:
    stock = box((0, 0, 3), (0.2, 0.2, 6))
    slats = [box((0.7, 0, z), (1.6, 0.08, 0.08)) for z in np.linspace(1.3, 5.8, 8)]
    rails = [box((x, 0, 3.55), (0.08, 0.08, 4.6)) for x in (0.75, 1.48)]
    cloth = painted(box((0.75, 0.07, 3.7), (1.4, 0.03, 4.1)), "#f8e0b0")
    # Each sail is pitched to the wind, and the whole cross stands clear of the gallery.
    sail = turned(
        joined([painted(joined([stock, *slats, *rails]), TIMBER), cloth]), 2, 0.12, (0, -0.3, 0)
    )
    hub = painted(ellipsoid((0, -0.35, 0), (0.55, 0.5, 0.55), 16), "#d8b05a", "polished")
    return joined([hub, *(turned(sail, 1, angle) for angle in turns(4))])
