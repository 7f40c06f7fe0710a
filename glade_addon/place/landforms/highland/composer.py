"""The highland's plan: a tarn and its becks, a trail to a hut on its shore, and woods of fir."""

import numpy as np

from ....geometry.grids import blurred
from ....geometry.maths import TAU, Array, distance, polar, smoothstep, turns, unit
from ....geometry.tracks import left_of
from ...composing.draft import Draft
from ...composing.regions import cover, numbered, top_share
from ...composing.sites import best_of, building_site, keep_stage, prominence, room
from ...composing.waters import add_lakes, add_rivers, drainage_of
from ...composing.ways import STEEPEST, Ways, add_building, add_path, on_paths, steepest_grade
from ...country import Lines, high_ground, lines_of
from .character import character_of
from .land import COUNTRY
from .plants import FIR_WOOD, PASTURE, add_plants

# Metres. A lower hill is no subject for a picture.
_LEAST_PEAK = 25.0
# Metres: the radius of the lookout's wall, and the most that the ground under it may rise.
_SHELTER, _UNEVEN = 3.2, 1.0
_ROOFS = ("#c8553d", "#5680b0", "#d89048", "#b04450")
_WALLS = "#fff0d0"


def compose(draft: Draft) -> None:
    survey, line = draft.survey, lines_of(draft.survey, COUNTRY)
    drainage, rng = drainage_of(draft), draft.random("waters")
    tarns, becks = (3, 4) if survey.is_own else (1, int(rng.integers(2, 4)))
    lakes = add_lakes(draft, drainage, "Tarn", tarns, reeds=0.15, lilies=0.0, stones=0.0)
    add_rivers(draft, drainage, "Beck", 4.0, becks, lakes, reeds=0.0, stones=0.6, speed=1.1)
    if (rise := float(draft.heights.max()) - line.foot) > _LEAST_PEAK:
        draft.sight("peak", survey.points[draft.heights.argmax()], 1, 0.5 * rise, 2.2)
    if lakes:
        middle = survey.points[draft.to_lake.argmin()]
        draft.sight("tarn", middle, 1, float(np.sqrt(lakes[0].area / np.pi)), 1.2)
    _add_trails(draft, line)
    keep_stage(draft, -draft.to_lake / 15, PASTURE)
    _add_woods(draft, line)
    add_plants(draft, line)


def _add_trails(draft: Draft, line: Lines) -> None:
    """A trail comes up from the valley to a hut, with a branch to a jetty and one to a lookout."""
    survey, rng = draft.survey, draft.random("trails")
    above = (draft.heights - line.foot) / (line.trees - line.foot)
    edge = survey.points[(survey.inset.ravel() < 1e-3) & (draft.grades.ravel() < 0.25)]
    from_edge = Ways(draft, edge if len(edge) else survey.points[:1])
    liking = -draft.to_lake / 8 + 2 * draft.noise("hut", survey.half / 3) - 2 * np.abs(above)
    liking += np.minimum(survey.inset / survey.half, 0.5)
    # Across the tarn from the peak, one picture holds all three.
    liking += 3 * (survey.away_from(survey.points[draft.heights.argmax()]) / survey.half).clip(
        max=1.5
    )
    # At the edge it would have no trail, and no grass behind it.
    liking = np.where(survey.inset > 0.2 * survey.half, liking.clip(-4.9), -9)
    hut = building_site(draft, liking, from_edge.effort, 6.0)
    if hut is None:
        return
    ways = Ways(draft, hut)
    valley = ways.exit(12 * (line.foot - draft.heights))
    if valley is None or (way := ways.to(valley)) is None:
        return
    # It stops at the door.
    roof, length = _ROOFS[rng.integers(len(_ROOFS))], round(rng.uniform(5, 6.5), 1)
    is_outside = distance(way, hut) > length + 1
    if is_outside.sum() < 2:
        return
    door = hut + 0.75 * length * unit(way[is_outside][0] - hut)
    add_path(draft, "Trail", np.vstack([door, way[is_outside]]), width=1.3)
    draft.add("cottage", "Hut", hut, roof=roof, walls=_WALLS, length=length)
    draft.sight("hut", hut, 5, 4.5, 1.1)
    _add_neighbours(draft, hut, roof)

    starts, is_steep = on_paths(draft), draft.grades > 0.5
    if rng.random() < 0.7:
        _add_jetty(draft, hut, Ways(draft, starts, np.where(is_steep, np.inf, 0)))
    # The climb keeps to turf, and the wall round its end needs level ground.
    rock = high_ground(draft.seed, survey.axis, draft.heights, survey.half, line)["rock"]
    # It keeps back from bare rock, since a way may step over one node.
    is_rocky = (rock > 0.15) | (blurred((rock > 0.3).astype(float)) > 0)
    ways = Ways(draft, starts, np.where(is_steep | is_rocky, np.inf, 0))
    ring = survey.at(draft.heights, survey.points[:, None] + polar(turns(8), _SHELTER))
    is_level = np.ptp(ring, axis=1).reshape(rock.shape) < _UNEVEN
    is_reached = np.isfinite(ways.effort) & is_level & (blurred(rock) < 0.08)
    is_high = is_reached & (room(draft) > 12) & (draft.to_path > 25) & (above < 1.3)
    view = prominence(draft) + above - survey.away_from(hut) / survey.half
    lookout = best_of(draft, view, is_high & (blurred(draft.grades) < 0.3))
    way = None if lookout is None else ways.to(lookout)
    # A way is judged from node to node, and may step over a bank between two.
    if way is not None and steepest_grade(draft, way) < 1.15 * STEEPEST:
        add_path(draft, "Climb", way, width=0.9)
        _add_shelter(draft, way)


