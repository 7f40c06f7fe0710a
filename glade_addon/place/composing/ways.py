"""Paths along the easiest way."""

from functools import cached_property

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.maths import Array, distance, smoothstep
from ...geometry.tracks import Track
from .draft import BUILDING_RADIUS, Draft
from .lines import dwindling, rounded_off, way_out
from .survey import NODES

# The steepest grade that a way takes. It is well under a stair's, since curves cut corners.
STEEPEST = 0.42
_STEEPEST_CURVE = 0.57
# The grade that makes a metre twice as hard as a level one.
_TIRING = 0.11
# Metres from its spot at which a building's path ends, where that is not its usual radius.
_DOORWAYS = {"jetty": 1.9, "water_mill": 4.2}
# As in chess: a king's moves and a knight's, in rows and columns.
_MOVES = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if r * r + c * c in (1, 2, 5)]
_WIDE = NODES + 4
_STEPS = np.array([rows * _WIDE + columns for rows, columns in _MOVES])
_FIRST = 2 * _WIDE + 2
_INNER = np.s_[_FIRST:-_FIRST]


class Ways:
    """The easiest ways from some 2D points to everywhere, over the draft as it is now.

    A way avoids slopes, keeps off banks, crosses streams squarely and goes round still water,
    cliffs and buildings. `toll` is a map of further effort for each metre.
    """

    def __init__(self, draft: Draft, starts: Array, toll: float | Array = 0.0) -> None:
        self._survey = survey = draft.survey
        self._starts = np.reshape(starts, (-1, np.shape(starts)[-1]))[:, :2]
        self._costs = _move_costs(draft, _toll(draft) + toll)
        self._totals = totals = np.full(_WIDE**2, np.inf, np.float32)
        totals[_widened(survey.node_at(self._starts))] = 0
        inner, before = totals[_INNER], None
        beside = [totals[_FIRST + step : len(totals) - _FIRST + step] for step in _STEPS]
        while not np.array_equal(inner, before):  # pyright: ignore[reportArgumentType]
            before = inner.copy()
            for _ in range(4):
                for others, costs in zip(beside, self._costs, strict=True):
                    np.minimum(inner, others + costs, out=inner)

    @cached_property
    def effort(self) -> Array:
        """A map of how hard it is to get there, in level metres: infinite where no way leads."""
        return self._totals.reshape(_WIDE, _WIDE)[2:-2, 2:-2].astype(float)

    def to(self, point: Array) -> Array | None:
        """2D points along the way from the nearest start to `point`, or None if there is none."""
        nodes, totals = [int(_widened(self._survey.node_at(point)))], self._totals
        if not np.isfinite(totals[nodes[0]]):
            return None
        while totals[here := nodes[-1]] > 0:
            nodes.append(
                here + _STEPS[np.argmin(totals[here + _STEPS] + self._costs[:, here - _FIRST])]
            )
        rows, columns = np.divmod(np.array(nodes[::-1]), _WIDE)
        line = self._survey.axis[np.c_[columns, rows] - 2]
        start = self._starts[distance(self._starts, line[0]).argmin()]
        return np.vstack([start, line[1:-1], point[:2]])

    def exit(self, liking: float | Array = 0.0) -> Array | None:
        """The 2D point on the edge that is easiest to reach. `liking` is in level metres."""
        efforts = np.where(self._survey.inset < 1e-3, self.effort - liking, np.inf)
        return self._survey.points[efforts.argmin()] if np.isfinite(efforts.min()) else None


def add_path(draft: Draft, name: str, line: Array, **keys: object) -> Array:
    """Add a path along a way, and return its points. An end at the edge runs on off the land."""
    survey, rng = draft.survey, draft.random(name)
    spacing = survey.spacing
    # On a slope, a rounded hairpin would be too steep.
    for span, step in ((3, 2.8), (2.2, 2), (1.5, 1.5), (0.5, 0.7)):
        points = rounded_off(line[:, :2], span * spacing, step * spacing)
        if steepest_grade(draft, points) < _STEEPEST_CURVE:
            break
    streams = [draft.lines[each.name][::2, :2] for each in draft.features if each.kind == "stream"]
    wet = np.vstack([np.empty((0, 2)), *streams])
    for _ in range(2):
        if np.abs(points[-1]).max() > survey.half - 0.1:
            points = np.vstack([points, way_out(survey, points, "level", rng, wet)])
        points = points[::-1]
    draft.add("path", name, points, radii=dwindling(survey, points), **keys)
    return points


def on_paths(draft: Draft) -> Array:
    """2D points all along the draft's paths, at which another may join."""
    lines = [Track(draft.lines[f.name][:, :2]) for f in draft.features if f.kind == "path"]
    points = np.vstack([np.empty((0, 2)), *(t.at(t.steps(draft.survey.spacing)) for t in lines)])
    points = points[draft.survey.holds(points)]
    # None joins on a bridge.
    return points[draft.survey.at(draft.to_water, points) > 4]


