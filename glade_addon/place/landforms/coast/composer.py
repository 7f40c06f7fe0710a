"""Plans a coast: the sea, a path down to the beach, a cottage, a lighthouse and what grows."""

import numpy as np

from ....geometry.grids import blurred, resized
from ....geometry.maths import Array, distance, smoothstep
from ...composing.draft import Draft
from ...composing.regions import cover, top_share
from ...composing.sites import best_of, building_site, keep_stage
from ...composing.waters import add_rivers, drainage_of
from ...composing.ways import Ways, add_building, add_path, lead_to, on_paths
from .plan import lie_of
from .plants import add_plants
from .shore import add_sea, beach_of

# Metres from the middle to the edge. On a wider land, a wood would have too many trees.
_WIDEST_WOODED = 1000
# No way crosses a steeper slope, on which a bend would be too steep for steps.
_STEEPEST_SLOPE = 0.6
# Metres: the radius of the cove as a sight.
_COVE = 16
# By the lie of the coast, the worth of the cove and of the lighthouse. The first picture has the
# worthier.
_WORTHS = {"isles": (1.6, 1.15), "cape": (0.8, 1.8), "wall": (0.6, 1.5), "cove": (1.6, 1.15)}
_BANDS = ("#d8483c", "#d8483c", "#34405c", "#3f78b8", "#e8a030")


def compose(draft: Draft) -> None:
    survey, rng = draft.survey, draft.random("plan")
    sea = add_sea(draft)
    level = float(survey.heights.min()) - 3 if sea is None else sea
    beach = None if sea is None else beach_of(draft, level)
    has_brook, has_jetty, is_village, has_wood = rng.random(4) < (0.35, 0.55, 0.45, 0.7)
    if has_brook or survey.is_own:
        add_rivers(draft, drainage_of(draft), "Brook", 3.2, 2 if survey.is_own else 1)
    # How much of the view round each place is sea.
    exposure = resized(blurred((draft.to_lake[::2, ::2] < 0).astype(float), 22), len(survey.axis))
    if beach:
        sand, landing = beach
        landing = _dry_spot_near(draft, landing, sand)
        cover(draft, "Beach", "beach", sand, most=2, least_area=40)
        draft.sight("cove", landing, 2, _COVE, _worths(draft)[0])
        # With a sight on the water, the first picture must show the sea.
        if (bay := best_of(draft, -survey.away_from(landing), draft.to_lake < -_COVE)) is not None:
            draft.sight("bay", bay, 1, _COVE, 0.3)
    else:
        landing = building_site(draft, exposure)
    if landing is not None and _add_lane(draft, landing, level):
        _add_landmark(draft, exposure, level)
        _add_cottages(draft, landing, level, 3 if is_village else 1)
        if beach and has_jetty:
            _add_jetty(draft, landing, level)
    keep_stage(draft, -0.05 * np.abs(draft.to_lake - 24))
    if has_wood and survey.half < _WIDEST_WOODED:
        shelter = draft.noise("woods", 70) - 4 * exposure + 0.8 * draft.grades.clip(0, 0.5)
        is_free = (draft.to_lake > 24) & (draft.to_building > 10) & (draft.heights > level + 3)
        wooded = top_share(shelter, rng.uniform(0.12, 0.35), is_free)
        cover(draft, "Pines", "sea_pines", wooded, woods=0.7, most=2)
    add_plants(draft, level)
    _add_gulls(draft)


def _worths(draft: Draft) -> tuple[float, float]:
    return _WORTHS["cove" if draft.survey.is_own else lie_of(draft.seed)]


def _dry_spot_near(draft: Draft, point: Array, sand: Array) -> Array:
    """The nearest place on the sand that is clear of a brook."""
    is_dry = sand & (draft.to_water > 2 + draft.survey.spacing)
    found = best_of(draft, -draft.survey.away_from(point), is_dry)
    return point if found is None else found


def _ways(draft: Draft, starts: Array, level: float) -> Ways:
    """Ways that keep back from the brinks of cliffs, and off the sand."""
    is_steep = draft.grades > _STEEPEST_SLOPE
    toll = 25 * blurred(is_steep.astype(float), 2)
    toll += 60 * smoothstep(2.3, 1.5, draft.heights - level) * (draft.to_lake < draft.far)
    return Ways(draft, starts, np.where(is_steep, np.inf, toll))


