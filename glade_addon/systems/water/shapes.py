"""The pond's water, and the reeds, stones and lily pads that dress it."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, stream, turns, unit
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import ellipsoid, loft, sheet, turned
from ...place.ground import Ground
from ...place.landforms.composer import Layout
from ..dressing.forms import boulder, plant_part, sized
from ..look.settings import Look
from .settings import Pond


def water(layout: Layout, ground: Ground) -> Mesh:
    """A level sheet about the pond's centre, whose rim is hidden in the bank."""
    bearing = np.linspace(0, TAU, 97)
    points = np.array([layout.shore(bearing, share) for share in np.linspace(1.12, 0, 28)])
    depth = ground.water - ground.sample(ground.heights, points.reshape(-1, 2))
    return replace(sheet(lifted(points - layout.pond.centre, 0)), attributes={"depth": depth})


def stones(seed: int, pond: Pond, look: Look, layout: Layout, ground: Ground) -> Mesh:
    """Boulders along the shore, each large one with smaller ones beside it."""
    draws = stream(seed, "stones").random((pond.stones, 9))
    group, place = np.divmod(np.arange(pond.stones), 4)
    bearings = 2.4 * group + TAU * draws[0, 0] + 0.11 * place * (-1) ** place
    bearings = _clear_of_door(layout, bearings)
    sizes = (0.36 + 0.2 * draws[:, 1]) * 0.66**place * (1 + 0.35 * np.sin(bearings))
    feet = ground.seat(layout.shore(bearings, 0.97 + 0.1 * draws[:, 2]))

    def stone(foot: Array, size: float, draws: Array) -> Mesh:
        shaped = sized(boulder(look, draws[3:6]), size * np.array([1.15 + 0.3 * draws[6], 1, 0.72]))
        return turned(shaped, 2, TAU * draws[7], foot + (0, 0, 0.04 * size))

    return joined([stone(*row) for row in zip(feet, sizes, draws, strict=True)])


def _clear_of_door(layout: Layout, bearings: Array) -> Array:
    """Bearings along the shore, those before the fairy's door moved round to the back."""
    if not layout.home:
        return bearings
    doorway = unit(layout.shots["wide"].eye[:2] - layout.home.centre) * 1.5 * layout.home.radius
    x, y = layout.home.centre + doorway - layout.pond.centre
    return bearings + np.copysign(0.9, x) * (np.cos(bearings - np.arctan2(y, x)) > 0.86)


def reeds(seed: int, pond: Pond, look: Look, layout: Layout, ground: Ground) -> Mesh:
    """Clumps in the shallows at the sides and the back, where they hide no water."""
    draws = stream(seed, "reeds").random((pond.reeds, 7))
    clump = np.array([-0.3, 0.1, 2.7, 1.9])[np.arange(pond.reeds) % 4]
    bearings = (clump + 0.2 * draws[0, 0] + 0.42 * (draws[:, 0] - 0.5)) * layout.side
    bearings = _clear_of_door(layout, bearings + np.pi * (layout.side < 0))
    feet = ground.seat(layout.shore(bearings, 0.86 + 0.18 * draws[:, 1]))
    rise = np.linspace(0, 1, 6)[:, None]

    def reed(foot: Array, draws: Array) -> Mesh:
        height, has_head = 0.9 + 0.75 * draws[2], draws[3] < 0.28
        bend = 0.06 if has_head else 0.15 + 0.3 * draws[4]
        width = 0.009 + 0 * rise if has_head else 0.03 * (1 - rise**3)
        leaf = np.stack(
            np.broadcast_arrays(width * (-1, 1), height * bend * rise**2.5, height * rise), -1
        )
        green = blend(linear_rgb(look.valley), linear_rgb(look.sunny), rise.repeat(2))
        parts = [plant_part(sheet(leaf), green)]
        if has_head:
            head = [
                (0, height * bend * t**2.5, height * t, r)
                for t, r in ((0.8, 0.02), (0.88, 0.032), (0.96, 0.02))
            ]
            parts.append(plant_part(loft(head, 6, 1), linear_rgb("#8a5236")))
        whole = joined(parts)
        swaying = {
            "rise": whole.positions[:, 2] / height,
            "blade_height": np.full(len(whole.positions), 0.4 * height),
        }
        return turned(
            replace(whole, attributes={**whole.attributes, **swaying}), 2, TAU * draws[5], foot
        )

    return joined([reed(*row) for row in zip(feet, draws, strict=True)])


def lilies(seed: int, pond: Pond, look: Look, layout: Layout, ground: Ground) -> Mesh:
    """Rafts of notched pads, some in flower."""
    draws = stream(seed, "lilies").random((pond.lilies, 5))
    place, raft = np.divmod(np.arange(pond.lilies), 3)
    centres = layout.shore(TAU * draws[0, 0] + 2.2 * raft, 0.58)
    spots = centres + polar(
        2.4 * place + raft,
        0.1 * layout.pond.radius * np.sqrt(place) / np.sqrt(max(pond.lilies / 24, 1)),
    )
    notched = polar(np.linspace(0.2, TAU - 0.2, 15))[None] * np.array([1, 0.6, 0])[:, None, None]
    petal = ellipsoid((0.07, 0, 0), (0.07, 0.028, 0.012), 6)

    def lily(index: int, draws: Array) -> Mesh:
        green = blend(
            linear_rgb(look.meadow),
            linear_rgb(look.sunny),
            np.repeat((0.7, 0.1, 0.5), 15) * draws[1],
        )
        parts = [plant_part(sheet(lifted(notched * (0.15 + 0.12 * draws[2]), 0)), green)]
        if draws[3] < 0.25:
            for tilt, colour in (
                (0.35, look.blossom_low),
                (0.7, look.blossom_high),
                (1.15, "#fff8f0"),
            ):
                raised = plant_part(turned(petal, 1, -tilt), linear_rgb(colour))
                parts += [turned(raised, 2, bearing + 3 * tilt) for bearing in turns(7)]
        # Pads that overlap lie at slightly different heights.
        return turned(
            joined(parts),
            2,
            TAU * draws[4],
            (*spots[index], ground.water + 0.012 + 0.001 * (index % 16)),
        )

    return joined([lily(*row) for row in enumerate(draws)])
