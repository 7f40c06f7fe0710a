"""The two kinds of flower.

A template's `petal` attribute is the share of its drift's tint that each vertex takes.
"""

from dataclasses import replace

import numpy as np

from ...geometry.arcs import arcs
from ...geometry.maths import (
    GOLDEN_ANGLE,
    TAU,
    Array,
    blend,
    lifted,
    linear_rgb,
    polar,
    smoothstep,
    turns,
)
from ...geometry.mesh import Mesh, joined, rgba
from ...geometry.modelling import turned
from ...geometry.plant_parts import blades, stems, tubes
from ...recipe.designs import FlowerDesign
from .settings import Flowers

DEEP, THROAT, WHITE = map(linear_rgb, ("#d0701c", "#ffeab0", "#fff8f0"))
STEM, HEART = ("#2c7048", "#58a046", "#8cc252"), ("#e88410", *["#ffd84a"] * 5)
_LEAF = ((0, 0), (0.25, 0.7), (0.5, 1), (0.78, 0.7), (1, 0))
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


def posy(flowers: Flowers, kind: str, colour: str) -> Mesh:
    """Three of the generated flowers of a kind in one colour, as a layer scatters them."""
    design = replace(generated_designs(flowers)[kind], colour=colour)
    members = []
    for index, share in enumerate((1.25, 1.1, 0.95)):
        own = replace(design, height=share * design.height)
        one = tinted(flower(own), own)
        one = one.given(petal=(one.attributes["rise"] >= 1).astype(float))
        foot = lifted(polar(index * GOLDEN_ANGLE, 1.1 * design.size), 0)
        members.append(turned(one, 2, 0.6 * (index - 1), foot))
    return joined(members)


def _polar_flower(design: FlowerDesign) -> Mesh:
    """A flower of one cupped disc, whose radius follows sin(petals × angle)."""
    # Most points lie round the tip of a lobe, so that it is round.
    phases = np.array([-1, -0.5, -0.2, 0.2, 0.5]) * np.pi + TAU / 4
    angle = (phases + TAU * np.arange(design.petals)[:, None]).ravel() / design.petals
    along = 0.7 + 0.3 * np.sin(design.petals * angle)
    rim = design.size / 2 * along
    # The edges of a lobe stand higher than its tip.
    outer = lifted(polar(angle, rim), rim * (0.75 - 0.45 * along))
    disc = _fan(np.vstack([outer, np.zeros(3)]), WHITE, np.r_[np.ones(len(angle)), 0.45])
    # Each lobe shows the image once, with its foot at the heart.
    across = np.r_[0.5 + 0.45 * np.cos(design.petals * angle), 0.5]
    return _on_stem([_mapped(disc, across, np.r_[along, 0])], design, design.height)


def _garden_flower(design: FlowerDesign) -> Mesh:
    """A flower of rings of single petals, each ring smaller and more upright than the last."""
    petals = []
    for layer in range(design.layers):
        length = 0.62 * design.size * (1 - 0.2 * layer)
        tilt = np.radians(design.tilt + (75 - design.tilt) * layer / design.layers)
        raised = turned(_petal(length, design.petal_width, layer), 1, -tilt)
        bearings = turns(design.petals) + layer * TAU / design.petals / 2
        petals += [turned(raised, 2, bearing) for bearing in bearings]
    return _on_stem(petals, design, 1.12 * design.height)


def _mapped(petal: Mesh, across: Array, along: Array) -> Mesh:
    """A petal with the `corner` attribute, whose last coordinate is 1 on petals and 0 on stems."""
    return petal.given(corner=np.stack([across, along, np.ones(len(along))], axis=-1))


def _petal(length: float, width: float, layer: int) -> Mesh:
    """A petal along X: an ellipse x = a cos θ, y = b sin θ, cupped, and curled along its length."""
    angle = np.pi * np.array([1, 0.58, 0.33, 0.11, -0.11, -0.33, -0.58])
    along, aside = np.r_[0.5 + 0.5 * np.cos(angle), 0.55], np.r_[0.5 * np.sin(angle), 0]
    lift = 0.05 * np.sin(TAU * along) + 0.9 * width * aside**2
    points = length * np.c_[along, width * aside, lift]
    # A deep foot and a pale tip part each layer from the one that lies under it.
    colours = blend(DEEP, THROAT, smoothstep(0.55, 0.8, along))
    tint = np.interp(along, (0, 0.6, 1), (0.3, 0.9, 1 - 0.2 * min(layer, 2)))
    return _mapped(_fan(points, colours, tint), aside + 0.5, along)


def _fan(points: Array, colours: Array, petal: Array) -> Mesh:
    """Triangles from the last point to the rim that the others make."""
    rim = np.arange(len(points) - 1)
    faces = np.c_[rim, np.roll(rim, -1), np.full(len(rim), len(rim))]
    colour = rgba(np.broadcast_to(colours, points.shape))
    return Mesh(points, [faces], {"colour": colour, "across": 0 * petal, "petal": petal})


def _on_stem(petals: list[Mesh], design: FlowerDesign, height: float) -> Mesh:
    # It leans back and then bows forward, so that its head is over its foot.
    spine = arcs((0, 0, -0.02), TAU / 4, 1.02 * height + 0.02, -0.1, NOD + 0.1, 2.5)
    sprigs = spine.shoots(
        (0.22, 0.45), (0.3, 0.3 + GOLDEN_ANGLE), (0.46 * height, 0.38 * height), 0.3, 1.2
    )
    stalk = joined(
        [stems(spine, 0.11 * design.size, STEM), blades(sprigs, _LEAF, 0.2 * sprigs.length, STEM)]
    )
    # A garden flower's stands clear of its upright inner petals.
    seat = 0.17 if design.kind == "garden" else 0.07
    dome = ((-0.12, 0), (seat, 1), (seat + 0.08, 0))
    heart = tubes(arcs(0, 0, design.size), dome, 0.25 * design.size, HEART, 7)
    stalk, heart = (part.given(corner=0 * part.positions) for part in (stalk, heart))
    head = turned(joined([*petals, heart]), 0, -NOD, spine.points(1)[0, 0])
    whole = joined([stalk, head])
    # The whole head counts as the tip, so that the wind carries it in one piece.
    rise = np.r_[np.clip(stalk.positions[:, 2] / height, 0, 0.999), np.ones(len(head.positions))]
    return whole.given(rise=rise, blade_height=np.full(len(rise), PLIANCY * height))
