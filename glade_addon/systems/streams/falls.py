"""A waterfall: its curved sheet, the rock beside it, its spray and its mist."""

from dataclasses import dataclass

import numpy as np

from ...geometry.airborne import quads
from ...geometry.maths import UP, Array, lifted, smoothstep, unit
from ...geometry.mesh import Mesh
from ...geometry.modelling import sheet
from ...place.cells import draws
from ..cliffs.stone import Stone
from ..water.models import WET
from .runs import Run

GRAVITY = 9.8
# Metres a second at which water leaves the lip.
_LEAP = 1.25
# Metres before the lip at which the sheet comes out of the stream.
_RUN_UP = 0.7


@dataclass(frozen=True)
class Fall:
    run: Run
    lip: int
    foot: int
    style: str

    @property
    def height(self) -> float:
        return float(self.run.levels[self.lip] - self.run.levels[self.foot])

    @property
    def half(self) -> float:
        return float(self.run.halves[self.lip])

    @property
    def rock_size(self) -> float:
        return min(0.42 + 0.04 * self.height, 1.1)

    @property
    def partings(self) -> Array:
        """Where rocks part the water, from -1 at its right bank to 1 at its left."""
        if self.style == "sheet" or (self.style != "strands" and self.half < 2.2):
            return np.empty(0)
        count = int(np.clip(self.half / 1.1, 1, 5))
        even = np.linspace(-1, 1, count + 2)[1:-1]
        return even + 0.4 / (count + 1) * np.sin(2.4 * np.arange(count) + self.height + 1)

    def along_at(self, drops: Array) -> Array:
        """Metres along the run at which the water has dropped so far, clear of the rock."""
        leaping = self.run.along[self.lip] + _LEAP * np.sqrt(2 * np.minimum(drops, 9) / GRAVITY)
        return np.maximum(leaping, self.rock_at(drops)) + 0.22 * smoothstep(0, 0.7, drops)

    def rock_at(self, drops: Array) -> Array:
        """Metres along the run at which its bed has dropped so far."""
        run, part = self.run, slice(self.lip, self.foot + 1)
        return np.interp(drops, run.levels[self.lip] - run.levels[part], run.along[part])

    def places(self, along: Array, shares: Array) -> Array:
        """2D points so many metres along the run, and shares of the half width to its left."""
        run = self.run
        x, y, left_x, left_y = (
            np.interp(along, run.along, c) for c in np.c_[run.centres, run.lefts].T
        )
        sideways = shares * self.half
        return np.stack([x + left_x * sideways, y + left_y * sideways], axis=-1)

    @property
    def landing(self) -> float:
        return float(self.along_at(np.array([self.height]))[0])


def sheet_of(fall: Fall) -> Mesh:
    """A fall's sheet of water, whose rows are closest at the lip, where it curves most."""
    fallen = np.linspace(0, 1, int(np.clip(10 + 2 * fall.height, 12, 40)))
    drops = np.r_[0, 0, (fall.height + 0.06) * fallen**2][:, None]
    run_up = np.r_[-1, -0.5, 0 * fallen][:, None] * _RUN_UP
    shares = np.linspace(-1, 1, int(np.clip(12 * fall.half, 11, 61)))
    share_fallen = drops / drops[-1]
    # Its middle leaps furthest, and it falls in ropes.
    ropes = np.sin(5.1 * shares * fall.half) + 0.6 * np.sin(8.3 * shares * fall.half + 1)
    bulge = (0.22 * (1 - shares**2) + 0.04 * ropes) * smoothstep(0, 1.2, drops)
    along = fall.along_at(drops) + run_up + bulge
    points = fall.places(along, shares * (1 + (0.12 + 0.14 * share_fallen) / max(fall.half, 0.6)))
    # Before the lip it lies on the stream.
    upstream = np.interp(along, fall.run.along, fall.run.levels)
    heights = np.maximum(fall.run.levels[fall.lip] - drops, upstream * 1.0 - 1e3 * (drops > 0))
    heights = heights + 0.035 + run_up / _RUN_UP * 0.015

    seconds = (np.sqrt(2 * drops / GRAVITY + 0.01) + run_up / _LEAP) * np.ones_like(shares)
    gaps = np.abs(shares[:, None] - fall.partings).min(axis=1, initial=9) * fall.half
    edges = np.minimum((1 - np.abs(shares)) * fall.half, gaps - 0.2)
    thickness = smoothstep(-0.06, min(0.4, 0.6 * fall.half), edges) * (1 - 0.36 * share_fallen)
    thickness = (thickness * 1.15 - 0.15) * (1 + run_up / _RUN_UP)
    foam = 0.14 + 0.3 * smoothstep(0, 0.8, drops) + 0.34 * share_fallen + 0.05 * ropes
    foam += 0.25 * smoothstep(0.4, 0, edges)
    course = np.stack([seconds, shares * fall.half + 0 * seconds, 0 * seconds], axis=-1)
    values = {"depth": thickness.ravel(), "foam": foam.ravel(), "course": course.reshape(-1, 3)}
    mesh = sheet(lifted(points, heights)[:, ::-1])
    order = np.arange(thickness.size).reshape(thickness.shape)[:, ::-1].ravel()
    return mesh.given(**{name: each[order] for name, each in values.items()})


