"""The fairy's home: a toadstool with a door, lit windows and lanterns."""

import numpy as np

from ...geometry.maths import TAU, Array, blend, linear_rgb, smoothstep
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import box, ellipsoid, loft, painted, sized, turned
from ..layers.forms import CREAM, bent, clump, spots, spun, toadstool
from ..layers.stones import boulder
from ..look.settings import Look
from .room import door_frame, room, with_doorway
from .settings import Magic
from .trimmings import roses, string_of_lights, window_flowers

TIMBER, GLOW, DOOR = "#6e4a38", "#ffb84e", "#3f9a96"
STEM = [(0, -0.4), (1.0, -0.35), (1.1, 0.3), (1.03, 0.9), (0.85, 1.5), (0.76, 2.1), (0, 2.15)]
CAP = [(1.74, 1.86), (1.58, 2.2), (1.12, 2.66), (0.58, 3.02), (0.2, 3.36), (0, 3.5)]
# The radius of its foot, the radius of its cap, and its height.
EXTENT = (1.2, 1.75, 3.5)
# The middle of the foot of its door, and the foot of the door's hinge.
SILL, HINGE = (0, -1.13, 0), (-0.335, -1.02, 0)
_LEAN = 0.028
# Where its lanterns shine from, and their power in watts. The second lights the crown behind it.
LAMPS = {"front": ((-0.5, -2.3, 1.25), 80), "back": ((-1.7, 1.9, 2.1), 330)}


def home(magic: Magic, look: Look, opens: bool = False) -> Mesh:
    """A home that `opens` has a room and an empty doorway, in which to hang a `door_leaf`."""
    gills = spun([(0, 2.05), (0.7, 2.0), (1.35, 1.84), (1.72, 1.84), (0, 2.4)], 40, 2, 0.03)
    ribs = 0.75 + 0.25 * (np.arange(len(gills.positions)) % 2)
    roof = joined(
        [
            _cap(magic),
            painted(gills, np.outer(ribs, (0.9, 0.62, 0.38)), "radiant"),
            painted(spots(CAP, 26, 0.135, 10), CREAM, "radiant"),
            string_of_lights(1.6, 1.86, TIMBER, GLOW),
            _chimney(),
            _dormer(magic),
        ]
    )
    if opens:
        stem = _weathered(with_doorway(spun(STEM, 84, 8)))
        walls = [stem, room(magic), painted(door_frame(), TIMBER)]
    else:
        backing = painted(box((0, -1.0, 0.5), (0.72, 0.2, 1.1)), TIMBER)
        walls = [_weathered(spun(STEM, 28, 3)), _door(), backing]
    windows = [_window(0.95, 1.08), _window(-0.9, 1.2), _window(2.6, 1.1)]
    house = bent(joined([*walls, _arch(look), *windows, roses(_wall), roof]), _LEAN)
    hanging = [
        turned(lantern(), 2, a, (1.55 * np.sin(a), -1.55 * np.cos(a), 1.86)) for a in (0.8, -2.0)
    ]
    return joined([house, *hanging, _lamp_post(), doorsteps(look), _neighbours(magic)])


def _cap(magic: Magic) -> Mesh:
    """Deep at the rim, and paler and warmer toward the top."""
    cap, colour = spun([(0, 2.4), (1.62, 1.93), *CAP], 40, 3, 0.03), linear_rgb(magic.roof)
    rise = smoothstep(1.85, 3.3, cap.positions[:, 2])
    return painted(cap, blend(0.68 * colour**1.2, 0.9 * colour**0.8, rise), "translucent")


def _weathered(stem: Mesh) -> Mesh:
    """Streaked like a stalk, and stained by the ground at its foot."""
    x, y, z = stem.positions.T
    streaks = np.sin(9 * np.arctan2(y, x)) * np.sin(4 * np.arctan2(y, x) + 1)
    rise = smoothstep(-0.1, 1.1, z + 0.3 * streaks)
    return painted(stem, blend(linear_rgb("#d8a46c"), linear_rgb("#ffe6c4"), rise))


def _wall(z: Array) -> Array:
    radii, heights = np.array(STEM[1:-1]).T
    return np.interp(z, heights, radii)


def _hoop(radius: float, thickness: float) -> Mesh:
    """An upright hoop round the Y axis."""
    angles = np.linspace(0, TAU, 13)
    rows = np.c_[
        radius * np.cos(angles), 0 * angles, radius * np.sin(angles), thickness + 0 * angles
    ]
    return loft(rows, 6, 1, (0, 1, 0))


def pane(radius: float) -> Mesh:
    bars = [
        box((0, -0.07, 0), size) for size in ((0.035, 0.05, 2 * radius), (2 * radius, 0.05, 0.035))
    ]
    frame = joined([turned(_hoop(radius, 0.05), 2, 0, (0, -0.04, 0)), *bars])
    glass = ellipsoid((0, 0, 0), (radius, 0.075, radius), 12)
    return joined([painted(frame, TIMBER), painted(glass, GLOW, "lamp")])


