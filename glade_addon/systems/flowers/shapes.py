"""The two kinds of flower.

A template's `petal` attribute is the share of its drift's tint that each vertex takes.
"""

from dataclasses import replace

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, blend, lifted, linear_rgb, polar, turns
from ...geometry.mesh import Mesh, joined, rgba, ring_quads
from ...geometry.modelling import ellipsoid, sheet, turned
from ...recipe.designs import FlowerDesign
from .settings import Flowers

STEM, HEART, THROAT, WHITE = map(linear_rgb, ("#3f8c4c", "#ffb52e", "#ffeab0", "#fff8f0"))
# A head nods this far from upright, so that it shows from the side.
NOD = 0.6
# How far flowers give way to the wind, beside grass of the same height.
PLIANCY = 0.55


def generated_designs(flowers: Flowers) -> dict[str, FlowerDesign]:
    """The designs of the generated flowers, by kind. Each drift gives them its own colour."""
    shared = {k: getattr(flowers, k) for k in ("size", "height", "layers", "petal_width", "tilt")}
    return {
        "polar": FlowerDesign("polar", petals=flowers.petals, **shared),
        "garden": FlowerDesign("garden", petals=flowers.garden_petals, **shared),
    }


def flower(design: FlowerDesign, pictured: bool = False) -> Mesh:
    """The template of a flower.

    If `pictured`, its `corner` attribute maps an image to each petal.
    """
    whole = _polar_flower(design) if design.kind == "polar" else _garden_flower(design)
    kept = {k: v for k, v in whole.attributes.items() if pictured or k != "corner"}
    return replace(whole, attributes=kept)


def tinted(template: Mesh, design: FlowerDesign) -> Mesh:
    """A flower that stands alone, in its design's colour."""
    tint, colours = rgba(linear_rgb(design.colour)), template.attributes["colour"]
    return template.given(colour=blend(colours, tint, template.attributes["petal"]))


def _polar_flower(design: FlowerDesign) -> Mesh:
    """A flower of one disc, whose radius follows sin(petals × angle)."""
    angle = turns(6 * design.petals)
    rim = design.size / 2 * (0.7 + 0.3 * np.sin(design.petals * angle))
    outer, inner = lifted(polar(angle, rim), 0.25 * rim), np.zeros((1, 3))
    count = np.arange(len(angle))
    fan = np.stack([count, (count + 1) % len(angle), np.full(len(angle), len(angle))], axis=-1)
    disc = _coloured(
        Mesh(np.vstack([outer, inner]), [fan]), WHITE, np.r_[np.ones(len(angle)), 0.45]
    )
    # Each lobe shows the image once, with its foot at the heart.
    across = np.r_[0.5 + 0.45 * np.cos(design.petals * angle), 0.5]
    along = np.r_[rim / rim.max(), 0]
    return _on_stem([_mapped(disc, across, along)], design, design.height)


def _garden_flower(design: FlowerDesign) -> Mesh:
    """A flower of rings of single petals, each ring smaller and more upright than the last."""
    petals = []
    for layer in range(design.layers):
        length = 0.62 * design.size * (1 - 0.2 * layer)
        tilt = np.radians(design.tilt + (75 - design.tilt) * layer / design.layers)
        petal = _blade(length, design.petal_width)
        along, across = petal.positions[:, :2].T / [[length], [length * design.petal_width]]
        shaded = _coloured(petal, THROAT, 0.6 + 0.4 * along - 0.15 * layer)
        raised = turned(_mapped(shaded, across + 0.5, along), 1, -tilt)
        bearings = turns(design.petals) + layer * TAU / design.petals / 2
        petals += [turned(raised, 2, bearing) for bearing in bearings]
    return _on_stem(petals, design, 1.12 * design.height)


def _mapped(petal: Mesh, across: Array, along: Array) -> Mesh:
    """A petal with the `corner` attribute, whose last coordinate is 1 on petals and 0 on stems."""
    return petal.given(corner=np.stack([across, along, np.ones(len(along))], axis=-1))


def _blade(length: float, width: float) -> Mesh:
    """A petal or leaf along X: an ellipse x = a cos θ, y = b sin θ, curled along its length."""
    a, angle = length / 2, np.linspace(np.pi, 0, 5)[:, None]
    x, y = np.broadcast_arrays(a * np.cos(angle), a * width * np.sin(angle) * (1, -1))
    z = 0.1 * length * np.sin((x + a) * np.pi / a)
    return sheet(np.stack([x + a, y, z], axis=-1))


def _coloured(mesh: Mesh, colour: Array, petal: float | Array = 0.0) -> Mesh:
    every = np.ones(len(mesh.positions))
    return mesh.given(
        colour=rgba(np.outer(every, colour)), petal=petal * every, corner=0 * mesh.positions
    )


def _on_stem(petals: list[Mesh], design: FlowerDesign, height: float) -> Mesh:
    heart = _coloured(
        ellipsoid((0, 0, 0.07 * design.size), design.size * np.array([0.14, 0.14, 0.1]), 5),
        HEART,
    )
    spine = np.array(
        [(0, 0, -0.02), (0, -0.02 * height, 0.55 * height), (0, 0.07 * height, height)]
    )
    rings = spine[:, None] + lifted(polar(turns(3), 0.065 * design.size), 0)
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
    return whole.given(rise=rise, blade_height=np.full(len(rise), PLIANCY * height))
