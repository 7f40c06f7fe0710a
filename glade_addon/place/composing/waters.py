"""Lakes and rivers where the land drains, and falls along them."""

from collections.abc import Sequence

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.grids import blurred
from ...geometry.maths import Array, distance, smoothstep
from ...geometry.tracks import Track, left_of
from ..drainage import WIDTH_POWER, Drainage, Lake, drain
from .draft import Draft
from .lines import dwindling, rounded_off, way_out
from .regions import numbered, outlines
from .survey import NODES

# Metres: the narrowest that a stream gets at its spring.
_TRICKLE = 0.5
# Of the square's area, how much a river that comes in from beyond it has drained already.
_INFLOW = 1.0


def drainage_of(draft: Draft) -> Drainage:
    """How the land drains. Still water that reaches the edge is the sea."""
    wet, edge = draft.to_lake < 0, draft.survey.inset < 1e-3
    # On a level map, water would run along the grid.
    swells = max(0.5 - 0.1 * np.ptp(draft.heights), 0) * draft.noise(
        "swells", draft.survey.half / 2
    )
    return drain(draft.heights + swells, draft.survey.axis, wet if (wet & edge).any() else None)


def add_lakes(
    draft: Draft, drainage: Drainage, name: str = "Lake", most: int = 2, **keys: object
) -> list[Lake]:
    """Add a pond in each of the largest hollows, and return those. `keys` are a pond's."""
    survey, found = draft.survey, []
    least = max(12 * survey.spacing**2, 40.0)
    for lake in drainage.lakes(2 * least, 0.35)[:most]:
        is_near = blurred(lake.under.astype(float)) > 0
        # A height map's hollows may be deep, and their lakes must still reach their outlets.
        freeboard = min(0.2 * lake.depth, 0.4 if survey.is_own else np.inf)
        depths = np.minimum(lake.level - freeboard - drainage.heights, lake.depth / 2)
        depths = np.where(lake.under | is_near & (depths < 0), depths, -0.1 * lake.depth)
        if parts := outlines(survey, blurred(depths), least):
            found.append(lake)
            keys = {"depth": float(np.clip(lake.depth, 0.9, 6)), **keys}
            draft.add_outlines("pond", numbered(name, len(found)), parts[0], **keys)
    return found


def add_through_river(
    draft: Draft, drainage: Drainage, name: str, widest: float, **keys: object
) -> Array | None:
    """Add the lowest river that comes in over the edge and crosses the land, if any does.

    Return its rows of x, y and half the width, on the square and from its upper end.
    """
    nodes = np.arange(NODES**2).reshape(NODES, NODES)
    ring = np.r_[nodes[1, 1:-2], nodes[1:-2, -2], nodes[-2, -2:1:-1], nodes[-2:1:-1, 1]]
    heights = drainage.heights.take(ring)
    around = np.array([np.roll(heights, shift) for shift in range(-8, 9)])
    # A river comes in at the bottom of a notch in the edge.
    is_notch = heights <= around.min(axis=0)
    inlets = ring[is_notch][np.argsort(heights[is_notch])]
    ways = [way for node in inlets if len(way := drainage.downstream(int(node))) > 0.6 * NODES]
    if not ways:
        return None
    # One that only dips into a lake and turns back is the last choice.
    way = min(
        ways, key=lambda way: bool(distance(*drainage.points(way[[0, -1]])) < draft.survey.half)
    )
    points = drainage.points(way)
    inlet = np.where(np.abs(points[0]) == np.abs(points[0]).max(), np.sign(points[0]), 0)
    points[0] += inlet * draft.survey.spacing
    areas = drainage.areas.take(way) + _INFLOW * (2 * draft.survey.half) ** 2
    return add_river(draft, name, points, widest * (areas / areas.max()) ** WIDTH_POWER, **keys)


