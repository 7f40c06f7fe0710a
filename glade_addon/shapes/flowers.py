"""The two kinds of flower, and the drifts in which they grow.

A template's `petal` attribute is the share of its drift's tint that each vertex takes.
"""

from dataclasses import replace

import numpy as np

from ..recipe.sections import Flowers
from .ground import Ground
from .layout import Layout
from .maths import GOLDEN_ANGLE, TAU, Array, blend, lifted, linear_rgb, polar, stream, turns, unit
from .meadow import can_grow
from .mesh import Mesh, joined, rgba, ring_quads
from .modelling import ellipsoid, sheet, turned

STEM, HEART, WHITE = (linear_rgb(swatch) for swatch in ("#4f9a4e", "#ffc93d", "#fff8f0"))
# A head nods this far from upright, so that it shows from the side.
NOD = 0.6
# How far flowers give way to the wind, beside grass of the same height.
PLIANCY = 0.55
FLOWERS_PER_DRIFT = 95


def polar_flower(flowers: Flowers) -> Mesh:
    """Its radius follows sin(petals × angle)."""
    angle = turns(6 * flowers.petals)
    rim = flowers.size / 2 * (0.7 + 0.3 * np.sin(flowers.petals * angle))
    outer, inner = lifted(polar(angle, rim), 0.25 * rim), np.zeros((1, 3))
    count = np.arange(len(angle))
    fan = np.stack([count, (count + 1) % len(angle), np.full(len(angle), len(angle))], axis=-1)
    disc = _coloured(
        Mesh(np.vstack([outer, inner]), [fan]), WHITE, np.r_[np.ones(len(angle)), 0.45]
    )
    return _on_stem([disc], flowers, flowers.height)


def garden_flower(flowers: Flowers) -> Mesh:
    """Layers of single petals, each layer smaller and more upright than the last."""
    petals = []
    for layer in range(flowers.layers):
        length = 0.62 * flowers.size * (1 - 0.2 * layer)
        tilt = np.radians(flowers.tilt + (75 - flowers.tilt) * layer / flowers.layers)
        petal = _blade(length, flowers.petal_width)
        shaded = _coloured(petal, WHITE, 0.6 + 0.4 * petal.positions[:, 0] / length - 0.15 * layer)
        raised = turned(shaded, 1, -tilt)
        bearings = turns(flowers.garden_petals) + layer * TAU / flowers.garden_petals / 2
        petals += [turned(raised, 2, bearing) for bearing in bearings]
    return _on_stem(petals, flowers, 1.12 * flowers.height)


def _blade(length: float, width: float) -> Mesh:
    """A petal or leaf along X: an ellipse x = a cos θ, y = b sin θ, curled along its length."""
    a, angle = length / 2, np.linspace(np.pi, 0, 5)[:, None]
    x, y = np.broadcast_arrays(a * np.cos(angle), a * width * np.sin(angle) * (1, -1))
    z = 0.1 * length * np.sin((x + a) * np.pi / a)
    return sheet(np.stack([x + a, y, z], axis=-1))


def _coloured(mesh: Mesh, colour: Array, petal: float | Array = 0.0) -> Mesh:
    every = np.ones(len(mesh.positions))
    return replace(
        mesh, attributes={"colour": rgba(np.outer(every, colour)), "petal": petal * every}
    )


def _on_stem(petals: list[Mesh], flowers: Flowers, height: float) -> Mesh:
    heart = _coloured(
        ellipsoid((0, 0, 0.07 * flowers.size), flowers.size * np.array([0.11, 0.11, 0.07]), 5),
        HEART,
    )
    spine = np.array(
        [(0, 0, -0.02), (0, -0.02 * height, 0.55 * height), (0, 0.07 * height, height)]
    )
    rings = spine[:, None] + lifted(polar(turns(3), 0.035 * flowers.size), 0)
    leaf = turned(_coloured(_blade(0.4 * height, 0.3), STEM), 1, -0.8)
    stalk = joined(
        [
            _coloured(Mesh(rings.reshape(-1, 3), [ring_quads(3, 3)]), STEM),
            *(
                turned(leaf, 2, n * GOLDEN_ANGLE, (0, 0, height * (0.2 + 0.2 * n)))
                for n in range(2)
            ),
        ]
    )
    head = turned(joined([*petals, heart]), 0, -NOD, spine[-1])
    whole = joined([stalk, head])
    # The whole head counts as the tip, so that the wind carries it in one piece.
    rise = np.r_[np.clip(stalk.positions[:, 2] / height, 0, 1), np.ones(len(head.positions))]
    swaying = {"rise": rise, "blade_height": np.full(len(rise), PLIANCY * height)}
    return replace(whole, attributes={**whole.attributes, **swaying})


def flower_points(
    seed: int, flowers: Flowers, layout: Layout, ground: Ground, trunks: Array
) -> dict[str, Mesh]:
    """Source points by kind. Each drift has one kind and one colour."""
    drifts = stream(seed, "drifts").random((max(flowers.count // FLOWERS_PER_DRIFT, 6), 7))
    order = np.arange(len(drifts))
    # A spiral from the wide shot's foreground spreads the drifts evenly, but thins them far off.
    reach = max(ground.half_size, layout.clearing) * 1.15 * ((order + 0.5) / len(drifts)) ** 0.75
    bearing = order * GOLDEN_ANGLE + TAU * drifts[0, 0] + 0.5 * drifts[:, 1]
    centres = polar(bearing, reach) + (0, -0.55 * layout.clearing)
    centres = np.clip(centres, -0.9 * ground.half_size, 0.9 * ground.half_size)

    rng = stream(seed, "flowers")
    draws = rng.random((6 * flowers.count, 8))
    drift = (draws[:, 0] * len(drifts)).astype(int)
    spread = (0.45 + 0.45 * drifts[drift, 2] + reach[drift] / 40) * np.sqrt(-np.log1p(-draws[:, 1]))
    points = centres[drift] + polar(TAU * draws[:, 2], spread) * (1.5, 0.9)
    # None stands just south of the pond, where it would hide the water.
    hiding = layout.pond_clearance(points[:, :1], points[:, 1:] + (1.2, 2.6)).min(axis=1) < 0.3
    kept = np.flatnonzero(can_grow(points, layout, ground, trunks, 0.25) & ~hiding)[: flowers.count]
    points, draws, drift = points[kept], draws[kept], drift[kept]

    is_polar = drifts[drift, 3] < flowers.polar_share
    hue = np.clip(drifts[drift, 4] + 0.25 * (draws[:, 3] - 0.5), 0, 1)
    garden = np.array([linear_rgb(c) for c in (flowers.pale, flowers.golden, flowers.bright)])
    pink_to_purple = blend(linear_rgb(flowers.pink), linear_rgb(flowers.purple), hue)
    tint = np.where(
        is_polar[:, None], pink_to_purple, garden[(3 * drifts[drift, 4] ** 1.4).astype(int)]
    )
    attributes = {
        "tint": rgba(tint),
        # Most turn to the south, where the sun and the cameras are.
        "yaw": -TAU / 4 + np.pi * (2 * draws[:, 4] - 1) ** 3,
        "lean": unit(lifted(polar(TAU * draws[:, 5], 0.22 * draws[:, 3]), 1)),
        "size": 0.72 + 0.5 * draws[:, 6],
        "rank": draws[:, 7],
    }
    return {
        kind: Mesh(
            ground.seat(points[rows]), attributes={k: v[rows] for k, v in attributes.items()}
        )
        for kind, rows in (("polar", is_polar), ("garden", ~is_polar))
    }
