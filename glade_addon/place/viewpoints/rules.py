"""A landscape painter's rules. Each gives every sketch a mark from 0 to 1."""

import numpy as np

from ...geometry.maths import Array, distance, lifted, polar, smoothstep, turns
from .measures import (
    WIDEST_THING,
    area,
    company,
    facing_of,
    has_lake,
    has_sea,
    screens,
    sea_horizon,
    turn_from,
)
from .scenery import ASPECT, Scenery, Subject, in_picture
from .sketches import COLUMNS, Sketches
from .trials import ideal_share, targets_of

# Metres at which one plane of a picture gives way to the next.
_PLANES = (12, 35, 100, 300, 900)
# The most points of paths, and of streams, that are looked for.
_MOST_POINTS = 220
# How high the foot of a picture reaches, which is two fifths of it.
_FOOT = -0.2


def scores(scenery: Scenery, seen: Sketches, light: float) -> Array:
    """The marks multiplied, so that no virtue makes up for a grave fault.

    `light` is the bearing of the sun. Each weight is the share of a score that its rule can take.
    """
    is_open = ~seen.is_under_trees
    weighed = (
        (0.98, _subject_size(scenery, seen)),
        (0.95, _subject_upright(scenery, seen)),
        (0.25, _subject_on_third(seen)),
        (0.92, _subject_front(scenery, seen)),
        (0.55, company(scenery, seen)),
        (0.999, _nothing_cropped(scenery, seen)),
        (0.8, _nothing_covered(scenery, seen)),
        (0.85, _no_map(scenery, seen)),
        (0.85, _faces_the_water(scenery, seen)),
        (0.75, np.where(is_open, _foreground(seen), _floor(seen))),
        (0.55, _no_lawn(scenery, seen)),
        (0.7, _no_wall(seen)),
        (0.6, _no_near_bank(seen)),
        (0.5, _subject_grounded(seen)),
        (0.5, _planes(seen)),
        (0.4, _distance(seen) * is_open),
        (0.6, np.where(is_open, _sky(seen), 0.8)),
        (0.3, _skyline(seen) * is_open),
        (0.8 if scenery.is_forest else 0.6, _leading_line(scenery, seen)),
        (0.55, smoothstep(0, 0.16, area(seen, seen.is_wet))),
        (0.25, _wing(seen)),
        (0.8, _open_middle(seen)),
        (0.7, _clear_of_woods(scenery, seen)),
        (0.75, _uncluttered(scenery, seen)),
        (0.8 if scenery.is_forest else 0.4, _light(seen, light)),
        (0.9, _own_ground(seen)),
        (0.6, smoothstep(26, 4, seen.trials.rises)),
        (0.97, 1.0 * (seen.is_under_trees | (not scenery.is_forest))),
    )
    worths = np.array([each.worth for each in scenery.subjects])[seen.trials.subjects]
    return np.sqrt(worths) * np.prod([1 - weight * (1 - mark) for weight, mark in weighed], axis=0)


def _faces_the_water(scenery: Scenery, seen: Sketches) -> Array:
    """No picture turns its back on a lake, or on the open sea."""
    if has_sea(scenery):
        return smoothstep(0, 0.15, sea_horizon(scenery, seen))
    return np.maximum(smoothstep(0, 0.025, area(seen, seen.is_wet)), not has_lake(scenery))


def _no_map(scenery: Scenery, seen: Sketches) -> Array:
    """No house is seen from so high that the land lies round it like a map."""
    across, up, depth, _ = seen.project(targets := targets_of(scenery))
    radii, heights = np.array([(each.radius, each.height) for each in scenery.subjects]).T
    is_shown = (heights > 4) & (radii < WIDEST_THING) & (abs(across) < 1) & (abs(up) < 1)
    is_large = smoothstep(0.03, 0.07, radii / (seen.trials.spreads[:, None] * depth))
    dips = (seen.eyes[:, 2:] - targets[:, 2]) / depth
    return 1 - (is_shown * is_large * smoothstep(0.12, 0.24, dips)).max(axis=1)


def _nothing_covered(scenery: Scenery, seen: Sketches) -> Array:
    """No sight stands half behind a house or a lone tree, as a fall may behind its mill."""
    across, up, depth, shows = seen.project(targets_of(scenery))
    radii, worths = np.array([(each.radius, each.worth) for each in scenery.subjects]).T
    own = (radii / (seen.trials.spreads[:, None] * depth))[..., None]
    middles, halves, tops, depths = (each[:, None] for each in screens(scenery, seen))
    overlaps = smoothstep(1.0, 0.6, abs(across[..., None] - middles) / (halves + own))
    is_behind = (depth[..., None] > depths + 4) & (up[..., None] < tops) & (halves > 0.5 * own)
    counts = shows & (worths >= 1) & (radii < WIDEST_THING) & (own[..., 0] > 0.03)
    return 1 - (overlaps * is_behind * counts[..., None]).max(axis=(1, 2), initial=0)


