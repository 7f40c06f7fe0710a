"""The forest's composer: the brook, two landmarks, a trail that passes them, and the trees."""

import numpy as np

from ....geometry.maths import TAU, Array, polar, smoothstep
from ...composing.draft import Draft
from ...composing.sites import building_site, keep_stage
from ...composing.waters import add_lakes, add_rivers, add_through_river, bridge_site, drainage_of
from ...composing.ways import Ways, add_building, add_road, lead_to, on_paths
from . import landmarks
from .growth import grow
from .land import landmarks_of
from .landmarks import GLADE, add_glade, central

# In the order in which they are made: those that need the brook come first.
_MAKERS = {
    "falls": landmarks.falls,
    "pool": landmarks.pool,
    "gorge": landmarks.gorge,
    "crag": landmarks.crag,
    "ruin": landmarks.ruin,
    "giant": landmarks.giant,
}
_ON_THE_BROOK = ("falls", "pool", "gorge")
_TRAIL = {"width": 1.3, "flowers": 0.3}


def compose(draft: Draft) -> None:
    draft.woods[:] = 0.85
    brook, wanted = _add_waters(draft), landmarks_of(draft.seed)
    worths = dict(zip(wanted, (2.2, 1.2), strict=True))
    stops = {
        name: make(draft, brook, worths[name])
        for name, make in _MAKERS.items()
        if name in wanted and (len(brook) or name not in _ON_THE_BROOK)
    }
    passed = [stop for name in wanted if (stop := stops.get(name)) is not None]
    _add_trail(draft, brook, passed[0] if passed else np.zeros(2))
    if len(on_paths(draft)):
        if "hut" in wanted:
            _add_hut(draft, worths["hut"])
        for sight in (each for each in draft.sights if each.name in ("giant", "ruin")):
            _add_spur(draft, f"{sight.name.title()} Path", sight.point)
    draft.woods *= smoothstep(7, 16, draft.survey.away_from(keep_stage(draft, biome=GLADE)))
    grow(draft)


def _add_waters(draft: Draft) -> Array:
    """Add the brook, and on the artist's land its other waters. Return the brook's rows."""
    drainage, is_own = drainage_of(draft), draft.survey.is_own
    lakes = add_lakes(draft, drainage, "Tarn") if is_own else []
    keys = {"reeds": 0.15, "stones": 1.2, "depth": 0.4}
    brook = add_through_river(
        draft, drainage, "Brook", draft.random("brook").uniform(3.2, 4.8), **keys
    )
    rills = []
    if is_own or brook is None:
        rills = add_rivers(draft, drainage, "Rill", 3.0, 2, lakes, **keys)
    return brook if brook is not None else next(iter(rills), np.empty((0, 3)))


def _add_trail(draft: Draft, brook: Array, stop: Array) -> None:
    """Add a trail from edge to edge, which crosses the brook near the 2D point `stop`."""
    liking = central(draft) - draft.survey.away_from(stop) / 12
    site = bridge_site(draft, brook, liking) if len(brook) else None
    if site and add_road(draft, "Trail", *site, **_TRAIL) is not None:
        draft.sight("bridge", site[0], 2, site[2] - 3, 0.7)
        add_glade(draft, "Bridge Glade", site[0], 7)
    elif (through := building_site(draft, liking.clip(-4.9), radius=1)) is not None:
        add_road(draft, "Trail", through, polar(draft.random("trail").uniform(0, TAU)), **_TRAIL)


def _add_hut(draft: Draft, worth: float) -> None:
    ways = Ways(draft, on_paths(draft))
    liking = (
        3 * central(draft) + smoothstep(22, 10, draft.to_water) + smoothstep(18, 9, draft.to_path)
    )
    spot = building_site(draft, liking, ways.effort, 6)
    keys = {"roof": "#b8683c", "door": "#3f7a96"}
    if spot is not None and add_building(draft, "cottage", "Hut", spot, ways, **keys):
        draft.sight("hut", spot, 6, 4, worth)
        add_glade(draft, "Hut Glade", spot, 14)


def _add_spur(draft: Draft, name: str, spot: Array) -> None:
    """Add a narrow path from the trail to the nearest side of a landmark."""
    ways, away = Ways(draft, on_paths(draft)), draft.survey.away_from(spot)
    is_beside = (away < 16) & (draft.to_building < 1.5 * draft.survey.spacing)
    efforts = np.where(is_beside, ways.effort, np.inf)
    if 6 < efforts.min() < np.inf:
        lead_to(
            draft, name, draft.survey.points[efforts.argmin()], ways, 0.5, width=0.9, flowers=0.3
        )