def crags_of(fall: Fall, stone: Stone) -> Mesh:
    """Wet blocks of rock up both sides of a fall, and behind the gaps between its strands."""
    run, size = fall.run, fall.rock_size
    slant = np.hypot(fall.height, run.along[fall.foot] - run.along[fall.lip])
    courses = np.linspace(0.5 * size, fall.height, int(slant / (1.15 * size)) + 2)
    drops, shares = (each.ravel() for each in np.meshgrid(courses, np.r_[-1, 1, fall.partings]))
    ids, is_side = stone.key + np.arange(len(drops)), np.abs(shares) == 1
    ahead, wide, tall, turn = draws(ids + 7919, 4).T
    halves = size * np.c_[0.9 + 0.4 * ahead, 0.75 + 0.5 * wide, 0.8 + 0.3 * tall]
    halves[~is_side, :2] = (0.45, 0.5)
    along = fall.rock_at(drops) - 0.3 + 0.45 * is_side * ahead * drops / fall.height
    flat = fall.places(along, shares * (1 + is_side * (0.05 + halves[:, 1]) / fall.half))
    heading = run.headings[fall.lip] + np.outer(0.6 * turn - 0.3, run.lefts[fall.lip])
    heading = lifted(unit(heading), 0)
    axes = np.stack([heading, np.cross(UP, heading), 0 * heading + UP], axis=1) * halves[..., None]
    centres = lifted(flat, run.levels[fall.lip] - drops - 0.3 * ~is_side)
    blocks = stone.blocks(ids, centres, axes, 0.35)
    wetness = np.where(is_side, 0.3 + 0.5 * drops / fall.height, 1).repeat(
        len(blocks.positions) // len(ids)
    )
    return blocks.given(colour=blocks.attributes["colour"] * (1 + np.outer(wetness, WET - 1)))


def spray_of(fall: Fall, rng: np.random.Generator) -> Mesh:
    """The boiling foam where a fall lands, and the drops that are thrown clear."""
    force = min(0.45 + 0.3 * fall.height**0.7, 2.0)
    count = int(np.clip(44 * fall.half / force, 24, 220))
    across, ahead, size, rank, aside = rng.random((5, 2 * count))
    is_drop = np.arange(2 * count) >= count
    radius = np.where(is_drop, 0.02 + 0.035 * size, (0.16 + 0.2 * size) * force)
    travel = np.where(is_drop, 0.3 + 0.7 * ahead, 0.16 * size) * force
    feet, flow = _at_foot(fall, across, 0.3 * ahead, aside)
    mesh = quads(feet, rank, radius=radius, travel=travel)
    return mesh.given(
        flow=(flow * (force * (0.3 + 0.9 * ahead * is_drop + 0.3 * size))[:, None]).repeat(
            4, axis=0
        )
    )


def mist_of(fall: Fall, rng: np.random.Generator) -> Mesh:
    force = min(0.3 + 0.3 * fall.height, 3.5)
    across, size, rank, aside = rng.random((4, int(np.clip(6 * fall.half, 6, 24))))
    feet, flow = _at_foot(fall, across, 0.5 + 0 * size, aside)
    radius = force * (0.6 + 0.5 * size)
    mesh = quads(feet + np.outer(0.5 * radius, (0, 0, 1)), rank, radius=radius, travel=force * size)
    return mesh.given(flow=(flow * force).repeat(4, axis=0))


def _at_foot(fall: Fall, across: Array, ahead: Array, aside: Array) -> tuple[Array, Array]:
    """Points where the water lands, and the directions in which they fan out from there."""
    run, shares = fall.run, 2 * across - 1
    along = fall.landing + ahead + 0.2 * (1 - shares**2)
    feet = lifted(fall.places(along, shares), np.interp(along, run.along, run.levels))
    sideways = np.outer(0.6 * shares + aside - 0.5, run.lefts[fall.foot])
    return feet, lifted(run.headings[fall.foot] + sideways, 0)