def _window(bearing: float, z: float) -> Mesh:
    """A round window over a box of flowers."""
    at_pane, at_box = _wall(np.array([z, z - 0.36]))
    glazed = turned(pane(0.23), 0, -0.22, (0, -at_pane, z))
    trough = painted(box((0, -at_box - 0.04, z - 0.39), (0.52, 0.2, 0.15)), DOOR)
    flowers = window_flowers(_wall, bearing, z - 0.32)
    return joined([turned(joined([glazed, trough]), 2, bearing), flowers])


def _door() -> Mesh:
    across = np.linspace(-0.28, 0.28, 5)
    tops = 0.78 + np.sqrt(0.37**2 - across**2)
    planks = [
        box((x, -1.06, top / 2), (0.128, 0.14, top)) for x, top in zip(across, tops, strict=True)
    ]
    # A large window, made small, so that its frame leaves room for its glass.
    window = turned(sized(pane(0.26), 0.5), 2, 0, (0, -1.13, 0.85))
    knob = painted(ellipsoid((0.2, -1.16, 0.5), 0.04, 7), "#f0c050", "polished")
    return joined([painted(joined(planks), DOOR), knob, window])


def _arch(look: Look) -> Mesh:
    arch = [(0.43 * np.cos(a), 0.78 + 0.43 * np.sin(a)) for a in np.linspace(0, np.pi, 7)]
    arch += [(x, z) for x in (-0.43, 0.43) for z in (0.1, 0.33, 0.56)]
    stones = [ellipsoid((x, -1.04, z), (0.115, 0.15, 0.125), 7) for x, z in arch]
    return painted(joined(stones), look.rock)


def door_leaf() -> Mesh:
    """The door of a home that opens, with its hinge at the origin."""
    # These boards keep the light from shining between its planks and over them.
    boards = [
        box((0, -1.02, top / 2), (wide, 0.03, top)) for wide, top in ((0.68, 0.98), (0.5, 1.12))
    ]
    leaf = joined([_door(), painted(joined(boards), TIMBER)])
    return turned(bent(leaf, _LEAN), 2, 0, np.negative(HINGE))


def _dormer(magic: Magic) -> Mesh:
    hood = painted(ellipsoid((0, 0.24, 0.1), (0.33, 0.38, 0.3), 12), magic.roof)
    return turned(
        turned(joined([hood, turned(pane(0.19), 2, 0, (0, -0.1, 0))]), 2, 0, (0, -1.28, 2.55)),
        2,
        -0.25,
    )


def _chimney() -> Mesh:
    pipe = loft([(0.75, 0.3, 2.6, 0.13), (0.98, 0.3, 3.0, 0.1), (0.95, 0.3, 3.35, 0.12)], 8)
    hat = turned(spun([(0, 0), (0.22, 0), (0.1, 0.12), (0, 0.26)], 8, 1), 2, 0, (0.95, 0.3, 3.38))
    return painted(joined([pipe, hat]), TIMBER)


def lantern() -> Mesh:
    """It hangs from the origin."""
    hat = spun([(0, -0.24), (0.12, -0.24), (0.04, -0.16), (0.008, -0.14), (0.008, 0), (0, 0)], 6, 1)
    glass = ellipsoid((0, 0, -0.33), (0.095, 0.095, 0.125), 8)
    return joined([painted(hat, TIMBER), painted(glass, GLOW, "lamp")])


def _lamp_post() -> Mesh:
    crook = [
        (0, -0.3, 0.05),
        (-0.06, 0.7, 0.04),
        (0, 1.4, 0.03),
        (0.2, 1.62, 0.025),
        (0.4, 1.5, 0.015),
    ]
    post = painted(loft([(x, 0, z, r) for x, z, r in crook], 6, 3, (0, 1, 0)), TIMBER)
    whole = joined([post, turned(lantern(), 2, 0, (0.38, 0, 1.52))])
    return turned(whole, 2, 0, (-1.5, -1.55, 0))


def doorsteps(look: Look) -> Mesh:
    def step(index: int, draws: Array) -> Mesh:
        # Each reaches deeper than the last, since the ground may fall away to the pond.
        slab = sized(boulder(look, draws, 4), (0.48 - 0.04 * index, 0.32, 0.18 + 0.12 * index))
        return turned(slab, 2, 0, (-0.12 * index**2, -1.35 - 0.42 * index, 0.02 - 0.13 * index))

    steps = joined([step(n, np.array([0.3 * n, 0.5, 0.9])) for n in range(3)])
    return painted(steps, steps.attributes["colour"][:, :3])


def _neighbours(magic: Magic) -> Mesh:
    one = toadstool(magic.roof)
    places = ((1.35, -0.75, 0.85, 0.2), (-1.3, 0.3, 0.65, 0.7))
    return joined(
        [turned(clump(one, h, np.array([d, d])), 2, 0, (x, y, 0)) for x, y, h, d in places]
    )
