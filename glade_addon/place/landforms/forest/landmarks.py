"""The large ideas of a forest. Each adds itself, and returns a spot for the trail, or None."""

import numpy as np

from ....geometry.grids import blurred
from ....geometry.maths import TAU, Array, distance, polar, smoothstep, turns
from ....geometry.tracks import Track, left_of
from ...composing.draft import Draft
from ...composing.lines import bays
from ...composing.sites import best_of, building_site, prominence, room
from ...composing.waters import add_fall
from .land import FALL_HEIGHT

# The biome of the sunny gaps in the forest.
GLADE = "forest_glade"
# Metres toward the morning sun.
_SUNWARD = polar(np.radians(-57), 9.0)
_MOSSY = {"moss": 0.55, "scree": 0.6}


def add_glade(draft: Draft, name: str, spot: Array, radius: float) -> None:
    """Open the crowns round a 2D point, and toward the sun, whose light must reach it."""
    spot, radius = spot + _SUNWARD, radius + 0.6 * float(distance(_SUNWARD, 0))
    draft.add("area", name, spot, radius=round(radius, 1), biome=GLADE)
    draft.woods *= smoothstep(0.6 * radius, radius + 3, draft.survey.away_from(spot))


def central(draft: Draft) -> Array:
    """A map of 0 at the edge of the square, and 1 well inside it."""
    return smoothstep(0.05, 0.7, draft.survey.inset / draft.survey.half)


def falls(draft: Draft, brook: Array, worth: float) -> Array | None:
    if (spot := add_fall(draft, "Falls", brook, FALL_HEIGHT, **_MOSSY)) is None:
        return None
    draft.sight("falls", spot, FALL_HEIGHT, 6, worth)
    track = Track(brook[:, :2])
    along = track.lengths[distance(track.rows, spot).argmin()]
    add_glade(draft, "Falls Glade", track.at(np.array(along + 6)), 10)
    return track.at(np.array(along + 20))


def gorge(draft: Draft, brook: Array, worth: float) -> Array | None:
    rng, track = draft.random("gorge"), Track(brook).smoothed(2, 9)
    # A fall or a pool may leave room for only a short one.
    for reach in min(rng.uniform(22, 30), 0.4 * draft.survey.half) * np.array([1, 0.7, 0.5]):
        if (middle := _free_reach(draft, track, reach + 6)) is not None:
            break
    else:
        return None
    along = middle + np.linspace(-reach, reach, 9)
    rows, left = track.at(along), left_of(track.heading(along, 8))
    for side, name in ((1, "Gorge"), (-1, "Gorge 2")):
        # It opens toward its ends.
        gaps = rows[:, 2] + rng.uniform(3.8, 5.4, 9) + 5 * np.linspace(-1, 1, 9) ** 4
        line, height = rows[:, :2] + side * left * gaps[:, None], round(rng.uniform(5.5, 8), 1)
        draft.add("cliff", name, line[::side], height=height, depth=28, **_MOSSY)
    # A small sight brings the camera in between the walls.
    draft.sight("gorge", rows[4], 4, 5, worth)
    add_glade(draft, "Gorge Glade", rows[4, :2], 8)
    return track.at(np.array(middle + reach + 9))[:2]


def pool(draft: Draft, brook: Array, worth: float) -> Array | None:
    track = Track(brook)
    radius = min(draft.random("pool").uniform(11, 15), 0.22 * draft.survey.half)
    if (along := _free_reach(draft, track, 1.3 * radius + 2, 25)) is None:
        return None
    spot = track.at(np.array(along))[:2]
    outline = bays(draft.random("pool's shore"), spot, radius)
    draft.add("pond", "Pool", outline, depth=1.5, reeds=0.4, stones=1.5, lilies=1.5)
    draft.sight("pool", spot, 1, radius, worth)
    draft.woods *= smoothstep(-6, 2, draft.to_lake)
    return track.at(np.array(along + radius + 14))[:2]


