"""Curves on a map: Blender's three types of spline in 2D, and the polylines that follow them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .maths import TAU, Array, counted_off, polar, turns

Rows = tuple[tuple[float, ...], ...]

CURVES = ("bezier", "poly", "nurbs")
KNOTS = ("endpoint", "uniform", "bezier", "endpoint_bezier")
# In metres, the longest step of a polyline.
SPACING = 0.3
# Splines are kept to the millimetre, which Blender's 32-bit numbers give back exactly.
DECIMALS = 3
# Blender's ratio of a chord to its automatic handle. It makes four points nearly a circle.
_CHORD_TO_HANDLE = 2.5614
# Blender counts a chord as at most this many times as long as its neighbour.
_MOST_UNEVEN = 5
_FEWEST_STEPS = 6
_OUTLINE_POINTS = 8


@dataclass(frozen=True)
class Controls:
    """What gives one unbroken curve, on a map or in space.

    `radii`, `handles` and `weights` are empty, or have an item per point.
    """

    points: Rows
    closed: bool = False
    curve: str = "bezier"
    radii: tuple[float, ...] = ()
    # From its point: the way to the handle before, then to the one after. Empty is automatic.
    handles: Rows = ()
    # These three shape only a NURBS.
    weights: tuple[float, ...] = ()
    order: int = 4
    knots: str = "endpoint"

    def tidied(self) -> Self:
        """The curve in its one shortest form: rounded, and without what changes nothing."""
        handles = tuple(rounded([row])[0] for row in self.handles) * any(self.handles)
        radii = _unless_ones(self.radii)
        tidy = type(self)(rounded(self.points), self.closed, self.curve, radii, handles)
        if self.curve != "nurbs":
            return tidy
        order = max(min(self.order, len(self.points)), 2)
        return replace(tidy, weights=_unless_ones(self.weights), order=order, knots=self.knots)

    def handle_offsets(self) -> Array:
        """A row for each point, as in `handles`, with the automatic ones worked out."""
        offsets = automatic_handles(np.array(self.points, float), self.closed)
        if given := [index for index, each in enumerate(self.handles) if each]:
            offsets[given] = [self.handles[index] for index in given]
        return offsets


@dataclass(frozen=True)
class Spline(Controls):
    """A curve whose points have x and y."""

    def tidied(self) -> Self:
        """As any curve's, and without a point that repeats the last, unless that shapes it."""
        tidy = super().tidied()
        if tidy.curve == "nurbs" or tidy.handles:
            return tidy
        kept = _first_of_repeats(np.array(tidy.points).reshape(-1, 2), tidy.closed)
        radii = _unless_ones([tidy.radii[index] for index in kept]) if tidy.radii else ()
        return replace(tidy, points=tuple(tidy.points[index] for index in kept), radii=radii)

    def hull(self) -> Array:
        """The points, and the handles that are not automatic, in their order along the curve."""
        points = np.array(self.points, float).reshape(-1, 2)
        if not self.handles:
            return points
        offsets = np.array([each or (0, 0, 0, 0) for each in self.handles])
        return np.hstack([points + offsets[:, :2], points, points + offsets[:, 2:]]).reshape(-1, 2)

    def rough_length(self) -> float:
        """The length of straight lines through the hull, which needs no flattening."""
        hull = self.hull()
        return float(_steps(np.vstack([hull, hull[:1]]) if self.closed else hull).sum())

    def has_length(self) -> bool:
        return len(self.points) > 1 and self.rough_length() > 0

    def has_area(self) -> bool:
        """Whether the spline strays from a straight line by more than rounding."""
        if not self.has_length():
            return False
        away = self.hull() - self.points[0]
        x, y = away[np.argmax(np.hypot(*away.T))]
        return bool(np.abs(away @ (-y, x)).max() > 0.005 * np.hypot(x, y))


def rounded(rows: ArrayLike) -> Rows:
    # Adding zero turns -0.0 into 0.0.
    return tuple(map(tuple, (np.round(np.array(rows, float), DECIMALS) + 0.0).tolist()))


def automatic_handles(points: Array, closed: bool) -> Array:
    """Where Blender puts Automatic handles, as rows like those of `Controls.handles`."""
    chords = np.diff(points, axis=0, append=points[:1])
    before, after = np.roll(chords, 1, axis=0), chords
    if not closed and len(points) > 1:
        before[0], after[-1] = after[0], before[-1]
    back, ahead = (np.hypot.reduce(each, axis=1)[:, None] for each in (before, after))
    back, ahead = (np.where(each > 0, each, 1) for each in (back, ahead))
    tangent = before / back + after / ahead
    tangent /= np.maximum(np.hypot.reduce(tangent, axis=1), 1e-9)[:, None] * _CHORD_TO_HANDLE
    back, ahead = np.minimum(back, _MOST_UNEVEN * ahead), np.minimum(ahead, _MOST_UNEVEN * back)
    return np.hstack([-tangent * back, tangent * ahead])