def _add_lane(draft: Draft, landing: Array, level: float) -> bool:
    """Add the path that comes from inland, and return whether there is a way."""
    ways = _ways(draft, landing, level)
    end = ways.exit(draft.survey.half * draft.noise("exits", 90, 1) + 12 * draft.to_lake)
    if end is None or (line := ways.to(end)) is None or len(line) < 3:
        return False
    # It ends where the sand begins.
    is_sand = draft.survey.at(draft.heights, line) < level + 1.3
    first = max(int(np.argmin(is_sand & (distance(line, landing) < _COVE))) - 1, 0)
    add_path(draft, "Cove Path", line[min(first, len(line) - 3) :], width=1.6)
    return True


def _add_landmark(draft: Draft, exposure: Array, level: float) -> None:
    """Add a lighthouse, or now and then a windmill, on the most exposed place."""
    if not len(starts := on_paths(draft)):
        return
    ways, height = _ways(draft, starts, level), draft.heights - level
    liking = 12 * exposure + 0.04 * height.clip(0, 40) - 10 * smoothstep(18, 6, draft.survey.inset)
    for stack in (each for each in draft.sights if each.name == "stack"):
        # One picture should hold both.
        liking -= 3 * smoothstep(30, 140, draft.survey.away_from(stack.point))
    spot = building_site(draft, np.where(height > 3, liking, -9), ways.effort, 4.5)
    rng = draft.random("landmark")
    kind, keys = "lighthouse", {"bands": str(rng.choice(_BANDS))}
    if rng.random() < 0.15:
        kind, keys = "windmill", {}
    if spot is not None and add_building(draft, kind, kind.title(), spot, ways, **keys):
        draft.sight(kind, spot, 15, 4, _worths(draft)[1])


def _add_cottages(draft: Draft, landing: Array, level: float, count: int) -> None:
    rng, survey = draft.random("cottages"), draft.survey
    roofs = rng.permutation(["#c4603f", "#4f6f96", "#d08a4a"])
    liking = -np.abs(survey.away_from(landing) - rng.uniform(20, 36)) / 7
    liking += 2 * draft.noise("homes", 25) - 0.1 * np.abs(draft.to_path - 7)
    for number, name in enumerate(("Cottage", "Cottage 2", "Cottage 3")[:count]):
        if not len(starts := on_paths(draft)):
            return
        ways, is_free = (
            _ways(draft, starts, level),
            (draft.heights > level + 1.8) & (draft.to_building > 8),
        )
        spot = building_site(draft, np.where(is_free, liking, -9), ways.effort)
        keys = {"roof": str(roofs[number]), "walls": "#fffaf0", "length": rng.uniform(4.6, 6)}
        if spot is None or not add_building(draft, "cottage", name, spot, ways, **keys):
            return
        if not number:
            draft.sight("cottage", spot, 6, 4, 0.9)


def _add_jetty(draft: Draft, landing: Array, level: float) -> None:
    survey = draft.survey
    is_shore = (draft.to_lake > 1 + survey.spacing / 2) & (draft.to_lake < 2 + 1.5 * survey.spacing)
    is_shore &= (draft.heights < level + 0.8) & (draft.to_water >= draft.to_lake - 0.1)
    if len(starts := on_paths(draft)) and survey.spacing < 6:
        ways = _ways(draft, starts, level)
        is_shore &= np.isfinite(ways.effort) & (draft.grades < 0.2)
        aside = -np.abs(survey.away_from(landing) - 14)
        spot, boards = best_of(draft, aside, is_shore), {"surface": "boardwalk", "flowers": 0}
        if spot is not None and lead_to(draft, "Jetty Path", spot, ways, 1.9, width=1.1, **boards):
            draft.add("jetty", "Jetty", spot, length=15, width=1.7)


def _add_gulls(draft: Draft) -> None:
    sights = {each.name: each.point for each in draft.sights}
    for name, sight, height in (("Gulls", "stack", 0.25), ("Cove Gulls", "cove", 0.5)):
        if sight in sights:
            keys = {"creature": "gulls", "count": 9, "height": height}
            draft.add("wildlife", name, sights[sight], radius=24, **keys)
