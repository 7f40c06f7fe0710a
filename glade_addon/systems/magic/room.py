"""The room in a fairy's home. Its firelight is painted on, so it is warm at any hour."""

import numpy as np

from ...geometry.maths import Array, distance, linear_rgb, polar
from ...geometry.mesh import Mesh, inside_out, joined, lathe
from ...geometry.modelling import box, ellipsoid, loft, painted, sheet, sized, turned
from ..layers.forms import spun
from .settings import Magic

FLOOR, RADIUS = 0.13, 0.86
# The doorway's half width, that of its frame, and the height at which its round head starts.
_HALF, _FRAME, _SPRING = 0.335, 0.47, 0.78
_PLASTER, _WOOD, _DARK_WOOD, _STONE = "#ffc67e", "#c9803f", "#7a4326", "#c7a08a"
# Where the light comes from, and how far it carries: the hearth, and the lamp overhead.
_LIGHTS = (((0.22, 0.5, 0.3), 0.5), ((-0.1, 0.2, 1.0), 0.5))


def with_doorway(wall: Mesh) -> Mesh:
    """A wall of small faces, with a hole whose ragged edge `door_frame` hides."""
    x, y, z = wall.positions.T
    return wall.where((y > -0.4) | (z < 0) | (np.hypot(x, (z - _SPRING).clip(0)) > _FRAME - 0.02))


def door_frame() -> Mesh:
    """It lines the doorway, from the outer wall to the room's."""
    head = polar(np.linspace(0, np.pi, 11))

    def arch(half: float, y: float) -> Array:
        x, z = np.vstack([(half, -0.1), half * head + (0, _SPRING), (-half, -0.1)]).T
        return np.c_[x, np.full(len(x), y), z]

    rims = (_HALF, -0.68), (_HALF, -1.08), (_FRAME, -1.06), (_FRAME, -0.68), (_HALF, -0.68)
    arches = np.array([arch(*rim) for rim in rims])
    sides = [inside_out(sheet(arches[n : n + 2])) for n in range(len(rims) - 1)]
    return joined([*sides, box((0, -0.9, FLOOR / 2 - 0.05), (2 * _HALF, 0.44, FLOOR + 0.09))])


def room(magic: Magic) -> Mesh:
    heights = np.r_[FLOOR, np.linspace(FLOOR - 0.05, 1.35, 20), 1.5][:, None]
    shell = lathe(np.r_[0, [RADIUS] * 20, 0][:, None] * np.ones(64), heights)
    posts = [
        loft([(x, y, 0, 0.035), (x, y, 0.9, 0.03), (0.75 * x, 0.75 * y, 1.4, 0.03)], 5, 3)
        for x, y in polar(np.radians([10, 42, 100, 135, 170]), RADIUS - 0.02)
    ]
    rug = [
        _lit(ellipsoid((0, 0.05, FLOOR), (wide, wide, 0.02 - 0.02 * wide), 16), colour)
        for wide, colour in ((0.46, magic.roof), (0.36, "#ffe2b0"), (0.26, magic.roof))
    ]
    walls = _lit(with_doorway(inside_out(shell)), _PLASTER)
    lamp = [
        painted(ellipsoid(_LIGHTS[1][0], (0.06, 0.06, 0.07), 10), "#ffe9a8", "lamp"),
        _lit(box(np.add(_LIGHTS[1][0], (0, 0, 0.26)), (0.012, 0.012, 0.4)), _DARK_WOOD),
    ]
    furniture = [*_hearth(), *_table(magic), *_shelf(), *lamp]
    return joined([walls, _lit(joined(posts), _DARK_WOOD), *_boards(), *rug, *furniture])


def _lit(mesh: Mesh, colour: str) -> Mesh:
    """A mesh that glows as if the lights fell on it. Its shade is redder."""
    light = sum(1 / (1 + (distance(mesh.positions, at) / reach) ** 2) for at, reach in _LIGHTS)
    return painted(mesh, linear_rgb(colour) * np.c_[0.75 * light] ** (0.9, 1.15, 1.4), "lamp")


def _boards() -> list[Mesh]:
    boards = []
    for n, x in enumerate(np.linspace(-0.77, 0.77, 12)):
        half = np.sqrt((RADIUS + 0.06) ** 2 - x * x)
        grid = np.meshgrid(x + np.array([-0.066, 0.066]), np.linspace(-half, half, 7), [FLOOR])
        boards.append(_lit(sheet(np.stack(grid, -1)[:, :, 0]), (_WOOD, "#b56c33")[n % 2]))
    return boards


def _at_wall(mesh: Mesh, degrees: float, z: float) -> Mesh:
    """A mesh whose back is toward Y, set against the wall at a bearing from the far side."""
    return turned(turned(mesh, 2, 0, (0, RADIUS, z)), 2, np.radians(degrees))


def _hearth() -> list[Mesh]:
    arch = polar(np.linspace(0, np.pi, 8), 0.19)
    stones = [ellipsoid((x, -0.09, 1.5 * z + 0.03), (0.055, 0.07, 0.06), 6) for x, z in arch]
    tongue = spun([(0, 0), (0.045, 0.04), (0.025, 0.11), (0, 0.2)], 6, 2)
    flames = [
        (turned(sized(tongue, size), 2, 0, (x, y, 0)), colour)
        for x, y, size, colour in (
            (-0.06, -0.11, 0.8, "#ff8a2a"),
            (0.06, -0.11, 0.9, "#ff8a2a"),
            (0, -0.15, 1.05, "#ffd45e"),
        )
    ]
    parts = [
        (joined(stones), _STONE),
        (ellipsoid((0, -0.03, 0.03), (0.18, 0.05, 0.28), 10), "#521c10"),
        (box((0, -0.08, 0.4), (0.5, 0.16, 0.035)), _DARK_WOOD),
    ]
    return [
        *(_lit(_at_wall(part, -17, FLOOR), colour) for part, colour in parts),
        *(painted(_at_wall(flame, -17, FLOOR), colour, "lamp") for flame, colour in flames),
    ]


def _table(magic: Magic) -> list[Mesh]:
    """A toadstool for a table, with a teapot, and a smaller one to sit on."""
    stem = spun([(0, 0), (0.05, 0), (0.03, 0.1), (0.04, 0.2), (0, 0.2)], 8)
    top = ellipsoid((0, 0, 0.21), (0.16, 0.16, 0.035), 12)
    parts = [(ellipsoid((-0.3, 0.48, FLOOR + 0.28), 0.045, 8), "#7fd0c8")]
    for x, y, size in ((-0.3, 0.48, 1), (-0.1, 0.62, 0.5)):
        for part, colour in ((stem, "#fff0d0"), (top, magic.roof)):
            parts.append((turned(sized(part, size), 2, 0, (x, y, FLOOR)), colour))
    return [_lit(*part) for part in parts]


def _shelf() -> list[Mesh]:
    jar = spun([(0, 0), (0.035, 0), (0.04, 0.06), (0.018, 0.09), (0, 0.11)], 8)
    parts = [(box((0, -0.07, 0), (0.34, 0.12, 0.025)), _DARK_WOOD)]
    for x, colour in ((-0.1, "#8fd6c0"), (0, "#ff9db0"), (0.1, "#c3b0ff")):
        parts.append((turned(jar, 2, 0, (x, -0.08, 0.012)), colour))
    return [_lit(_at_wall(part, 24, 0.72), colour) for part, colour in parts]
