"""The cottage and the house of the water mill. Each has its floor at z = 0, and its front to -Y."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry.maths import TAU, Array, lifted, linear_rgb
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import box, ellipsoid, moved, painted, turned
from ..layers.forms import spun
from ..magic.home import TIMBER, pane
from . import joinery
from .carpentry import Footing, beams, blocks, edges, points, reaching_down, shades
from .masonry import chimney, doorsteps, lowest, on_side, stone_box
from .roofs import Roof, dormer
from .settings import CottageFeature, WaterMillFeature
from .sites import BACK, COTTAGE_DEPTH, FRONT, LEFT, MILL_DEPTH, MILL_LENGTH, RIGHT

# Metres by which a mill's upper floor juts out over its stonework.
_JUT = 0.2


@dataclass(frozen=True)
class House:
    """The model of a house. `lamp` is where its lantern shines from.

    `extent` is as for a tree: see tags.EXTENT.
    """

    mesh: Mesh
    lamp: Array
    extent: tuple[float, float, float]


def cottage(settings: CottageFeature, footing: Footing, rng: np.random.Generator) -> House:
    length, depth, plinth, eaves = settings.length, COTTAGE_DEPTH, 0.72, 2.55
    hand, lean = rng.choice((-1, 1)), rng.uniform(0.6, 1)
    bays = np.linspace(-0.5, 0.5, 2 * max(round(length / 1.75), 2) + 1)[1::2] * length
    doorway = float(bays[(len(bays) - (hand < 0)) // 2])
    roof = Roof(length, depth, 2.2)
    parts = [_plaster(length, depth, plinth - 0.1, eaves, settings.walls)]
    for side, wide in enumerate((length, depth) * 2):
        has_chimney = side == (RIGHT if hand > 0 else LEFT)
        openings = [*bays] if side in (FRONT, BACK) else [0.0]
        windows = [x for x in openings if not has_chimney and (side, x) != (FRONT, doorway)]
        wall = [joinery.frame(wide, plinth - 0.05, eaves - 0.05, openings, rng)]
        wall += [
            moved(joinery.window(settings.door, rng, side != BACK), (x, 0, 1.5)) for x in windows
        ]
        if side in (LEFT, RIGHT):
            wall.append(moved(_gable_frame(roof, not has_chimney), (0, 0, eaves)))
        parts.append(on_side(joined(wall), side, length, depth))

    attic = moved(dormer(settings.walls, settings.roof, rng), (-hand * 0.17 * length, -1.42, 1.12))
    top = joined([roof.covering(settings.roof, rng), attic])
    parts += [
        moved(part, (0, 0, eaves)) for part in (roof.sagging(top, 0.3), roof.gables(settings.walls))
    ]
    door, steps, lamp = _entrance(settings.door, FRONT, doorway, length, depth, footing, rng)
    x, bottom = hand * (length / 2 + 0.2), lowest(footing, length + 1.4, depth)
    stack = [chimney(1.6, eaves + 2.75, rng), stone_box(0.7, 1.15, 1.75, bottom, rng)]
    parts += [door, moved(joined(stack), (x, 0, 0)), stone_box(length, depth, plinth, bottom, rng)]
    yard = [
        moved(_barrel(), (-hand * (length / 2 + 0.42), -1.2, 0)),
        moved(_woodpile(rng), (hand * (length / 2 + 0.36), 1.15, 0)),
    ]
    standing = [_on_ground(thing, footing) for thing in yard]
    mesh = joined([_crooked(joined(parts), hand * lean), steps, *standing])
    return House(mesh, lamp, (depth / 2, float(np.hypot(length, depth)) / 2 + 0.3, eaves + 2.6))


def mill(
    settings: WaterMillFeature, door_side: int, footing: Footing, rng: np.random.Generator
) -> House:
    """The model of a watermill, whose wheel belongs on its right, under a gable."""
    length, depth, stone, eaves = MILL_LENGTH, MILL_DEPTH, 2.3, 4.05
    upper = length + 2 * _JUT, depth + 2 * _JUT
    roof = Roof(*upper, 2.4)
    parts = [_plaster(*upper, stone, eaves, settings.walls)]
    for side, wide in enumerate(upper * 2):
        openings = [0.0] if side in (LEFT, RIGHT) else [-1.1, 1.1]
        joists = np.linspace(-0.42, 0.42, 7) * wide
        wall = [
            joinery.frame(wide, stone, eaves - 0.05, openings, rng),
            beams(
                (-wide / 2 - 0.1, -0.02, stone + 0.06),
                (wide / 2 + 0.1, -0.02, stone + 0.06),
                0.2,
                0.16,
                TIMBER,
            ),
            blocks(points(joists, 0.08, stone - 0.1), edges((0.14, 0.42, 0.14)), TIMBER),
            *(
                moved(joinery.window(settings.door, rng, side == door_side), (x, 0, 3.15))
                for x in openings
            ),
        ]
        if side in (LEFT, RIGHT):
            wall.append(moved(_gable_frame(roof, True), (0, 0, eaves)))
        if side != RIGHT:
            low = joinery.window(settings.door, rng, False)
            wall.append(moved(low, (-1.1 * (side == door_side), _JUT - 0.06, 1.35)))
        parts.append(on_side(joined(wall), side, *upper))

    attic = moved(dormer(settings.walls, settings.roof, rng), (0.6, -1.65, 1.2))
    top = joined([roof.covering(settings.roof, rng), turned(attic, 2, np.pi * (door_side == BACK))])
    parts += [
        moved(part, (0, 0, eaves))
        for part in (roof.sagging(top, 0.28), roof.gables(settings.walls))
    ]
    door, steps, lamp = _entrance(settings.door, door_side, 0.55, length, depth, footing, rng)
    stack = moved(
        chimney(eaves + 1, eaves + 2.9, rng), (-1.45, 0.55 * (-1) ** (door_side == BACK), 0)
    )
    parts += [
        door,
        stack,
        stone_box(length, depth, stone, lowest(footing, length, depth), rng, 0.58),
    ]
    wide = (length, depth)[door_side % 2]
    yard = [moved(_sack(0.2 * n), (-0.75 - 0.42 * n, -0.4 - 0.1 * n, 0)) for n in range(2)]
    yard.append(moved(_barrel(), (wide / 2 - 0.15, -0.48, 0)))
    standing = [_on_ground(on_side(thing, door_side, length, depth), footing) for thing in yard]
    mesh = joined([_crooked(joined(parts), rng.choice((-0.6, 0.6))), steps, *standing])
    return House(mesh, lamp, (depth / 2, float(np.hypot(*upper)) / 2 + 0.3, eaves + 2.8))


def _plaster(length: float, depth: float, bottom: float, top: float, colour: str) -> Mesh:
    """Plastered walls, which are darker and warmer at the foot, as if splashed."""
    walls = box((0, 0, (top + bottom) / 2), (length, depth, top - bottom))
    is_low = walls.positions[:, 2:] < (top + bottom) / 2
    return painted(walls, linear_rgb(colour) * np.where(is_low, (0.88, 0.8, 0.68), 1))


def _gable_frame(roof: Roof, has_window: bool) -> Mesh:
    collar, half = 0.56 * roof.rise, 0.19 * roof.depth
    starts = [(-half, 0, collar), (0, 0.01, collar), (-1.5 * half, 0.01, 0), (1.5 * half, 0.01, 0)]
    ends = [
        (half, 0, collar),
        (0, 0.01, roof.rise - 0.1),
        (-0.7 * half, 0.01, collar),
        (0.7 * half, 0.01, collar),
    ]
    timbers = beams(starts, ends, 0.14, 0.13, TIMBER)
    return joined([timbers, moved(pane(0.25), (0, -0.01, collar / 2))]) if has_window else timbers


def _entrance(
    colour: str,
    side: int,
    x: float,
    length: float,
    depth: float,
    footing: Footing,
    rng: np.random.Generator,
) -> tuple[Mesh, Mesh, Array]:
    """The door at `x` along one side, its steps, and the place for its lantern's light."""

    def placed(part: Mesh) -> Mesh:
        return on_side(moved(part, (x, 0, 0)), side, length, depth)

    def before_door(flat: Array) -> Array:
        return footing(placed(Mesh(lifted(flat, 0))).positions[:, :2])

    lamp = placed(Mesh(np.array([(0.7, -1.3, 1.6)]))).positions[0]
    return (
        placed(joinery.door(colour, rng)),
        placed(doorsteps(joinery.SILL, before_door, rng)),
        lamp,
    )


