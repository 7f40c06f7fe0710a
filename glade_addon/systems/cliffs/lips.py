"""The grass behind a cliff's brink, which hides the slope by which the ground's grid climbs.

A grid cannot stand upright, so it rises a little way behind the rock. The lip spans that gap at
the true height. It rests on the ground behind, and so follows whatever is later done there.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...geometry.distances import outside_ribbon
from ...geometry.maths import Array, lifted
from ...geometry.tracks import Track, left_of
from .shelf import Terrace

Heights = Callable[[Array], Array]
# A lip rests at least so many metres back, where a path or a pond at the foot no longer digs.
_LEAST_SPAN = 2.2


@dataclass(frozen=True)
class Lip:
    """The ground behind one of a cliff's brinks. Each array has a row for each of `brink`'s."""

    brink: Array
    inward: Array
    # Metres from the brink to where it rests on the ground, and to where it ends.
    span: Array
    depth: Array
    # Its height above the ground on which it rests: at the brink, halfway, and at that very place.
    rises: Array

    def heights(self, row: Array, behind: Array, land: Heights) -> Array:
        """The lip's height so many metres behind the brink, at rows that need not be whole."""
        rows = np.arange(len(self.brink))
        rests = land(self.brink[:, :2] + self.inward * self.span[:, None])
        front, middle, back = (np.interp(row, rows, rests + each) for each in self.rises.T)
        share = behind / np.interp(row, rows, self.span)
        bulge = (middle - (front + back) / 2) * 4 * share * (1 - share)
        return np.where(share <= 1 + 1e-6, front + (back - front) * share + bulge, np.nan)

    def place(self, points: Array) -> tuple[Array, Array]:
        """Each 2D point's row, and its distance behind the brink, which is NaN off the lip."""
        track, rows = Track(self.brink), np.arange(len(self.brink))
        away, along = outside_ribbon(lifted(self.brink[:, :2], 0), points, self.depth.max() + 1)
        row = np.interp(along, track.lengths, rows)
        outward = ((points - track.at(along)[:, :2]) * self.inward[row.round().astype(int)]).sum(1)
        is_on = (outward > 0.5 * away) & (away < np.interp(row, rows, self.depth))
        return row, np.where(is_on, away, np.nan)


@dataclass(frozen=True)
class Lips:
    """A cliff's lid. `hidden` has the rows of the nodes of its patch that lie under it."""

    lips: tuple[Lip, ...]
    hidden: Array

    def over(self, points: Array, land: Heights) -> Array:
        tops = np.full(len(points), np.nan)
        for lip in self.lips:
            tops = np.fmax(tops, lip.heights(*lip.place(points), land))
        return tops


def diagonal(axis: Array, points: Array) -> Array:
    """The length of the diagonal of the grid's cell at each 2D point."""
    steps = np.interp(points, (axis[1:] + axis[:-1]) / 2, np.diff(axis))
    return np.hypot(*steps.T)


def setback(axis: Array, points: Array) -> Array:
    """How far behind a brink a node must be to rise, if no slope is to show before the rock."""
    return diagonal(axis, points) + 0.1


def lip_of(
    terrace: Terrace, brink: Array, axis: Array, land: Heights, kept: Heights, raised: Heights
) -> Lip:
    """The lip behind one brink.

    `kept` is the share of its height that the cliff keeps, and `raised` what the grid gains.
    """
    track, points = Track(brink), brink[:, :2]
    cell = diagonal(axis, points)
    inward = left_of(
        track.heading(track.lengths, float(np.clip(cell.min(), 1, 1 + track.length / 12)))
    )
    span = np.maximum(2 * cell + 0.2, _LEAST_SPAN)
    # One cell more hides the shading that the slope gives to the nodes at its top.
    depth = _room(terrace, points, inward, np.minimum(span + cell, terrace.depth))
    span = np.minimum(span, depth)
    halfway, rests = (points + inward * (share * span)[:, None] for share in (0.5, 1))
    laid = land(rests) + raised(rests)
    places = np.vstack([points, halfway, rests])
    rises = np.r_[brink[:, 2], terrace.rise(places[len(points) :])] * kept(places)
    return Lip(brink, inward, span, depth, ((land(places) + rises).reshape(3, -1) - laid).T)


def _room(terrace: Terrace, points: Array, inward: Array, wanted: Array) -> Array:
    """As much of the `wanted` depth as stays behind its own brink, and nears no other."""
    tried = wanted[:, None] * 1.22 ** np.arange(-11, 1)
    places = points[:, None] + inward[:, None] * tried[..., None]
    away = terrace.away(places.reshape(-1, 2), wanted.max()).reshape(tried.shape)
    fitting = np.cumprod(away > 0.6 * tried - 0.2, axis=1).sum(axis=1)
    return tried[np.arange(len(points)), np.maximum(fitting - 1, 0)]