def add_rivers(
    draft: Draft,
    drainage: Drainage,
    name: str,
    widest: float,
    most: int = 3,
    lakes: Sequence[Lake] = (),
    **keys: object,
) -> list[Array]:
    """Add the largest rivers that rise on the square. Each ends in other water, or leaves the land.

    One that drained the whole square would be `widest` metres wide. Return the rows of each, as
    `add_through_river` does.
    """
    survey, found = draft.survey, []
    whole = (2 * survey.half) ** 2
    brims = [blurred(lake.under.astype(float), 0 if survey.is_own else 1) > 0 for lake in lakes]
    for river in drainage.rivers(whole / 160, lakes)[: 6 * most]:
        way = drainage.downstream(int(river.nodes[0]))
        is_wet = draft.to_water.take(way) < 0.3 * survey.spacing
        # From a lake it starts at the shore. It goes on until it meets water that is there.
        start = max(int(np.argmin(is_wet)) - 1, 0)
        met = np.flatnonzero(is_wet[start + 1 :])
        way = way[start : start + met[0] + 2] if len(met) else way[start:]
        is_outlet = draft.to_lake.flat[way[0]] < survey.spacing
        # A lake is drawn lower than its brim, so its shore is short of where it spills.
        is_outlet |= any(brim.flat[way[0]] for brim in brims)
        is_apart = np.median(draft.to_water.take(way)) > min(4 * survey.spacing, 9)
        if (
            len(found) == most
            or len(way) < 3
            or not (is_outlet or (is_apart and len(way) > NODES / 6))
        ):
            continue
        points = drainage.points(way)
        if len(met):
            points = _into_water(draft, points)
        if is_outlet:
            points = _into_water(draft, points[::-1])[::-1]
        areas = drainage.areas.take(np.r_[way[:-1], way[-2]])
        widths = widest * (areas / whole) ** WIDTH_POWER
        if not is_outlet:
            widths = _TRICKLE + (widths - _TRICKLE) * smoothstep(0, 12, lengths_along(points))
        found.append(add_river(draft, numbered(name, len(found) + 1), points, widths, **keys))
    return found


def add_river(draft: Draft, name: str, points: Array, widths: Array, **keys: object) -> Array:
    """Add a stream down a line of nodes. An end at the edge runs on off the land.

    Return its rows of x, y and half the width, on the square.
    """
    survey, rng = draft.survey, draft.random(name)
    rows = np.c_[points, np.maximum(widths, _TRICKLE) / 2]
    rows = rounded_off(rows, 3 * survey.spacing, 2.6 * survey.spacing)
    for going in ("down", "up"):
        if np.abs(rows[-1, :2]).max() > survey.half - 0.1:
            beyond = way_out(survey, rows, going, rng)
            if going == "down":  # A stream runs from its higher end.
                is_lower = survey.far_at(beyond) < survey.far_at(rows[0]) - 0.5
                beyond = beyond[: np.flatnonzero(is_lower).max(initial=-1) + 1]
            rows = np.vstack([rows, np.c_[beyond, np.full(len(beyond), rows[-1, 2])]])
        rows = rows[::-1]
    half = min(float(rows[:, 2].max()), 20)
    radii = (np.minimum(rows[:, 2], half) / half * dwindling(survey, rows)).round(2)
    draft.add("stream", name, rows[:, :2], width=round(2 * half, 1), radii=radii, **keys)
    return draft.lines[name][survey.holds(draft.lines[name])]


