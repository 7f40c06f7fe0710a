"""A valley's waters, ways and buildings."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import Array, distance, distance_to_segment, smoothstep
from ....geometry.tracks import Track, left_of, runs_of
from ...composing.crags import add_crag
from ...composing.draft import Draft
from ...composing.regions import numbered
from ...composing.sites import best_of, building_site, keep_stage, room
from ...composing.waters import (
    add_fall,
    add_lakes,
    add_rivers,
    add_through_river,
    bank_site,
    bridge_site,
    drainage_of,
)
from ...composing.ways import Ways, add_building, add_road, on_paths
from .character import Character, character_of
from .growth import plant

_IDEAS_WORTH = 2.6
_ROOFS = ("#c4714f", "#6488a8", "#b5563f", "#8a6f9c", "#5f9484")
_LAKE = {"depth": 2.2, "stones": 0.35, "lilies": 0.8}
_ROCK = {"ledges": 1.35, "moss": 0.3}
_DOORS = ("#3f9a96", "#c2553f", "#3f6fae", "#d9a441")


def compose(draft: Draft) -> None:
    kind = character_of(draft.seed)
    river, fall = _waters(draft, kind)
    heart = _bridge(draft, river, fall)
    if len(starts := on_paths(draft)):
        # The ways are found anew each time, so that they go round what has been built.
        if river is not None:
            _mill(draft, river, heart, fall, Ways(draft, starts))
        _cottages(draft, kind, heart, starts)
        if (draft.to_lake < 0).any():
            _jetty(draft, heart, Ways(draft, starts))
        _fence(draft, heart)
    draft.sights = [
        replace(each, worth=_IDEAS_WORTH) if each.name == kind.idea else each
        for each in draft.sights
    ]
    keep_stage(draft)
    plant(draft, kind.growth, heart)


def _waters(draft: Draft, kind: Character) -> tuple[Array | None, Array | None]:
    """Add the waters and the rock. Return the main river's rows, and its lowest fall's point."""
    survey, drainage = draft.survey, drainage_of(draft)
    # A wide land's waters are long, and a glade holds only so many metres of curve.
    many = 3 if survey.half < 600 else 2 if survey.half < 1200 else 1
    lakes = add_lakes(
        draft, drainage, "Lake", many if survey.is_own else int(kind.lake > 0), **_LAKE
    )
    width = kind.river * float(np.clip(survey.half / 100, 0.35, 1))
    river = add_through_river(draft, drainage, "River", width, depth=0.7, stones=0.7)
    if river is None:
        rivers = add_rivers(
            draft, drainage, "River", 1.3 * width, 4 if survey.half < 1200 else 2, lakes
        )
        river = max(rivers, key=len, default=None)
    falls: list[Array] = []
    for height in sorted(kind.falls, reverse=True):
        name, height = numbered("Fall", len(falls) + 1), height * min(survey.half / 100, 1) + 0.3
        fall = None if river is None else add_fall(draft, name, river, height, **_ROCK)
        if fall is not None:
            draft.sight(name.lower(), fall, height, width, 1.4 if not falls else 1.0)
            falls.append(fall)
    if most := many - 1 if survey.is_own else kind.brooks:
        add_rivers(draft, drainage_of(draft), "Brook", 0.75 * width, most, lakes, reeds=0.4)
    lowest = min(falls, key=lambda at: float(survey.at(survey.heights, at)), default=None)
    for number in range(1, kind.crags + 1):
        liking = draft.noise(f"crag {number}", 50) - _away(draft, lowest) / 90
        add_crag(draft, numbered("Crag", number), liking, 5 + number, **_ROCK)
    if (is_lake := draft.to_lake < 0).any():
        middle = survey.points[draft.to_lake.argmin()]
        draft.sight("lake", middle, 1, survey.spacing * np.sqrt(is_lake.sum() / np.pi), 1.1)
    return river, lowest


def _bridge(draft: Draft, river: Array | None, fall: Array | None) -> Array:
    """Add the lane, which crosses the river in sight of the fall. Return where it does."""
    wanted = draft.random("bridge").uniform(34, 46)
    site = None if river is None else bridge_site(draft, river, _below(draft, fall, wanted))
    if site and add_road(draft, "Lane", *site, width=1.9) is not None:
        draft.sight("bridge", site[0], 2, site[2] - 3, 1.1)
        return site[0]
    liking = (
        np.minimum(room(draft), 12) - 40 * draft.grades + draft.survey.inset / draft.survey.half
    )
    middle = draft.survey.points[liking.argmax()]
    add_road(draft, "Lane", middle, np.array([1.0, 0.0]), width=1.9)
    return middle


def _mill(draft: Draft, river: Array, heart: Array, fall: Array | None, ways: Ways) -> None:
    rng = draft.random("mill")
    liking = _below(draft, fall, rng.uniform(17, 26)) - draft.survey.away_from(heart) / 60
    liking -= 3 * smoothstep(14, 8, draft.survey.away_from(heart))
    if fall is not None:  # From the bridge, it stands beside the fall and not before it.
        aside = distance_to_segment(draft.survey.points, fall, heart).reshape(liking.shape)
        liking += 0.45 * aside.clip(max=10)
    spot = bank_site(draft, river, np.where(np.isfinite(ways.effort), liking, -99), 3.4)
    look = {"roof": rng.choice(_ROOFS[:3]).item(), "size": 1.15}
    if spot is not None and add_building(draft, "water_mill", "Mill", spot, ways, **look):
        draft.sight("mill", spot, 7, 4.5, 1.5)


def _jetty(draft: Draft, heart: Array, ways: Ways) -> None:
    is_shore = (np.abs(draft.to_lake - 4) < 1.6) & (draft.to_water > draft.to_lake - 0.1)
    is_shore &= (
        np.isfinite(ways.effort) & (draft.to_building > 6) & (draft.to_path > draft.to_lake + 2)
    )
    spot = best_of(draft, -np.abs(draft.survey.away_from(heart) - 35) - ways.effort / 4, is_shore)
    if spot is not None and add_building(draft, "jetty", "Jetty", spot, ways, length=7.0):
        draft.sight("jetty", spot, 1.5, 5, 0.7)


def _cottages(draft: Draft, kind: Character, heart: Array, starts: Array) -> None:
    """A hamlet along the lane, at whose 2D `starts` their paths may join it."""
    rng, from_heart = draft.random("cottages"), draft.survey.away_from(heart)
    liking = 1.5 * draft.noise("hamlet", 45) - np.abs(from_heart - 34) / 25
    # The mill and the falls keep some open ground round them.
    liking -= 2.5 * smoothstep(20, 9, np.minimum(draft.to_building, draft.to_cliff))
    liking = np.where(draft.to_path < 9 + draft.survey.spacing, liking.clip(-4), -9)
    for number in range(1, kind.cottages + 1):
        ways = Ways(draft, starts)
        if (spot := building_site(draft, liking, ways.effort, 4.4)) is None:
            return
        look = {"roof": rng.choice(_ROOFS).item(), "door": rng.choice(_DOORS).item()}
        name, length = numbered("Cottage", number), round(rng.uniform(4.4, 6.4), 1)
        add_building(draft, "cottage", name, spot, ways, length=length, **look)
        if number == 1:
            draft.sight("cottage", spot, 5, 4, 0.8)
            liking = liking + 2 * smoothstep(35, 10, draft.survey.away_from(spot)) * (liking > -5)


def _fence(draft: Draft, heart: Array) -> None:
    """Rails beside the lane, along its longest free stretch near the bridge."""
    survey, lane = draft.survey, Track(draft.lines["Lane"][:, :2])
    along = lane.steps(4.0)
    stretches = []
    for side in (-1, 1):
        points = lane.at(along) + side * 2.3 * left_of(lane.heading(along, 3.0))
        is_free = (survey.at(room(draft), points) > 3.5) & (distance(points, heart) < 55)
        is_free &= survey.at(draft.to_path, points) > 0.9
        stretches += [points[first : last + 1] for first, last in runs_of(is_free)]
    if len(longest := max(stretches, key=len, default=())) > 3:
        draft.add("fence", "Fence", longest[:10], crookedness=0.7)


def _away(draft: Draft, point: Array | None) -> Array:
    return draft.survey.away_from(np.zeros(2) if point is None else point)


def _below(draft: Draft, fall: Array | None, wanted: float) -> Array:
    """A map that likes land about so far downstream of a fall, or else the middle of the square."""
    if fall is None:
        return -3 * _away(draft, None) / draft.survey.half
    top = draft.survey.at(draft.survey.heights, fall)
    return -np.abs(_away(draft, fall) - wanted) / 10 - 3 * smoothstep(1.5, 3, draft.heights - top)