def _uncluttered(scenery: Scenery, seen: Sketches) -> Array:
    """Few houses and lone trees stand across the picture before the subject."""
    middles, halves, tops, depths = screens(scenery, seen)
    is_before = (depths < 0.85 * distance(seen.targets, seen.eyes)[:, None]) & (tops > 0)
    widths = (middles + halves).clip(-0.75, 0.75) - (middles - halves).clip(-0.75, 0.75)
    return smoothstep(0.6, 0.1, (widths * is_before).sum(axis=1))


def _within(low: float, start: float, end: float, high: float, value: Array) -> Array:
    """1 from `start` to `end`, falling to 0 at `low` and at `high`."""
    return smoothstep(low, start, value) * smoothstep(high, end, value)


def _subject_size(scenery: Scenery, seen: Sketches) -> Array:
    spans = np.array([each.span for each in scenery.subjects])[seen.trials.subjects]
    share = spans / (2 * seen.trials.spreads * distance(seen.targets, seen.eyes))
    # A subject that is somewhat small leaves room for its setting, and one too large does not.
    miss = np.log(share / ideal_share(scenery, spans))
    return np.exp(-((miss / np.where(miss < 0, 0.55, 0.5)) ** 2))


def _subject_upright(scenery: Scenery, seen: Sketches) -> Array:
    """The subject is seen from about its own level, with ground under it in the picture."""
    sizes = np.array([(each.radius, each.height) for each in scenery.subjects])
    radii, heights = sizes[seen.trials.subjects].T
    toward = seen.targets - seen.eyes
    far = distance(toward[:, :2], 0)
    below = heights / 2 + _plinths(scenery)[seen.trials.subjects]
    foot = in_picture((toward[:, 2] - below) / far, seen.tilts, seen.trials.spreads)
    # What is flat, as a lake is, shows only from above.
    dip, is_flat = -toward[:, 2] / far, (heights < 0.25 * radii) & (radii > WIDEST_THING)
    is_spread = 0.3 + 0.7 * _within(0.03, 0.13, 0.3, 0.55, dip)
    return smoothstep(-0.9, -0.55, foot) * np.where(is_flat, is_spread, smoothstep(0.3, 0.1, dip))


def _plinths(scenery: Scenery) -> Array:
    """How high each subject stands over water that is all round it, as a sea stack's top does."""
    at = np.array([each.at for each in scenery.subjects])
    radii = np.array([each.radius for each in scenery.subjects])
    around = at[:, None] + polar(turns(8), 1.5 * radii[:, None] + 4)
    is_islet = scenery.is_wet.take(scenery.nodes(around)).mean(axis=1) > 0.6
    return is_islet * (scenery.surface(at) - scenery.surface(around).min(axis=1)).clip(0)


def _subject_on_third(seen: Sketches) -> Array:
    toward = seen.targets - seen.eyes
    rise = toward[:, 2] / distance(toward[:, :2], 0)
    return smoothstep(0.4, 0.1, abs(abs(in_picture(rise, seen.tilts, seen.trials.spreads)) - 1 / 3))


def _subject_front(scenery: Scenery, seen: Sketches) -> Array:
    """A house shows its door, a bridge its side and a fall its face."""
    marks = np.full(len(seen.eyes), 0.92)
    for index, subject in enumerate(scenery.subjects):
        if subject.fronts and len(rows := np.flatnonzero(seen.trials.subjects == index)):
            marks[rows] = _faced(subject, seen.eyes[rows])
    return marks


def _faced(subject: Subject, eyes: Array) -> Array:
    """How well each eye sees one of a subject's fronts."""
    facing = facing_of(subject, eyes)
    # What has only one front, as a fall has, is nothing from behind.
    if len(subject.fronts) == 1:
        return smoothstep(0.1, 0.8, facing)
    return 0.6 + 0.4 * smoothstep(-0.1, 0.7, facing)


def _clear_of_woods(scenery: Scenery, seen: Sketches) -> Array:
    """No wood begins just before the eye, where one crown would fill a side of the picture."""
    ahead = polar(seen.bearings[:, None] + np.linspace(-0.7, 0.7, 5), scenery.tree_height)
    cover = scenery.cover.take(scenery.nodes(seen.eyes[:, None, :2] + ahead)).max(axis=1)
    return np.maximum(smoothstep(0.5, 0.1, cover), scenery.is_forest)


