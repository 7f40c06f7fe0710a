"""What stands in a gateway: a gate between two posts or piers, or an arch."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import UP, Array, lifted, linear_rgb, polar, unit
from ...geometry.mesh import Mesh, joined
from ...geometry.pieces import beams
from ...geometry.tracks import Track, left_of
from ...place.cells import draws, hashed
from ...place.crossings import AUTO, Crossing
from ...place.footprints import Footprint
from ...place.ground import Ground
from ..cliffs.stone import Stone
from ..look.settings import Look
from .gateways import carried_on, track_of
from .hedges import arch_rings, leafy
from .legs import post_half
from .timber import PAINT, paint_tones, pickets, rough_posts, square_posts, wood_tones
from .walls import course_height, piers

IRON = "#3c3a44"
# Metres: the widest single leaf of a gate, and the widest gap that gets an arch unasked.
_WIDEST_LEAF, _WIDEST_ARCH = 2.4, 3.6
# Metres above the higher foot at which an arch begins to curve.
_SPRING = 1.55


@dataclass(frozen=True)
class Gateway:
    """The opening for a gate. `feet` are the middles of its two posts, on the ground.

    `key` seeds its random numbers.
    """

    bound: Footprint
    feet: Array
    # Half the width of each post, and of the fence or the wall.
    halves: Array
    thickness: float
    key: int

    @property
    def way(self) -> Array:
        """The level unit vector from the first post to the second."""
        return lifted(unit(self.feet[1, :2] - self.feet[0, :2] + (1e-9, 0)), 0.0)

    @property
    def span(self) -> float:
        return float(np.hypot(*(self.feet[1, :2] - self.feet[0, :2])))

    @property
    def make(self) -> str:
        return "stone" if self.bound.kind == "wall" else self.bound.settings.style

    def ids(self, use: int, count: int) -> Array:
        return hashed(self.key, use, np.arange(count))


def gateway_of(crossing: Crossing, ground: Ground, key: int) -> Gateway:
    bound, stretch = crossing.owner, crossing.stretch
    track, ends = track_of(bound, stretch.line), np.array([stretch.start, stretch.end])
    thickness = track.at(ends)[:, 2]
    halves = post_half(bound, thickness)
    feet = ground.seat(carried_on(track, ends + halves * (-1, 1))[:, :2])
    return Gateway(bound, feet, halves, float(thickness.mean()), key)


def gate_meshes(
    gateway: Gateway, style: str, ground: Ground, look: Look
) -> tuple[Mesh, Mesh | None]:
    """What stands in a gateway, and its leaves if it is an arch in a hedge."""
    settings, make = gateway.bound.settings, gateway.make
    if style == AUTO:
        is_grand = settings.height >= 1.5 or (make == "stone" and settings.ruin > 0.3)
        suits_arch = make in ("stone", "hedge") and is_grand and gateway.span < _WIDEST_ARCH
        style = "arch" if suits_arch else "gate"
    if make == "hedge" and style == "arch":
        spine = Track(_arch_line(gateway, 0.25, 15, -0.4))
        across = np.cross(UP, gateway.way)
        rings = arch_rings(spine, across, 0.3, 0.9 * gateway.thickness, gateway.key)
        shares = (rings[..., 2] - rings[..., 2].min()) / np.ptp(rings[..., 2])
        return leafy(rings, 0.05 + shares, look, gateway.key)
    if make == "stone":
        stone = Stone(look, settings.moss, gateway.key)
        if style == "arch":
            return _stone_arch(gateway, ground, stone), None
        headings, heights = np.tile(gateway.way[:2], (2, 1)), np.full(2, settings.height + 0.25)
        posts = piers(
            settings, gateway.feet[:, :2], headings, gateway.halves, heights, ground, stone
        )
    elif style == "arch":
        return _timber_arch(gateway), None
    else:
        posts = _posts(gateway, np.full(2, min(settings.height, 1.6) + 0.25))
    return joined([posts, *_leaves(gateway, ground)]), None


def _posts(gateway: Gateway, heights: Array) -> Mesh:
    ids, headings = gateway.ids(0, 2), np.tile(gateway.way[:2], (2, 1))
    if gateway.make == "picket":
        return square_posts(ids, gateway.feet, heights, gateway.halves, headings)
    return rough_posts(ids, gateway.feet, heights, gateway.halves, 0.2)


def _leaves(gateway: Gateway, ground: Ground) -> list[Mesh]:
    """One leaf or two, ajar to the side on which the ground is lower."""
    count = 1 if gateway.span - gateway.halves.sum() < _WIDEST_LEAF else 2
    width = max((gateway.span - gateway.halves.sum()) / count - 0.04, 0.2)
    across, middle = left_of(gateway.way[:2]), gateway.feet[:, :2].mean(axis=0)
    side = np.sign(np.diff(ground.seat(middle + np.outer((1, -1), across))[:, 2])[0] + 1e-6)
    height = float(np.clip(0.88 * gateway.bound.settings.height, 0.5, 1.4))
    leaves = []
    for number, (opening,) in enumerate(draws(gateway.ids(1, count), 1)):
        closed = gateway.way[:2] * (-1) ** number
        hinge = gateway.feet[number, :2] + closed * gateway.halves[number] * 0.95
        way = polar(min(0.35 + 0.45 * opening, 1.6 / width)) @ np.array([closed, side * across])
        under = ground.seat(hinge + np.outer(np.linspace(0, width, 5), way))
        # It slopes with the ground, and clears any bump between its ends.
        clear = (under[:, 2] - np.linspace(under[0, 2], under[-1, 2], 5)).max() + 0.08
        leaves.append(_leaf(gateway, under[[0, -1]] + clear * UP, height, number))
    return leaves


def _leaf(gateway: Gateway, feet: Array, height: float, number: int) -> Mesh:
    """Bars and a brace between two stiles, on iron straps. The first foot is at the hinge."""
    span = feet[1] - feet[0]
    way, width = lifted(unit(span[:2]), 0.0), float(np.hypot(*span[:2]))
    across, is_picket = np.cross(UP, way), gateway.make == "picket"

    def timbers(rows: Array, proud: float, halves: tuple[float, float], tones: Array) -> Mesh:
        """Timbers in a leaf. Each row has shares of its width and height, for each end in turn."""
        ends = feet[0] + rows.reshape(-1, 2, 2) @ np.array([span, height * UP]) + proud * across
        return beams(ends[:, 0], ends[:, 1], across, halves, tones)

    inset = 0.05 / width
    levels = (
        np.array([0.2, 0.68]) if is_picket else np.linspace(0.1, 0.9, max(round(height / 0.24), 2))
    )
    bars = np.c_[0 * levels, levels, 0 * levels + 1, levels]
    stiles = np.array(
        [
            (inset, 0, inset, 0.85 if is_picket else 1.12),
            (1 - inset, 0, 1 - inset, 0.85 if is_picket else 1.02),
        ]
    )
    brace = np.array([(inset, levels[0], 1 - inset, levels[-1])])
    straps = bars[[0, -1]] * (1, 1, min(0.3 / width, 0.5), 1) - (0.07 / width, 0, 0, 0)
    shares = draws(gateway.ids(2 + number, len(bars) + 3), 2)
    tones = paint_tones(shares) * 0.85 if is_picket else wood_tones(shares * (0.3, 1)) * 1.2
    parts = [
        timbers(bars, 0, (0.018, 0.045), tones[3:]),
        timbers(stiles, 0, (0.034, 0.042), 0.85 * tones[:2]),
        timbers(brace, 0.025, (0.016, 0.04), 0.9 * tones[2:3]),
        timbers(straps, 0, (0.044, 0.018), linear_rgb(IRON)),
    ]
    if is_picket:
        share = np.linspace(0, 1, max(round(width / 0.15), 2) + 2)[1:-1]
        places = feet[0] + np.outer(share, span) - 0.03 * across
        tops = places + np.outer(height * (0.88 + 0.22 * np.sin(np.pi * share)), UP)
        ways = np.tile(way, (len(share), 1))
        parts.append(pickets(gateway.ids(4 + number, len(share)), places, tops, ways, 0.052))
    return joined(parts)


def _spring(gateway: Gateway) -> float:
    """The height at which a gateway's arch begins to curve."""
    return float(gateway.feet[:, 2].max() + max(_SPRING, 0.8 * gateway.bound.settings.height))


