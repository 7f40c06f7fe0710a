"""The farmland's composer: water, the lane, the buildings, and then the fields round them."""

import numpy as np

from ....geometry.grids import blurred
from ....geometry.maths import TAU, Array, distance, polar, smoothstep
from ....geometry.tracks import Track, left_of, runs_of
from ...composing.draft import BUILDING_RADIUS, Draft
from ...composing.lines import RUN_ON, bays
from ...composing.patchwork import FarFields, Patchwork
from ...composing.regions import numbered
from ...composing.sites import best_of, building_site, keep_stage, prominence
from ...composing.waters import add_lakes, add_rivers, add_through_river, drainage_of
from ...composing.ways import (
    STEEPEST,
    Ways,
    add_building,
    add_road,
    lead_to,
    on_paths,
    steepest_grade,
)
from ..rota import in_turn
from .crops import GREEN, sow
from .fields import VERGE, add_bounds, add_fields, choose_crops, fields_of
from .land import lie_of

# What a district grows, as shares of its fields. The first crop is the one round its mill.
_DISTRICTS = (
    {"ripe_wheat": 7, "stubble": 3, "barley": 2, "pasture": 1, "ploughland": 1, "copse": 0.7},
    {"lavender": 4, "ripe_wheat": 4, "stubble": 2, "barley": 1.5, "orchard": 1, "copse": 0.4},
    {"sunflowers": 3.5, "ripe_wheat": 4, "stubble": 2.5, "ploughland": 1.5, "pasture": 1},
    {"stubble": 5, "pasture": 3, "ripe_wheat": 3, "orchard": 1.5, "barley": 1, "copse": 1.2},
    {"poppies": 3, "ripe_wheat": 4, "barley": 3, "stubble": 2, "pasture": 1, "copse": 0.6},
)
_ROOFS = ("#c4714f", "#c8553d", "#d88c48", "#6488a8", "#a85c48")
_LANE = {"width": 2.4, "flowers": 2}


def compose(draft: Draft) -> None:
    rng = draft.random("character")
    shares = in_turn(draft.seed, _DISTRICTS)
    has_avenue, walled = rng.random() < 0.45, (0.0, 0.0, 0.12, 0.7)[rng.integers(4)]
    _add_waters(draft)
    patchwork = _add_lane(draft)
    if len(on_paths(draft)):
        _add_windmill(draft)
        _add_cottages(draft, in_turn(draft.seed, (1, 2, 4)), _ROOFS[rng.integers(len(_ROOFS))])
    to_bound = patchwork.fields_at(draft.survey.points)[2].reshape(draft.heights.shape)
    keep_stage(draft, 0.3 * to_bound.clip(max=14), GREEN)
    fields = fields_of(draft, patchwork)
    crops = choose_crops(draft, fields, shares)
    add_fields(draft, fields, crops)
    add_bounds(draft, patchwork, fields, walled)
    if has_avenue and "Lane" in draft.lines:
        _plant_avenue(draft)
    sow(draft, {*crops, *shares, "pasture", "yard", GREEN})
    _add_hedgerows(draft)
    near = tuple((field.strip, field.number) for field in fields)
    draft.far_fields = FarFields(patchwork, {**shares, "pasture": 4}, near)


def _add_waters(draft: Draft) -> None:
    survey, lie = draft.survey, lie_of(draft.seed)
    if survey.is_own or lie == "vale":
        drainage = drainage_of(draft)
        lakes = add_lakes(draft, drainage, "Mere") if survey.is_own else []
        river = add_through_river(draft, drainage, "Brook", 3.6, reeds=1.5)
        if survey.is_own or river is None:
            add_rivers(draft, drainage, "Beck", 3.0, 2 if survey.is_own else 1, lakes)
    elif lie == "basin":
        radius = survey.half * draft.random("mere").uniform(0.13, 0.2)
        spot = best_of(draft, -blurred(draft.heights, 12), survey.inset > 0.55 * survey.half)
        if spot is not None:
            outline = bays(draft.random("mere's shore"), spot, radius)
            draft.add("pond", "Mere", outline, depth=1.4, lilies=0.4, reeds=1.6)
            draft.sight("mere", spot, 1, radius, 1.2)


def _add_lane(draft: Draft) -> Patchwork:
    """Lay the fields out along the easiest of some winding lanes, and add that lane."""
    survey, rng, tries = draft.survey, draft.random("lane"), []
    side = rng.uniform(0.37, 0.48) * survey.half
    side = float(np.clip(side, min(24, 0.6 * survey.half), 90))
    reach = 1.5 * survey.half + RUN_ON
    along = np.linspace(-reach, reach, min(round(2 * reach / (0.3 * side)), 160))
    for _ in range(14):
        x, y = rng.uniform(-0.3, 0.3, 2) * survey.half
        patchwork = Patchwork(int(rng.integers(2**30)), (x, y), rng.uniform(0, TAU), side)
        line = patchwork.placed(np.c_[along, 0 * along])
        tries.append((_hardship(draft, line), line, patchwork))
    hardship, line, patchwork = min(tries, key=lambda each: each[0])
    if np.isfinite(hardship):
        draft.add("path", "Lane", line, **_LANE)
    elif (through := building_site(draft, survey.inset / survey.half)) is not None:
        add_road(draft, "Lane", through, polar(patchwork.bearing), **_LANE)
    return patchwork