def _nothing_cropped(scenery: Scenery, seen: Sketches) -> Array:
    """No building or bridge looms before the eye, or is cut by the frame."""
    across, up, depth, _ = seen.project(targets_of(scenery))
    radii, heights = np.array([(each.radius, each.height) for each in scenery.subjects]).T
    radii = radii * ((heights > 0) & (radii < WIDEST_THING))
    halves = radii / (seen.trials.spreads[:, None] * depth)
    # From on or beside even a short bridge, its parapet would loom.
    reach = np.maximum(2.5 * radii, 10 * (radii > 0))
    is_near = distance(targets_of(scenery)[:, :2], seen.eyes[:, None, :2]) < reach
    talls = np.maximum(radii, 0.5 * heights) / (seen.trials.spreads[:, None] * depth * ASPECT)
    outside = np.maximum(
        (abs(across) - 1) / np.maximum(halves, 1e-6), (abs(up) - 1) / (talls + 1e-6)
    )
    is_cut = (depth > 1) & ((abs(outside) < 1.2) | ((outside < 0) & (halves > 0.35)))
    faults = np.maximum(is_near, is_cut * smoothstep(0.02, 0.1, halves))
    # In a village some house is nearly always cut, which must not excuse cutting its tower.
    return (1 - 0.95 * faults.max(axis=1)) * (1 - 0.95 * (faults * (heights > 10)).max(axis=1))


def _foreground(seen: Sketches) -> Array:
    """Near land carries the picture, but is never a wall of grass."""
    near = np.minimum(0.4 * distance(seen.targets, seen.eyes), 28)[:, None, None]
    is_dry = 1 - 0.5 * seen.is_wet
    return _within(-0.12, 0.08, 0.22, 0.5, area(seen, (seen.depths < near) * is_dry))


def _floor(seen: Sketches) -> Array:
    """Under trees the floor shows, but leaves most of the picture to the trunks."""
    return _within(0.08, 0.25, 0.42, 0.7, area(seen, seen.depths < 40))


