"""The fields of the patchwork that lie on the square, their crops, and the bounds between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ....geometry.distances import is_inside, outside_ribbon
from ....geometry.maths import Array, distance
from ....geometry.tracks import Track, runs_of
from ...composing.draft import Draft
from ...composing.patchwork import Patchwork
from ...composing.regions import numbered
from ...composing.sites import STAGE_RADIUS

# Metres from the lane's middle to its hedges, and from any field's bound to its crop.
VERGE, _HEADLAND = 3.6, 1.1
# Metres: the shortest bound worth building, and the furthest that a gateway takes a path along one.
_SHORTEST, _GATEWAY = 9.0, 7.0
# A field that has only a corner on the square is left to the far land.
_FEWEST_NODES, _MOST_FIELDS = 14, 36
# The metres of curve to keep within, and a field's outline and bounds, in lengths of its side.
_MOST_METRES, _SIDES = 20_000, 7
# The grades from which a field is left to grass, and to trees.
_TOO_STEEP_TO_SOW, _TOO_STEEP_TO_GRAZE = 0.3, 0.45
# Within so many metres of the mill, which most pictures show, fields favour the first crop.
_MILL_LAND = 20.0


@dataclass(frozen=True)
class Field:
    """`corners` are plot coordinates, `outline` 2D points, and `nodes` a map of where it lies."""

    strip: int
    number: int
    corners: Array
    outline: Array
    nodes: Array

    @property
    def middle(self) -> Array:
        return self.outline.mean(axis=0)


def fields_of(draft: Draft, patchwork: Patchwork) -> list[Field]:
    """Those that reach onto the square, from its middle outward. A large land has more."""
    strips, numbers, _ = patchwork.fields_at(draft.survey.points)
    found = []
    order = np.argsort(distance(draft.survey.points, 0), kind="stable")
    _, firsts, counts = np.unique((1000 * strips + numbers)[order], True, return_counts=True)
    least = min(_FEWEST_NODES, counts.max() // 10)
    room = max(int((_MOST_METRES - draft.length) / (_SIDES * patchwork.side)), 0)
    chosen = order[np.sort(firsts[counts > least])[: min(_MOST_FIELDS, room)]]
    for strip, number in np.c_[strips, numbers][chosen].tolist():
        corners = patchwork.corners(strip, number)
        inward = np.sign(corners.mean(axis=0) - corners)
        corners[:, 1] += VERGE * inward[:, 1] * (corners[:, 1] == 0)
        sown = corners + _HEADLAND * inward
        ring = np.vstack([np.linspace(sown[n - 1], sown[n], 6, endpoint=False) for n in range(4)])
        nodes = ((strips == strip) & (numbers == number)).reshape(draft.heights.shape)
        found.append(Field(strip, number, corners, patchwork.placed(ring), nodes))
    return found


def choose_crops(draft: Draft, fields: Sequence[Field], shares: Mapping[str, float]) -> list[str]:
    """A crop for each field. Neighbours mostly differ, and what is steep or wet is not sown."""
    rng, crops, grades = draft.random("crops"), [], draft.grades
    names, weights = [*shares], np.array([*shares.values()])
    home = draft.lines.get("Cottage", np.full((1, 2), np.inf))[0, :2]
    mill = draft.lines.get("Windmill", home[None])[0, :2]
    is_by_mill = draft.survey.away_from(mill) < _MILL_LAND
    for field in fields:
        reach = 0.8 * np.ptp(field.corners, axis=0).mean() + 12
        beside = [c for c, f in zip(crops, fields, strict=False) if _gap(f, field) < reach]
        odds = weights * 0.2 ** np.array([beside.count(name) for name in names])
        if (is_by_mill & field.nodes).any():
            odds = weights * np.r_[1, np.full(len(names) - 1, 0.04)] * (np.array(names) != "copse")
        crop, grade = names[rng.choice(len(names), p=odds / odds.sum())], grades[field.nodes].mean()
        if grade > _TOO_STEEP_TO_GRAZE:
            crop = "copse"
        elif grade > _TOO_STEEP_TO_SOW or (draft.to_water[field.nodes] < 3).mean() > 0.2:
            crop = "pasture"
        elif draft.stage is not None and _holds(field, draft.stage):
            crop = "stubble"
        elif crop == "copse" and distance(field.middle, home) < 2 * reach:
            crop = "orchard"
        if crop == "ploughland" and distance(field.middle, mill) < 1.2 * reach:
            crop = "stubble"  # Bare earth would fill the front of the first picture.
        if crop == "orchard" and crop in crops:
            crop = "pasture"
        crops.append(crop)
    return crops


def add_fields(draft: Draft, fields: Sequence[Field], crops: Sequence[str]) -> None:
    for number, (field, crop) in enumerate(zip(fields, crops, strict=True), 1):
        draft.add("area", numbered("Field", number), field.outline, biome=crop, curve="poly")
        cover = {"copse": 0.8, "orchard": 0.4}.get(crop, 0)
        np.maximum(draft.woods, cover * field.nodes, out=draft.woods)


def add_bounds(draft: Draft, patchwork: Patchwork, fields: Sequence[Field], walled: float) -> None:
    """Add hedges between most fields. The share `walled` of them are walls instead."""
    rng, counts = draft.random("bounds"), {"Hedge": 0, "Wall": 0, "Fence": 0}
    paths = [draft.lines[each.name] for each in draft.features if each.kind == "path"]
    for ends, is_by_lane in _sides(fields):
        (is_left_open, kind), height = rng.random(2), round(rng.uniform(1.2, 1.8), 1)
        if is_left_open < (0.55 if is_by_lane else 0.33):
            continue
        track = Track(patchwork.placed(np.linspace(ends[0], ends[1], 12)))
        for run in _free_runs(draft, track.at(track.steps(1.0)), paths):
            points = run[np.linspace(0, len(run) - 1, min(len(run) // 9 + 2, 8)).astype(int)]
            name = "Wall" if kind < walled else "Fence" if is_by_lane and kind > 0.55 else "Hedge"
            counts[name] += 1
            keys: dict[str, object] = {
                "Wall": {"height": 1.0, "moss": 0.25},
                "Fence": {"crookedness": 0.8},
                "Hedge": {"style": "hedge", "height": height, "width": 0.25, "crookedness": 1},
            }[name]
            title = numbered(name, counts[name])
            draft.add("wall" if name == "Wall" else "fence", title, points, **keys)


def _sides(fields: Sequence[Field]) -> Iterator[tuple[Array, bool]]:
    """Yield the two ends of each bound once, and whether it runs beside the lane."""
    for field, (first, last) in product(fields, ((0, 1), (0, 3), (3, 2))):
        ends = field.corners[[first, last]]
        is_by_lane = bool((np.abs(ends[:, 1]) == VERGE).all())
        # The far side is the next strip's near side, unless the lane runs between them.
        if first == 0 or is_by_lane:
            yield ends, is_by_lane


def _free_runs(draft: Draft, points: Array, paths: Sequence[Array]) -> Iterator[Array]:
    """Yield the parts of a line of points, a metre apart, where a bound can stand."""
    survey = draft.survey
    is_free = (np.abs(points).max(axis=1) < survey.half + 6) & (
        survey.at(draft.grades, points) < 0.6
    )
    is_free &= survey.at(np.minimum(draft.to_water - 2.5, draft.to_building - 7), points) > 0
    if draft.stage is not None:
        is_free &= distance(points, draft.stage) > STAGE_RADIUS
    for path in paths:
        for first, last in runs_of(outside_ribbon(path, points, 3.0)[0] < 1.4):
            # A path that crosses gets a gate. One that runs along it needs the room.
            if last - first > _GATEWAY or first == 0 or last == len(points) - 1:
                is_free[first : last + 1] = False
    for first, last in runs_of(is_free):
        if last - first >= _SHORTEST:
            yield points[first : last + 1]


def _gap(first: Field, second: Field) -> float:
    return float(distance(first.middle, second.middle))


def _holds(field: Field, point: Array) -> bool:
    return bool(is_inside([np.vstack([field.outline, field.outline[:1]])], point[None])[0])