def bezier_shares(t: Array) -> Array:
    """For each row of the column `t`, the share of each of a cubic Bézier span's four controls."""
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def flattened(spline: Spline) -> Array:
    """A spline as rows of x, y and radius, at most SPACING apart.

    A closed one ends where it began.
    """
    controls = np.c_[np.array(spline.points, float), spline.radii or np.ones(len(spline.points))]
    if spline.curve == "nurbs":
        line = _along_nurbs(spline, controls)
    else:
        line = np.vstack([controls, controls[:1]]) if spline.closed else controls
        if spline.curve == "bezier":
            line = _along_bezier(line, spline.handle_offsets())
    line = line[np.r_[True, _steps(line) > 1e-9]]
    segment, share = _divided(np.ceil(_steps(line) / SPACING))
    return np.vstack([line[segment] + np.diff(line, axis=0)[segment] * share, line[-1:]])


def round_outline(rng: np.random.Generator, centre: ArrayLike, radius: float) -> Spline:
    """A gently irregular ring, whose mean distance from `centre` is `radius`."""
    angles = turns(_OUTLINE_POINTS) + rng.uniform(0, TAU)
    oval, lobed = rng.uniform(0.07, 0.13), rng.uniform(0.04, 0.08)
    phases = rng.uniform(0, TAU, 2)
    reach = 1 + oval * np.cos(2 * angles + phases[0]) + lobed * np.cos(3 * angles + phases[1])
    points = polar(angles, reach)
    mean = np.hypot(*flattened(Spline(rounded(points), closed=True))[:-1, :2].T).mean()
    return Spline(rounded(points * radius / mean + np.asarray(centre)), closed=True)


def _along_bezier(controls: Array, offsets: Array) -> Array:
    start, end = controls[:-1], controls[1:]
    leaving = start[:, :2] + offsets[: len(start), 2:]
    arriving = end[:, :2] + np.roll(offsets, -1, axis=0)[: len(start), :2]
    hulls = np.stack([start[:, :2], leaving, arriving, end[:, :2]], axis=1)
    # A cubic moves at most three times as fast as the longest side of its hull is long.
    fastest = 3 * np.linalg.norm(np.diff(hulls, axis=1), axis=2).max(axis=1)
    segment, t = _divided(np.maximum(np.ceil(fastest / SPACING), _FEWEST_STEPS))
    places = np.einsum("nk,nkd->nd", bezier_shares(t), hulls[segment])
    radii = start[segment, 2:] + (end - start)[segment, 2:] * t
    return np.vstack([np.hstack([places, radii]), controls[-1:]])


def _along_nurbs(spline: Spline, controls: Array) -> Array:
    """Sample a NURBS by de Boor's algorithm, on points that are multiplied by their weights."""
    degree, knots = spline.order - 1, _knots(spline)
    weights = np.array(spline.weights or np.ones(len(controls)))[:, None]
    count = len(controls) + degree * spline.closed
    wrapped = np.arange(count) % len(controls)
    spans = degree + np.flatnonzero(np.diff(knots[degree : count + 1]))
    if not len(spans):
        return controls
    reached = wrapped[spans[:, None] + np.arange(-degree, 1)]
    longest = np.linalg.norm(np.diff(controls[reached, :2], axis=1), axis=2).max(axis=1)
    span, share = _divided(np.maximum(np.ceil(2 * longest / SPACING), _FEWEST_STEPS))
    span, share = np.r_[span, len(spans) - 1], np.r_[share[:, 0], 1]
    first = spans[span]
    at = knots[first] + (knots[first + 1] - knots[first]) * share
    rows = np.hstack([controls * weights, weights])[reached[span]]
    for level in range(degree):
        index = first[:, None] + np.arange(level + 1 - degree, 1)
        low, high = knots[index], knots[index + degree - level]
        rows = (
            rows[:, :-1] + np.diff(rows, axis=1) * ((at[:, None] - low) / (high - low))[..., None]
        )
    return rows[:, 0, :3] / rows[:, 0, 3:]


def _knots(spline: Spline) -> Array:
    """Blender's knots: whole numbers, repeated where the curve must touch its points."""
    order, closed = spline.order, spline.closed
    touches_ends, is_bezier = "endpoint" in spline.knots, "bezier" in spline.knots
    repeats = order - 1 if is_bezier else 1
    zeros = order - closed if touches_ends else min(repeats, 2)
    index = np.arange(len(spline.points) + order + (order - 1) * closed)
    knots = np.maximum((index - (touches_ends and closed) - zeros) // repeats + 1, 0)
    if touches_ends and closed:
        knots[0] = -1
    # The last knots are spaced as the first are, so that a ring joins and both ends are alike.
    if tail := 2 * order - 1 if closed else order * touches_ends:
        knots[-tail:] = knots[-tail] + knots[:tail] - knots[0]
    return knots.astype(float)


def _divided(counts: Array) -> tuple[Array, Array]:
    """Cuts each segment into its count of steps. Gives each step's segment, and its start in it."""
    counts = counts.astype(np.intp)
    segment, step = counted_off(counts)
    return segment, (step / counts[segment])[:, None]


def _steps(line: Array) -> Array:
    return np.hypot(*np.diff(line[:, :2], axis=0).T)


def _first_of_repeats(points: Array, closed: bool) -> Array:
    kept = np.flatnonzero(np.r_[True, _steps(points) > 0][: len(points)])
    is_doubled = closed and len(kept) > 1 and np.array_equal(points[kept[-1]], points[0])
    return kept[:-1] if is_doubled else kept


def _unless_ones(values: Sequence[float]) -> tuple[float, ...]:
    (row,) = rounded([values])
    return row * any(value != 1 for value in row)