def _hardship(draft: Draft, line: Array) -> float:
    """How poor a line is for a lane. It is infinite for one too steep, or through a lake."""
    survey, track = draft.survey, Track(line)
    points = track.at(track.steps(2.0))
    points, steepest = points[survey.holds(points)], steepest_grade(draft, line)
    if steepest > 0.8 * STEEPEST or survey.at(draft.to_lake, points).min() < 5:
        return np.inf
    by_water = runs_of(survey.at(draft.to_water, points) < 5)
    # It should cross a brook squarely, and do so once.
    wading = float(np.diff(by_water).sum()) + 8 * abs(len(by_water) - 1)
    return abs(steepest - 0.1) + 0.02 * wading


def _add_windmill(draft: Draft) -> None:
    survey, ways = draft.survey, Ways(draft, on_paths(draft))
    heights = (draft.heights - draft.heights.min()) / max(np.ptp(draft.heights), 1)
    liking = (
        5 * heights + prominence(draft) + 5 * smoothstep(0.12, 0.42, survey.inset / survey.half)
    )
    liking += 2 * smoothstep(8, 28, draft.to_water)
    spot = building_site(draft, liking + smoothstep(8, 22, draft.to_path), ways.effort, 7)
    if spot is not None and lead_to(draft, "Mill Track", spot, ways, 5.3, width=1.6, flowers=2):
        draft.add("windmill", "Windmill", spot, size=1.45)
        draft.add("area", "Mill Green", spot, radius=10.5, biome="yard")
        draft.sight("windmill", spot, 21, 6, 1.5)


def _add_cottages(draft: Draft, count: int, roof: str) -> None:
    """Add cottages by the lane, near enough to the mill to share a picture with it."""
    survey, rng = draft.survey, draft.random("cottages")
    mill = draft.lines.get("Windmill", np.zeros((1, 2)))[0]
    liking = 2 * smoothstep(0.1, 0.5, survey.inset / survey.half) - 0.4 * prominence(draft)
    liking += smoothstep(25, 10, draft.to_water) - np.abs(survey.away_from(mill) - 65) / 30
    for number in range(1, count + 1):
        name, ways = numbered("Cottage", number), Ways(draft, on_paths(draft))
        by_lane = liking - np.abs(draft.to_path - 8.5).clip(max=12) / 4
        spot = building_site(draft, by_lane.clip(-4.9), ways.effort, 1.5 * BUILDING_RADIUS)
        length = round(rng.uniform(7, 9) if number == 1 else rng.uniform(4.5, 6.5), 1)
        keys = {"size": 1.2, "length": length, "roof": roof}
        if spot is None or not add_building(draft, "cottage", name, spot, ways, **keys):
            return
        draft.add("area", numbered("Garden", number), spot, radius=11.5, biome="yard")
        if number == 1:
            draft.sight("cottage", spot, 7, 6, 1.3)
            _plant_beside(draft, spot)
            liking = 2 - survey.away_from(spot) / 12


def _plant_beside(draft: Draft, home: Array) -> None:
    """Plant an old tree behind a cottage, which its roof then stands against."""
    is_free = np.minimum(np.minimum(draft.to_water, draft.to_path), draft.to_building) > 5
    is_free &= np.abs(draft.survey.away_from(home) - 14) < 3
    if (spot := best_of(draft, draft.to_path, is_free)) is not None:
        draft.tree("Home Oak", "ancient_oak", spot, 1.05)
        draft.woods[draft.survey.away_from(spot) < 8] = 0.8


def _plant_avenue(draft: Draft) -> None:
    """Plant poplars along one side of the lane, for a stretch."""
    survey, rng, track = draft.survey, draft.random("avenue"), Track(draft.lines["Lane"][:, :2])
    along = track.steps(7.5)
    points = track.at(along) + left_of(track.heading(along, 3)) * rng.choice((-1, 1)) * (
        VERGE + 1.6
    )
    is_free = survey.at(np.minimum(draft.to_water - 3, draft.to_building - 8), points) > 0
    is_free &= survey.holds(points) & (survey.at(draft.to_path, points) > 2.2)
    middle = rng.uniform(-0.5, 0.5, 2) * survey.half
    points = points[is_free][np.argsort(distance(points[is_free], middle))[:14]]
    for number, point in enumerate(points, 1):
        draft.tree(f"Poplar {number}", "poplar", point, rng.uniform(0.95, 1.25))
        draft.woods[survey.away_from(point) < 4] = 0.8


def _add_hedgerows(draft: Draft) -> None:
    """Add the trees and flowers of the bounds, the verges and the banks."""
    kinds = {feature.kind for feature in draft.features}
    trees = {"tree_form": "open", "tint_variation": 0.35, "slope": (0, 38)}
    for kind in sorted(kinds & {"fence", "wall"}):
        beside = {"feature": kind, "feature_distance": (0, 1.2), "path": (2.5, 10_000), **trees}
        title = "Hedgerow" if kind == "fence" else "Wallside"
        draft.layer(f"{title} Trees", "thick", 0.011, spacing=7, size=(0.8, 1.6), **beside)
        draft.layer(
            f"{title} Bushes", "bush", 0.02, clumping=0.7, clump_size=6, size=(1, 2), **beside
        )
    if kinds & {"stream", "pond"}:
        banks = {"water": (1.5, 5), "path": (5, 10_000), **trees}
        draft.layer("Willows", "willow", 0.006, spacing=8, size=(0.9, 1.5), **banks)
    if "path" in kinds:
        verge = {"path": (0.4, 1.8), "noise": (0.7, 1), "noise_size": 7, "shrink": 0.4}
        draft.layer("Verges", "tall_grass: 3, poppy: 2, dandelion", 2.4, size=(0.6, 1), **verge)