def add_fall(draft: Draft, name: str, river: Array, height: float, **keys: object) -> Array | None:
    """Add a cliff across a river, for a fall of up to `height`. Return its 2D foot, or None.

    It goes where the land upstream climbs by about as much, which the cliff's shelf then levels.
    """
    survey, track = draft.survey, Track(river)
    depth = shelf_depth(height)
    along = track.steps(survey.spacing)
    points = track.at(along)[:, :2]
    levels = np.minimum.accumulate(survey.at(draft.heights, points))
    climb = np.interp(along - depth, along, levels) - np.interp(along - 0.1 * depth, along, levels)
    below = levels - np.interp(along + depth / 2, along, levels)
    is_free = survey.at(survey.inset, points) > min(0.7 * depth, 0.4 * survey.half)
    is_free &= (survey.at(draft.to_lake, points) > 9) & (along > depth / 2)
    is_free &= survey.at(draft.to_cliff, points) > min(depth / 2, 20)
    if survey.is_own:  # Its shelf would dam a lake just upstream.
        is_free &= survey.at(draft.to_lake, track.at(along - depth / 2)) > min(depth / 2, 20)
    if not is_free.any():
        return None
    liking = -np.abs(climb - height) - below
    if survey.is_own:  # Many places may serve, and what gathers round a fall needs room.
        liking += 2 * height * smoothstep(0, 0.6 * survey.half, survey.at(survey.inset, points))
    best = int(np.where(is_free, liking, -np.inf).argmax())
    height = float(np.clip(climb[best], min(2.2, height), height))
    ahead = track.heading(along[best : best + 1], 8.0)
    rng, across = draft.random(name), np.linspace(-1, 1, 7)[:, None]
    reach = min(3.6 * height + 2 * river[:, 2].max(), survey.half) * rng.uniform(0.9, 1.3)
    # The fall has cut back into the rock, so the wings reach downstream. The left is the high side.
    wings = np.where(across < 0, *rng.uniform(0.15, 0.55, 2)) * across**2
    wings += rng.uniform(-0.06, 0.06, across.shape) * (across != 0)
    line = points[best] + reach * (across * left_of(ahead) + wings * ahead)
    draft.add("cliff", name, line, height=round(height, 1), depth=depth, **keys)
    return track.at(along[best] + 1.5 * survey.spacing)[:2]


def shelf_depth(height: float) -> float:
    """The metres upstream of a fall over which its cliff raises the land."""
    return round(12 + 4 * height)


def bank_site(draft: Draft, river: Array, liking: Array, back: float) -> Array | None:
    """The 2D point `back` metres from a river's edge that a map likes best, for a mill. Or None."""
    survey, track = draft.survey, Track(river)
    along = track.steps(2.0)
    rows, left = track.at(along), left_of(track.heading(along, 3.0))
    points = np.vstack([rows[:, :2] + side * left * (rows[:, 2:] + back) for side in (1, -1)])
    rises = survey.at(draft.heights, points) - np.tile(survey.at(draft.heights, rows), 2)
    others = np.minimum.reduce([draft.to_cliff - 2, draft.to_building, draft.to_lake, survey.inset])
    is_free = (survey.at(others, points) > 7) & (survey.at(draft.to_path, points) > 5)
    is_free &= (survey.at(draft.to_water, points) > back - 0.7) & (rises < 2.2)
    scores = survey.at(liking - 6 * draft.grades, points) - 0.5 * np.abs(rises)
    return points[np.where(is_free, scores, -np.inf).argmax()] if is_free.any() else None


def bridge_site(draft: Draft, river: Array, liking: Array) -> tuple[Array, Array, float] | None:
    """Where a map best likes a bridge: its 2D point, its heading, and the metres to each end."""
    survey, track = draft.survey, Track(river)
    along = track.steps(2.0)
    rows, left = track.at(along), left_of(track.heading(along, 3.0))
    spans = rows[:, 2:] + 4 + survey.spacing
    ends = rows[:, :2] + np.array([-1, 1])[:, None, None] * left * spans
    rises = np.abs(survey.at(draft.heights, ends) - survey.at(draft.heights, rows)).max(axis=0)
    others = np.minimum.reduce([draft.to_cliff, draft.to_building, draft.to_lake, survey.inset])
    is_free = (survey.at(others, ends).min(axis=0) > 5) & (rises < 0.3 * spans[:, 0])
    is_free &= survey.at(draft.to_water, ends).min(axis=0) > 3
    if not is_free.any():
        return None
    best = np.where(is_free, survey.at(liking, rows) - 0.6 * rises, -np.inf).argmax()
    return rows[best, :2], left[best], float(spans[best, 0])


def _into_water(draft: Draft, points: Array) -> Array:
    """A line of nodes that ends at water, with its last point moved well into that."""
    lines = [Track(draft.lines[f.name]) for f in draft.features if f.kind == "stream"]
    wet = [each.at(each.steps(1.0))[:, :2] for each in lines]
    wet = np.vstack([*wet, draft.survey.points[draft.to_lake.ravel() < -1], points[-1] + 1e3])
    nearest = wet[distance(wet, points[-1]).argmin()]
    is_near = distance(nearest, points[-1]) < 6 * draft.survey.spacing + 3
    return np.vstack([points[:-1], nearest if is_near else points[-1]])