def _no_lawn(scenery: Scenery, seen: Sketches) -> Array:
    """Water, rock or a path breaks up the foot of the picture."""
    foot = np.diff(seen.reached.clip(-1, _FOOT), axis=2, prepend=-1) / (1 + _FOOT)
    broken = (foot * (seen.is_wet | seen.is_steep)).sum(axis=2).mean(axis=1)
    if len(points := scenery.paths[:: len(scenery.paths) // _MOST_POINTS + 1]):
        _, up, _, shows = seen.project(lifted(points, scenery.surface(points) + 0.6))
        broken += 0.2 * (shows * smoothstep(_FOOT - 0.1, -0.7, up)).max(axis=1)
    return smoothstep(0, 0.35, broken)


def _no_wall(seen: Sketches) -> Array:
    """No near face of rock or steep bank takes up much of the picture."""
    return smoothstep(0.4, 0.15, area(seen, seen.is_steep & (seen.depths < 50)))


def _no_near_bank(seen: Sketches) -> Array:
    """The ground at one's feet climbs no side of the picture."""
    reached = seen.reached[..., np.searchsorted(seen.depths, 11)]
    return smoothstep(0.1, -0.45, reached.max(axis=1))


def _subject_grounded(seen: Sketches) -> Array:
    """The ground before the subject shows, so that it stands on something."""
    far, rows = distance(seen.targets[:, :2], seen.eyes[:, :2]), np.arange(len(seen.eyes))
    column = np.abs(COLUMNS - seen.trials.sides[:, None] / 3).argmin(axis=1)
    before = (seen.depths > 0.55 * far[:, None]) & (seen.depths < far[:, None])
    areas = (seen.areas * ~seen.is_wooded)[rows, column] * len(COLUMNS)
    return smoothstep(0, 0.05, (areas * before).sum(axis=1))


def _planes(seen: Sketches) -> Array:
    """The land is shared among many depths, with ridges that overlap."""
    by_step, plane = seen.areas.sum(axis=1), np.searchsorted(_PLANES, seen.depths)
    shares = by_step @ (plane[:, None] == np.arange(len(_PLANES) + 1)) + 1e-9
    shares /= shares.sum(axis=1, keepdims=True)
    planes = np.exp(-(shares * np.log(shares)).sum(axis=1))
    shows = seen.areas > 1e-4
    overlaps = (shows[..., 2:] & ~shows[..., 1:-1] & ~shows[..., :-2]).sum(axis=2).mean(axis=1)
    return smoothstep(1.5, 4.8, planes) * (0.7 + 0.3 * smoothstep(0.5, 3, overlaps))


def _distance(seen: Sketches) -> Array:
    """Somewhere the eye can travel far."""
    far = min(max(0.22 * seen.depths[-1], 150), 600)
    return smoothstep(0, 0.09, area(seen, seen.depths > far))


def _sky(seen: Sketches) -> Array:
    """About a third is sky, and no summit is cut off."""
    is_whole = smoothstep(1.05, 0.85, seen.reached[:, 1:-1, -1].max(axis=1))
    return _within(0.03, 0.2, 0.42, 0.68, 1 - seen.areas.sum(axis=(1, 2))) * (0.4 + 0.6 * is_whole)


def _skyline(seen: Sketches) -> Array:
    """The skyline rises and falls."""
    return smoothstep(0, 0.16, seen.reached[..., -1].clip(-1, 1).std(axis=1))


def _leading_line(scenery: Scenery, seen: Sketches) -> Array:
    """A path or a stream starts at the picture's foot, and climbs through it toward the middle."""
    marks = [np.zeros(len(seen.eyes))]
    for line in filter(len, (scenery.paths, scenery.streams)):
        away = distance(line[:, None], seen.eyes[:: len(seen.eyes) // 12 + 1, :2]).min(axis=1)
        chance = np.cumsum(1 / (away + 30))
        points = line[np.unique(np.searchsorted(chance, np.linspace(0, chance[-1], _MOST_POINTS)))]
        points = lifted(points, scenery.surface(points) + 0.6)
        across, up, depth, shows = seen.project(points)
        shows &= np.abs(across) < 0.55 - 0.35 * np.minimum(up, 0)
        low = np.where(shows, up, 1).min(axis=1)
        high = np.where(shows, up, -1).max(axis=1)
        nearest, furthest = np.where(shows, depth, 1e5).min(axis=1), (shows * depth).max(axis=1)
        # From a low angle, the grass on its near side hides it.
        slant = (shows * (seen.eyes[:, 2:] - points[:, 2]) / depth).sum(axis=1)
        is_open = 0.4 + 0.6 * smoothstep(0.04, 0.16, slant / np.maximum(shows.sum(axis=1), 1))
        climbs = is_open * smoothstep(0.1, 0.8, high - low) * smoothstep(1.3, 4, furthest / nearest)
        marks.append(climbs * (0.5 + 0.5 * smoothstep(-0.3, -0.75, low)))
    return 0.8 * np.max(marks, axis=0) + 0.2 * np.sum(marks, axis=0).clip(1, 2) - 0.2


def _wing(seen: Sketches) -> Array:
    """Near trees close the side that is away from the subject, as a stage's wing does."""
    is_wing = (seen.trials.sides[:, None] * COLUMNS < -0.5)[..., None] & (seen.depths < 70)
    return _within(0, 0.05, 0.14, 0.26, area(seen, is_wing & seen.is_wooded))


def _open_middle(seen: Sketches) -> Array:
    """No near wood or bank walls off the middle of the picture."""
    near = np.minimum(0.7 * distance(seen.targets, seen.eyes), 70)
    step = np.searchsorted(seen.depths, near).clip(1, len(seen.depths)) - 1
    reached = seen.reached[np.arange(len(step)), :, step][:, np.abs(COLUMNS) < 0.5]
    crowns = seen.is_wooded & (seen.depths < near[:, None, None]) & (abs(COLUMNS) < 0.6)[:, None]
    return (1 - smoothstep(0.05, 0.6, reached).mean(axis=1)) * smoothstep(
        0.2, 0.03, area(seen, crowns)
    )


def _light(seen: Sketches, light: float) -> Array:
    """Light from the side models the forms. In a wood it may also come through the leaves."""
    turn = turn_from(seen, light)
    in_wood = np.interp(turn, (0, 30, 70, 120, 180), (0.3, 0.7, 1, 0.9, 0.4))
    in_open = np.interp(turn, (0, 40, 80, 130, 180), (0.1, 0.45, 1, 1, 0.45))
    return np.where(seen.is_under_trees, in_wood, in_open)


def _own_ground(seen: Sketches) -> Array:
    """The land beyond the detailed square is fit only for the distance."""
    is_bare = seen.is_beyond & ~seen.is_wet & (seen.depths < 200)
    # Its coarse trees stand up into a picture that shows none of its ground.
    is_close = (is_bare & (seen.depths < 45)).any(axis=2).mean(axis=1)
    return smoothstep(0.15, 0, area(seen, is_bare)) * smoothstep(0.5, 0, is_close)
