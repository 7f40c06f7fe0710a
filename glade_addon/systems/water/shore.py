"""The stones, reeds and lily pads of a pond: where each stands, and its model."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, polar
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import sized, turned
from ...place.footprints import Ring
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ..layers.stones import boulder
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
    is_afloat &= shore.level - shore.ground.heights_at(spots) < DEEPEST_ROOTS
    # Pads that overlap lie at slightly different heights.
    heights = shore.level + 0.012 + 0.001 * (np.arange(count) % 16)
    return np.c_[spots, heights, draws][is_afloat]