def giant(draft: Draft, _brook: Array, worth: float) -> Array | None:
    # By the brook it has water, the trail and the bridge to show how large it is.
    liking = smoothstep(22, 9, draft.to_water) + 3 * central(draft) - 4 * blurred(draft.grades, 4)
    has_room = np.minimum(draft.to_cliff, draft.to_lake) > 15
    has_room &= _room(draft) > min(9, draft.survey.half / 3)
    if (spot := best_of(draft, liking, has_room)) is None:
        return None
    draft.tree("Giant", "ancient_oak", spot, 2.9)
    # The sight is its trunk and lowest boughs. No view in a wood takes in the whole crown.
    draft.sight("giant", spot, 16, 7, worth)
    add_glade(draft, "Giant's Glade", spot, 27)
    # Ways then go round it, as they would round a house.
    np.minimum(draft.to_building, draft.survey.away_from(spot) - 6, out=draft.to_building)
    return spot - 12 * spot / max(float(distance(spot, 0)), 1)


def crag(draft: Draft, _brook: Array, worth: float) -> Array | None:
    rng, liking = draft.random("crag"), 0.5 * prominence(draft) + 3 * central(draft)
    if (spot := best_of(draft, liking, _room(draft) > 17)) is None:
        return None
    # From a round knob to a long, bent ridge.
    length, bend = rng.uniform(0.9, 1.7), rng.uniform(-0.035, 0.035)
    along, across = polar(turns(10), rng.uniform(6, 8.5, 10)).T * [[length], [length**-0.6]]
    axes = polar(rng.uniform(0, TAU) + np.array([0, TAU / 4]))
    ring = spot + np.c_[along, across + bend * along**2] @ axes
    draft.add("cliff", "Crag", ring, closed=True, height=round(rng.uniform(6, 9), 1), **_MOSSY)
    draft.tree("Crag Oak", "ancient_oak", spot, 0.95)
    draft.sight("crag", spot, 4, 10, worth)
    add_glade(draft, "Crag Glade", spot, 16)
    return spot - 17 * spot / max(float(distance(spot, 0)), 1)


def ruin(draft: Draft, _brook: Array, worth: float) -> Array | None:
    """A square tower, between the broken walls of a hall and of a yard."""
    rng = draft.random("ruin")
    if (spot := building_site(draft, 3 * central(draft), radius=14)) is None:
        return None
    axes = polar(rng.uniform(0, TAU) + np.array([0, TAU / 4]))
    # Corners, a doorway and a level top tell a building from a heap of stones.
    stone = {"curve": "poly", "width": 0.8, "moss": 0.45}
    hall = np.array([(-2.4, -1.8), (-8, -1.8), (-8, 3.5)]) @ axes
    draft.add("wall", "Ruin", spot + hall, height=3.4, ruin=0.35, **stone)
    yard = np.array([(2.4, -1.8), (7.5, -1.8), (7.5, 2)]) @ axes
    draft.add("wall", "Yard", spot + yard, height=2.0, ruin=0.35, **stone)
    tower = np.array([(1.1, 2), (2, 2), (2, -2), (-2, -2), (-2, 2), (-1.1, 2)]) @ axes
    draft.add("wall", "Tower", spot + tower, height=6.0, ruin=0.2, **stone)
    draft.sight("ruin", spot, 6, 9.5, worth)
    add_glade(draft, "Ruin Glade", spot, 15)
    np.minimum(draft.to_building, draft.survey.away_from(spot) - 9, out=draft.to_building)
    return spot + 15 * axes[1]


def _room(draft: Draft) -> Array:
    return np.where(draft.woods > 0.5, room(draft), 0)


def _free_reach(draft: Draft, track: Track, reach: float, level: float = 0) -> float | None:
    """How far along the brook the best free stretch has its middle. It may prefer `level` land."""
    survey, along = draft.survey, track.steps(2.0)
    points = track.at(along + np.linspace(-reach, reach, 7)[:, None])[..., :2]
    others = np.minimum.reduce([draft.to_cliff, draft.to_lake, draft.to_building, survey.inset])
    is_free = survey.at(others, points).min(axis=0) > 6
    scores = survey.at(survey.inset / survey.half - level * blurred(draft.grades, 12), points[3])
    return float(along[np.where(is_free, scores, -np.inf).argmax()]) if is_free.any() else None
