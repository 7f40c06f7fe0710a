"""The stones, reeds and lily pads of a pond: where each stands, and its model."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, turns
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import ellipsoid, loft, sheet, turned
from ...place.footprints import Ring
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ..layers.forms import boulder, plant_part, sized
from ..look.settings import Look

# The length in metres of the usual pond's shore. A longer one has more groups, not wider ones.
USUAL_PERIMETER = 24.0
# Metres of water in which a lily can still grow.
DEEPEST_ROOTS = 1.2


@dataclass(frozen=True)
class Shore:
    """A pond to be dressed. Its things keep clear of the bearing of a `door`, if it has one."""

    ring: Ring
    level: float
    ground: Ground
    side: int = 1
    door: float | None = None

    @property
    def stretch(self) -> float:
        """How many whole times as long as the usual shore this one is."""
        return max(self.ring.perimeter // USUAL_PERIMETER, 1)

    def clear_of_door(self, bearings: Array) -> Array:
        """The bearings, with those before the door moved round to the back."""
        if self.door is None:
            return bearings
        is_before_door = np.cos(bearings - self.door) > 0.86
        return bearings + np.copysign(0.9, np.cos(self.door)) * is_before_door

    def feet(self, bearings: Array, share: Array) -> Array:
        return self.ground.seat(self.ring.edge(bearings, share))

    def is_bank(self, feet: Array) -> Array:
        """Whether each place is near the edge of all the water there, in no stream or path."""
        flat = feet[:, :2]
        is_near = np.abs(self.ground.distance(WATER, flat)) < 1
        is_near &= self.ground.distance_to_running_water(flat) > 0
        return is_near & (self.ground.distance(PATH, flat) > 0.2)


def stone_rows(rng: np.random.Generator, count: int, shore: Shore) -> Array:
    """Boulders along the shore, each large one with smaller ones beside it."""
    draws = rng.random((count, 9))
    group, place = np.divmod(np.arange(count), 4)
    bearings = 2.4 * group + TAU * draws[0, 0] + 0.11 * place * (-1) ** place / shore.stretch
    bearings = shore.clear_of_door(bearings)
    sizes = (0.36 + 0.2 * draws[:, 1]) * 0.66**place * (1 + 0.35 * np.sin(bearings))
    feet = shore.feet(bearings, 0.97 + 0.1 * draws[:, 2])
    return np.c_[feet, sizes, draws][shore.is_bank(feet)]


def stones(look: Look, rows: Array) -> Mesh:
    def stone(foot: Array, size: float, draws: Array) -> Mesh:
        shaped = sized(boulder(look, draws[3:6]), size * np.array([1.15 + 0.3 * draws[6], 1, 0.72]))
        return turned(shaped, 2, TAU * draws[7], foot + (0, 0, 0.04 * size))

    return joined([stone(row[:3], row[3], row[4:]) for row in rows])


def reed_rows(rng: np.random.Generator, count: int, shore: Shore) -> Array:
    """Clumps in the shallows. A small pond has them at the sides and the back, hiding no water."""
    draws = rng.random((count, 7))
    group, clump = np.divmod(np.arange(count) % int(4 * shore.stretch), 4)
    spread = np.array([-0.3, 0.1, 2.7, 1.9])[clump] + 0.42 * (draws[:, 0] - 0.5)
    bearings = ((spread + TAU * group) / shore.stretch + 0.2 * draws[0, 0]) * shore.side
    bearings = shore.clear_of_door(bearings + np.pi * (shore.side < 0))
    feet = shore.feet(bearings, 0.86 + 0.18 * draws[:, 1])
    return np.c_[feet, draws][shore.is_bank(feet)]


def reeds(look: Look, rows: Array) -> Mesh:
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

    return joined([reed(row[:3], row[3:]) for row in rows])


def lily_rows(rng: np.random.Generator, count: int, shore: Shore) -> Array:
    """Rafts of pads, a little way out from the shore."""
    draws, rafts = rng.random((count, 5)), int(3 * shore.stretch)
    place, raft = np.divmod(np.arange(count), rafts)
    centres = shore.ring.edge(TAU * draws[0, 0] + 2.2 * raft, 0.58)
    reach = 0.1 * shore.ring.radius * np.sqrt(place / max(count / (8 * rafts), 1))
    spots = centres + polar(2.4 * place + raft, reach)
    is_afloat = (shore.ring.distance(spots) < -0.1) & (
        shore.ground.distance_to_running_water(spots) > 1
    )
    is_afloat &= shore.level - shore.ground.sample(shore.ground.heights, spots) < DEEPEST_ROOTS
    # Pads that overlap lie at slightly different heights.
    heights = shore.level + 0.012 + 0.001 * (np.arange(count) % 16)
    return np.c_[spots, heights, draws][is_afloat]


def lilies(look: Look, rows: Array) -> Mesh:
    """A mesh of notched lily pads, some in flower."""
    notched = polar(np.linspace(0.2, TAU - 0.2, 15))[None] * np.array([1, 0.6, 0])[:, None, None]
    petal = ellipsoid((0.07, 0, 0), (0.07, 0.028, 0.012), 6)

    def lily(spot: Array, draws: Array) -> Mesh:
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
        return turned(joined(parts), 2, TAU * draws[4], spot)

    return joined([lily(row[:3], row[3:]) for row in rows])
