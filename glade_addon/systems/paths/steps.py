"""Steps of stone or timber, with even risers and level treads."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, counted_off
from ...geometry.mesh import Mesh, joined
from .pieces import ACROSS, ALONG, UPWARD, Palette, between, blocks, each, poles
from .spans import SIDES, Span
from .timberwork import RAIL, handrail
from .ways import Way

# Metres: a usual riser, the longest slab, and a tread's least height above the ground.
RISER, LONGEST, PROUD = 0.17, 0.6, 0.03
PAIR = np.array([-1.0, 1.0])


@dataclass(frozen=True)
class Treads:
    """A stair's treads, with a value in each array for each. A landing is several at one height."""

    starts: Array
    ends: Array
    tops: Array
    halves: Array
    # A height that is in the ground, under all of the tread.
    feet: Array

    @property
    def middles(self) -> Array:
        return (self.starts + self.ends) / 2


def treads_of(span: Span) -> Treads:
    way = span.way
    along = np.linspace(span.start, span.end, int(span.length / 0.02) + 2)
    line = np.interp(along, span.along, span.climb)
    climb = abs(line[-1] - line[0])
    riser = climb / round(climb / RISER) if climb > 2 * RISER else RISER
    top = max(line[0], line[-1])
    levels = np.ceil(((line[1:] + line[:-1]) / 2 - top) / riser - 0.1)
    firsts = np.r_[0, np.flatnonzero(np.diff(levels)) + 1]
    lengths = np.diff(along[np.r_[firsts, -1]])
    counts = np.ceil(lengths / LONGEST).astype(int)
    joints = span.start + np.r_[0, np.cumsum(np.repeat(lengths / counts, counts))]
    tops = top + PROUD + riser * np.repeat(levels[firsts], counts)
    halves = np.maximum(way.half(joints[1:]), 0.35) + 0.05
    floor = way.floor(between(joints[:-1], joints[1:], ALONG), SIDES * each(halves + 0.3))
    feet = np.minimum(floor.min(axis=(1, 2, 3)), tops - RISER) - 0.15
    return Treads(joints[:-1], joints[1:], tops, halves, feet)


def stone_steps(span: Span, palette: Palette) -> Mesh:
    way, treads = span.way, treads_of(span)
    count, half = len(treads.tops), each(treads.halves)
    along = between(treads.starts - 0.03, treads.ends + 0.03, ALONG)
    heights = between(treads.tops - RISER - 0.05, treads.tops, UPWARD)
    # Each tread is two slabs, whose joint changes sides from one to the next.
    joint = each((-1.0) ** np.arange(count) * palette.random.uniform(0.15, 0.45, count)) * half
    parts = []
    for side in PAIR:
        across = np.where(ACROSS > 0, side * (half + 0.03), joint - side * 0.01)
        askew = palette.jitter(0.018, count, 1, 2, 1), palette.jitter(0.007, count, 1, 1, 1)
        corners = way.point(along + askew[0], across, heights + askew[1])
        parts += [
            blocks(corners, 1.1 * palette.stone(count, 0.06), 0.025, 2),
            _kerb(way, span, treads, side, palette),
        ]
    body = between(treads.feet, treads.tops - 0.05, UPWARD)
    corners = way.point(between(treads.starts, treads.ends, ALONG), ACROSS * (half + 0.1), body)
    return joined([*parts, blocks(corners, palette.mortar(count))])


def _kerb(way: Way, span: Span, treads: Treads, side: float, palette: Palette) -> Mesh:
    """Stones stacked from the ground to a little above the treads."""
    count = max(round(span.length / 0.48), 1)
    joints = np.arange(count + 1) + np.pad(palette.jitter(0.2, count - 1), 1)
    joints = span.start + span.length * joints / count
    levels = np.interp(joints, treads.middles, treads.tops)
    tops = np.maximum(levels[1:], levels[:-1]) + 0.1 + palette.jitter(0.05, count)
    half = np.interp(joints[1:], treads.middles, treads.halves)
    floor = way.floor(
        between(joints[:-1], joints[1:], ALONG), side * (each(half) + 0.16 * (ACROSS + 1))
    )
    depths = np.maximum(tops - floor.min(axis=(1, 2, 3)) + 0.12, 0.25)
    courses = np.clip(np.round(depths / 0.3), 1, 24).astype(int)
    # Where another path joins, the kerb is flush with the treads.
    is_open = ~way.may_be_edged((joints[1:] + joints[:-1]) / 2, side * half)
    tops = np.where(is_open, np.minimum(levels[1:], levels[:-1]), tops)
    stack, course = counted_off(courses)
    top, thickness = tops[stack] - course * (depths / courses)[stack], (depths / courses)[stack]
    along = between(joints[stack] - 0.015, joints[stack + 1] + 0.015, ALONG)
    across = each(half[stack]) + np.where(ACROSS > 0, 0.28 + each(0.015 * course), 0)
    corners = way.point(along, side * across, between(top - thickness - 0.02, top, UPWARD))
    corners += palette.jitter(0.025, *corners.shape)
    return blocks(corners, palette.stone(len(stack), 0.25), 0.04, 2)


def timber_steps(span: Span, palette: Palette) -> Mesh:
    """Thick boards on a frame of sleepers, with a handrail on posts that stand in the ground."""
    way, treads = span.way, treads_of(span)
    count, half = len(treads.tops), each(treads.halves)
    middles = treads.middles
    starts, ends = (
        np.c_[treads.starts - 0.025, middles + 0.006],
        np.c_[middles - 0.006, treads.ends + 0.025],
    )
    along = between(starts, ends, ALONG)
    across = ACROSS * (half.repeat(2, axis=0) + 0.06 + palette.jitter(0.04, 2 * count, 1, 2, 1))
    top = each(treads.tops.repeat(2)) + palette.jitter(0.006, 2 * count, 1, 2, 1)
    boards = blocks(
        way.point(along, across, top + 0.03 * (UPWARD - 1)), palette.timber(2 * count, 0.6)
    )
    frame = between(np.maximum(treads.feet, treads.tops - 0.42), treads.tops - 0.055, UPWARD)
    corners = way.point(between(treads.starts, treads.ends, ALONG), ACROSS * (half - 0.03), frame)
    parts = [boards, blocks(corners, 0.7 * palette.timber(count))]

    posts = np.linspace(middles[0], middles[-1], max(round(span.length / 1.3), 1) + 1)
    level, half = (np.interp(posts, middles, each) for each in (treads.tops, treads.halves))
    for side in PAIR:
        across = side * (half + 0.02)
        feet = way.point(posts, across, np.minimum(way.floor(posts, across), level) - 0.3)
        # A stair that keeps to the ground needs a rail on one side only.
        if side > 0 or (level - feet[:, 2]).max() > 1:
            heads = way.point(posts, across + 0.05 * side, level + RAIL)
            is_railed = way.may_be_edged((posts[1:] + posts[:-1]) / 2, across[1:])
            parts.append(handrail(feet, heads, is_railed, palette))
        else:
            pegs = np.stack([feet, way.point(posts, across + 0.02 * side, level + 0.2)], axis=1)
            parts.append(poles(pegs, 0.06, palette.timber(len(posts), 0.1)))
    return joined(parts)