def _crooked(mesh: Mesh, lean: float) -> Mesh:
    """A mesh that spreads, leans and twists a little as it rises.

    Straight timbers stay straight.
    """
    x, y, z = mesh.positions.T
    rise = (z - 0.7).clip(0)
    moves = 0.012 * x + lean * (0.022 - 0.008 * y), 0.012 * y + 0.008 * lean * x, 0.005 * lean * x
    return replace(mesh, positions=mesh.positions + rise[:, None] * np.stack(moves, axis=-1))


def _on_ground(thing: Mesh, footing: Footing) -> Mesh:
    height = float(footing(thing.positions[:, :2].mean(axis=0)[None])[0])
    return moved(reaching_down(thing, lambda flat: footing(flat) - height), (0, 0, height))


def _barrel() -> Mesh:
    staves = spun(
        [
            (0, -0.1),
            (0.24, -0.1),
            (0.31, 0.35),
            (0.25, 0.74),
            (0.22, 0.74),
            (0.22, 0.68),
            (0, 0.68),
        ],
        12,
        1,
    )
    stripes = 0.85 + 0.2 * (np.arange(len(staves.positions)) % 2)
    hoops = [
        spun([(0, z), (r, z), (r, z + 0.05), (0, z + 0.05)], 12, 1)
        for z, r in ((0.14, 0.295), (0.52, 0.29))
    ]
    return joined(
        [
            painted(staves, np.outer(stripes, linear_rgb("#a3764a"))),
            painted(joined(hoops), joinery.IRON),
        ]
    )


def _woodpile(rng: np.random.Generator) -> Mesh:
    y = np.array([-0.3, -0.1, 0.1, 0.3, -0.2, 0, 0.2, -0.1, 0.1])
    centres = points(rng.uniform(-0.04, 0.04, 9), y, 0.06 + 0.18 * np.repeat((0, 1, 2), (4, 3, 2)))
    roll = rng.uniform(0, TAU, 9)
    bark = blocks(
        centres,
        edges((0.18, 0.18, 0.55), 2, roll) @ edges((1, 1, 1), 1, TAU / 4),
        shades(TIMBER, 9, rng),
        True,
    )
    return joined([bark, blocks(centres, edges((0.56, 0.115, 0.115), 0, roll), "#e0bf8a")])


def _sack(lean: float) -> Mesh:
    body = spun(
        [
            (0, -0.08),
            (0.2, -0.06),
            (0.25, 0.2),
            (0.18, 0.46),
            (0.06, 0.56),
            (0.11, 0.66),
            (0, 0.64),
        ],
        8,
    )
    cord = painted(ellipsoid((0, 0, 0.56), (0.08, 0.08, 0.025), 6), TIMBER)
    return turned(joined([painted(body, "#e6d3a6"), cord]), 1, lean)
