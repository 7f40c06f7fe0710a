"""The further rules for a place's first picture, from which its idea must be plain."""

import numpy as np

from ...geometry.maths import Array, distance, smoothstep
from .measures import (
    WIDEST_THING,
    area,
    company,
    facing_of,
    has_lake,
    has_sea,
    screens,
    sea_horizon,
    subjects_seen,
    turn_from,
)
from .scenery import ASPECT, Scenery
from .sketches import COLUMNS, Sketches

# Metres from a stream within which a sight belongs to it.
_BANK = 6.0
# The grade from which land that rises toward the sun is in shade.
_SHADED = 0.5


def shows_the_idea(scenery: Scenery, seen: Sketches, light: float) -> Array:
    """A further mark, for a picture with the worthiest subject, a landmark and the water."""
    return (
        _shows_sights(scenery, seen)
        * _shows_water(scenery, seen)
        * _modelled(scenery, seen, light)
        * (0.5 + 0.5 * company(scenery, seen))
        # A long lens leaves out the near plants, and fills the picture's foot with bare far turf.
        * np.where(seen.trials.lenses > 35, 0.3, 1)
    )


def _shown(scenery: Scenery, seen: Sketches) -> tuple[Array, Array]:
    """By viewpoint and subject: how well it shows, and the share of the picture's height it has.

    It shows well from its front, with nothing before it, and clear of the frame.
    """
    across, up, depth, shows = subjects_seen(scenery, seen)
    radii, heights = np.array([(each.radius, each.height) for each in scenery.subjects]).T
    half_width = seen.trials.spreads[:, None] * depth
    sizes = heights / (2 * ASPECT * half_width)
    side = abs(across) + radii * (radii <= WIDEST_THING) / half_width
    shown = shows * smoothstep(0.88, 0.68, side) * smoothstep(0.92, 0.76, abs(up) + sizes)
    for index, subject in enumerate(scenery.subjects):
        is_round_tower = subject.height > 10 and len(subject.fronts) > 1
        if subject.fronts and not is_round_tower:
            shown[:, index] *= smoothstep(-0.1, 0.7, facing_of(subject, seen.eyes))
    return shown, sizes


def _shows_sights(scenery: Scenery, seen: Sketches) -> Array | float:
    shown, sizes = _shown(scenery, seen)
    index = int(np.argmax([each.worth for each in scenery.subjects]))
    main, is_subject = scenery.subjects[index], seen.trials.subjects == index
    far = distance(seen.eyes[:, :2], main.at)
    mark = shown[:, index] * smoothstep(0.08, 0.25, main.span / (2 * seen.trials.spreads * far))
    landmark = _shows_landmark(scenery, shown, sizes)
    if main.radius <= 2 * WIDEST_THING:
        return (0.025 + 0.975 * mark * np.where(is_subject, 1, 0.3)) * landmark
    if scenery.is_wet.take(scenery.nodes(np.array(main.at))):  # A lake has a rule of its own.
        return landmark
    # A mountain is hard to frame, and would lose to any easy view that turns its back on it.
    return 0.005 + 0.995 * mark


def _shows_landmark(scenery: Scenery, shown: Array, sizes: Array) -> Array | float:
    """Water or a shore is no subject by itself: something stands there, too large to miss."""
    worths, heights = np.array([(each.worth, each.height) for each in scenery.subjects]).T
    stands = smoothstep(0.5, 1.1, worths) * (heights >= 4)
    if not stands.any():
        return 1.0
    return 0.02 + 0.98 * (stands * shown * smoothstep(0.08, 0.21, sizes)).max(axis=1)


def _shows_water(scenery: Scenery, seen: Sketches) -> Array | float:
    if has_sea(scenery):
        return _looks_out_to_sea(scenery, seen)
    if has_lake(scenery):
        return _shows_lake(scenery, seen)
    sights = [each for each in scenery.subjects if each.worth > 0.5]
    if not any((distance(scenery.streams, each.at) < _BANK).any() for each in sights):
        return 1.0
    return 0.1 + 0.9 * smoothstep(0.01, 0.1, area(seen, seen.is_wet))


def _modelled(scenery: Scenery, seen: Sketches, light: float) -> Array:
    """A cliff in shade is one grey wall, and one with the sun behind the eye has no form."""
    north, east = np.gradient(scenery.heights, scenery.axis, scenery.axis)
    is_shaded = (east * np.cos(light) + north * np.sin(light)).take(seen.nodes) > _SHADED
    turn = turn_from(seen, light)
    # One step can pass right over a cliff's face, and land on its level top.
    shade = np.maximum(is_shaded, seen.is_steep * smoothstep(90, 55, turn)[:, None, None])
    shaded = smoothstep(0.03, 0.14, area(seen, shade * ~(seen.is_wet | seen.is_wooded)))
    rock = smoothstep(0.05, 0.2, area(seen, seen.is_steep))
    return (1 - 0.9 * shaded) * (1 - 0.6 * rock * smoothstep(140, 170, turn))


def _looks_out_to_sea(scenery: Scenery, seen: Sketches) -> Array:
    """A coast is first seen from the land, with its cliffs against the sea's horizon."""
    horizon = smoothstep(0.05, 0.35, sea_horizon(scenery, seen))
    is_ashore = ~scenery.is_wet.take(scenery.nodes(seen.eyes))
    is_cliff = seen.is_steep & np.roll(seen.is_wet, 1, axis=2) & (seen.depths > 25)
    cliffs = smoothstep(0.003, 0.06, area(seen, is_cliff))
    sea = 0.2 + 0.8 * smoothstep(0.1, 0.25, area(seen, seen.is_wet))
    return sea * (0.02 + 0.98 * horizon) * (0.5 + 0.5 * is_ashore) * (0.04 + 0.96 * cliffs)


def _shows_lake(scenery: Scenery, seen: Sketches) -> Array:
    """A place that has a lake shows more than a sliver of it, beyond a near shore."""
    middles, halves, tops, depths = (each[:, None] for each in screens(scenery, seen))
    is_screened = (abs(COLUMNS[:, None] - middles) < halves) & (tops > -0.3)
    is_hidden = (
        seen.depths > np.where(is_screened, depths, np.inf).min(2, initial=np.inf)[..., None]
    )
    is_lake = seen.is_wet & (seen.depths > 15)
    whole, hidden = area(seen, is_lake), area(seen, is_lake & is_hidden)
    has_shore = 0.4 + 0.6 * smoothstep(0, 0.05, area(seen, ~seen.is_wet & (seen.depths < 40)))
    is_open = 0.15 + 0.85 * smoothstep(0.22, 0.06, hidden / (whole + 1e-6))
    return (0.02 + 0.98 * smoothstep(0.03, 0.16, whole)) * is_open * has_shore