def _add_neighbours(draft: Draft, hut: Array, roof: str) -> None:
    """More huts along the shore by the first, if the seed has a village."""
    rng, away = draft.random("neighbours"), draft.survey.away_from(hut)
    liking = np.where(away < 60, 3 - away / 14 - draft.to_lake / 20, -9)
    for number in range(2, character_of(draft.seed).huts + 1):
        ways = Ways(draft, on_paths(draft), np.where(draft.grades > 0.4, np.inf, 0))
        spot = building_site(draft, liking, ways.effort, 7.0)
        keys = {"roof": roof, "walls": _WALLS, "length": round(rng.uniform(4.5, 8), 1)}
        if spot is not None:
            add_building(draft, "cottage", numbered("Hut", number), spot, ways, **keys)


def _add_shelter(draft: Draft, way: Array) -> None:
    """A ring of dry stone round the end of a way, which is open toward it."""
    x, y = way[-2] - way[-1]
    ring = way[-1] + polar(np.arctan2(y, x) + np.linspace(1.2, TAU - 1.2, 7), _SHELTER)
    draft.add("wall", "Shelter", ring, height=1.4, width=0.7, ruin=0.25, moss=0.3)
    draft.sight("lookout", way[-1], 1.5, 3.5, 0.3)


def _add_jetty(draft: Draft, hut: Array, ways: Ways) -> None:
    """A jetty on the low shore that is nearest to the hut, if there is one."""
    if "Tarn" not in draft.lines:
        return
    survey, shore = draft.survey, draft.lines["Tarn"][:, :2]
    aside = left_of(unit(np.gradient(shore, axis=0))) * (3 + 1.3 * survey.spacing)
    is_left = survey.at(draft.to_lake, shore + aside) > survey.at(draft.to_lake, shore - aside)
    aside *= np.where(is_left, 1, -1)[:, None]
    inland, lengths = shore + aside, np.hypot(*aside.T)
    grades = np.abs(survey.at(draft.heights, inland) - survey.at(draft.heights, shore)) / lengths
    is_free = np.isfinite(ways.effort.take(survey.node_at(inland))) & survey.holds(inland)
    is_free &= (grades < 0.25) & (survey.at(draft.to_water, inland) > 0.7 * lengths)
    is_free &= distance(shore, hut) > 12
    best = np.where(is_free, distance(shore, hut), np.inf).argmin()
    if is_free[best] and (way := ways.to(inland[best])) is not None:
        step = unit(aside[best])
        add_path(draft, "Jetty Path", np.vstack([way, shore[best] + 1.8 * step]), width=0.9)
        draft.add("jetty", "Jetty", shore[best] + 0.5 * step, length=7.0)


def _add_woods(draft: Draft, line: Lines) -> None:
    survey, rng = draft.survey, draft.random("woods")
    reach = line.trees - line.foot
    is_low = draft.heights < line.trees + reach * (0.5 * draft.noise("tree line", 45) - 0.2)
    is_free = is_low & (draft.grades < 0.8) & (draft.to_lake > 1) & (draft.to_building > 12)
    patches = draft.noise("woods", max(survey.half * rng.uniform(0.22, 0.5), 25), 3)
    liking = patches + 0.6 * np.minimum(draft.grades, 0.45) - 0.2 * smoothstep(25, 0, draft.to_path)
    wooded = top_share(liking, character_of(draft.seed).wooded, is_free)
    cover(draft, "Wood", FIR_WOOD, wooded, woods=0.6, most=10, least_area=400)