def lead_to(draft: Draft, name: str, spot: Array, ways: Ways, stop: float, **keys: object) -> bool:
    """Add a path by one of `ways`, to `stop` metres from a spot. Return whether one led there.

    Call it before the building at that spot is added, since ways go round buildings.
    """
    line = ways.to(spot)
    if line is None:
        return False
    track = Track(line)
    along = track.steps(min(draft.survey.spacing, 2.0) / 4)
    along = along[: np.argmax(distance(track.at(along), spot) <= stop) + 1]
    if along[-1] > 1.5:
        add_path(draft, name, track.at(along), **keys)
    return True


def add_building(
    draft: Draft, kind: str, name: str, spot: Array, ways: Ways | None = None, **keys: object
) -> bool:
    """Add a building, with a path to its door from the nearest. Return whether there was a way.

    If there was none, nothing is added. `ways` saves finding those from the draft's paths again.
    """
    size = keys.get("size", 1.0)
    assert isinstance(size, float | int)
    stop = _DOORWAYS.get(kind, BUILDING_RADIUS) * size
    ways = ways or Ways(draft, on_paths(draft))
    if is_reached := lead_to(draft, f"{name} Path", spot, ways, stop, width=1.1):
        draft.add(kind, name, spot, **keys)
    return is_reached


def add_road(
    draft: Draft, name: str, through: Array, heading: Array, span: float = 0.0, **keys: object
) -> Array | None:
    """Add a path from edge to edge, which runs straight for `span` metres each side of a 2D point.

    There it has the unit vector `heading`. Return its points, or None if it cannot leave the land.
    """
    survey, halves = draft.survey, []
    ahead = ((survey.points - through) @ heading).reshape(NODES, NODES)
    toll = 50 * smoothstep(span + 1, 0, survey.away_from(through))
    liking = 2 * survey.half * draft.noise(f"{name} exits", survey.half, 1)
    for side in (-1, 1):
        start = through + side * max(span, survey.spacing) * heading
        ways = Ways(draft, start, toll + 8 * smoothstep(0, -survey.spacing, side * ahead))
        # Its two ends are far apart, and neither is just the nearest way out.
        apart = survey.away_from(halves[0][-1] if halves else through)
        end = ways.exit(liking + (2.4 if halves else 1.2) * apart + 0.6 * side * ahead)
        if end is None or (half := ways.to(end)) is None:
            break
        halves.append(half)
    if len(halves) < 2:
        return None
    return add_path(draft, name, np.vstack([halves[0][::-1], through, halves[1]]), **keys)


def steepest_grade(draft: Draft, line: Array) -> float:
    """The steepest climb over 2 m along a line, on the square."""
    track = Track(line[:, :2])
    points = track.at(track.steps(2.0))
    rises = np.abs(np.diff(draft.survey.at(draft.heights, points)))
    grades = rises / np.maximum(np.diff(lengths_along(points)), 0.5)
    return float(grades[draft.survey.holds(points[1:])].max(initial=0))


def _toll(draft: Draft) -> Array:
    """A map of the effort of a level metre."""
    cell = draft.survey.spacing
    # Soft and firm ground, which makes a way wander even on a plain.
    toll = 1 + 0.9 * smoothstep(-0.35, 0.35, draft.noise("going", max(28, 5 * cell)))
    toll += 9 * draft.grades**2 + 4 * smoothstep(3 + cell, 1, draft.to_water)
    toll += 14 * (draft.to_water < 0.6 * cell) + 5 * smoothstep(cell + 1, 0, draft.to_fence)
    is_barred = (draft.to_lake < 1 + cell / 2) | (draft.to_cliff < 1 + cell)
    return np.where(is_barred | (draft.to_building < cell / 2), np.inf, toll)


def _move_costs(draft: Draft, toll: Array) -> Array:
    """For each move, its cost from each node of the widened and flattened grid."""
    heights = np.pad(draft.heights.astype(np.float32), 2).ravel()
    tolls = np.pad(toll.astype(np.float32), 2, constant_values=np.inf).ravel()
    costs = np.empty((len(_MOVES), len(heights) - 2 * _FIRST), np.float32)
    for index, (move, step) in enumerate(zip(_MOVES, _STEPS, strict=True)):
        there = np.s_[_FIRST + step : len(heights) - _FIRST + step]
        length = np.float32(np.hypot(*move) * draft.survey.spacing)
        grade = np.abs(heights[there] - heights[_INNER]) / length
        cost = length * ((tolls[there] + tolls[_INNER]) / 2 + (grade / np.float32(_TIRING)) ** 2)
        costs[index] = np.where(grade < STEEPEST, cost, np.inf)
    return costs


def _widened(nodes: Array) -> Array:
    return nodes + 4 * (nodes // NODES) + _FIRST