def _arch_line(gateway: Gateway, outward: float, count: int, foot: float | None = None) -> Array:
    """Points over an arch, `outward` of the posts. With a `foot`, they begin at that height."""
    radius = gateway.span / 2 + outward
    centre = lifted(gateway.feet[:, :2].mean(axis=0), _spring(gateway))
    axes = np.array([-radius * gateway.way, min(radius, 0.9 + 0.3 * radius) * UP])
    curve = centre + polar(np.linspace(0, np.pi, count)) @ axes
    if foot is None:
        return curve
    bases = lifted(curve[[0, -1], :2], gateway.feet[:, 2] + foot)
    first, last = np.linspace(bases, curve[[0, -1]], 5, endpoint=False, axis=1)
    return np.vstack([first, curve, last[::-1]])


def _timber_arch(gateway: Gateway) -> Mesh:
    """A bent hoop on two tall posts, with rungs across it as on an arbour."""
    across, line = np.cross(UP, gateway.way), _arch_line(gateway, 0, 10)
    shares = draws(gateway.ids(6, 18), 2)
    tones = (
        0 * shares[:, :1] + 0.9 * linear_rgb(PAINT)
        if gateway.make == "picket"
        else wood_tones(shares)
    )
    chords, middles = np.diff(line, axis=0), (line[1:] + line[:-1]) / 2
    hoop = beams(
        line[:-1] - 0.06 * chords, line[1:] + 0.06 * chords, across, (0.07, 0.05), 0.85 * tones[:9]
    )
    outward = unit(np.cross(chords, across))
    middles = middles + 0.06 * outward
    rungs = beams(
        middles - 0.34 * across, middles + 0.34 * across, outward, (0.02, 0.04), 1.1 * tones[9:]
    )
    return joined([_posts(gateway, _spring(gateway) - gateway.feet[:, 2] + 0.05), hoop, rungs])


def _stone_arch(gateway: Gateway, ground: Ground, stone: Stone) -> Mesh:
    """Wedges on two piers, with a keystone."""
    wall, half = gateway.bound.settings, float(gateway.halves.mean())
    count = 2 * round(0.62 * gateway.span / (1.2 * course_height(wall))) + 1
    deep = min(0.62 * half, course_height(wall))
    line = _arch_line(gateway, deep - half, count + 1)
    chords, across = np.diff(line, axis=0), np.cross(UP, gateway.way)
    ids, outward = gateway.ids(7, count), unit(np.cross(chords, across))
    swell = 1 + 0.3 * draws(ids + 1, 1) + 0.35 * (np.arange(count) == count // 2)[:, None]
    axes = np.stack(
        [0.59 * chords, across * half * (0.62 + 0.2 * swell), outward * deep * swell], 1
    )
    centres = (line[1:] + line[:-1]) / 2 + outward * deep * (swell - 1)
    heights, headings = _spring(gateway) - gateway.feet[:, 2], np.tile(gateway.way[:2], (2, 1))
    stacks = piers(
        wall, gateway.feet[:, :2], headings, gateway.halves, heights, ground, stone, False
    )
    return joined([stacks, stone.blocks(ids, centres, axes, 0.12)])
