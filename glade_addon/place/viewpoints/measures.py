"""What sketches show, measured for the rules that mark them."""

import numpy as np

from ...geometry.maths import TAU, Array, lifted, smoothstep
from .scenery import Scenery, Subject
from .sketches import Sketches
from .trials import targets_of

# Metres. A subject with a larger radius is a part of the land, which the frame may cut.
WIDEST_THING = 10.0


def area(seen: Sketches, where: Array) -> Array:
    """The share of each picture that shows these steps."""
    return (seen.areas * where).sum(axis=(1, 2))


def subjects_seen(scenery: Scenery, seen: Sketches) -> tuple[Array, Array, Array, Array]:
    """What `Sketches.project` gives of the subjects. None shows behind a house or a lone tree."""
    across, up, depth, shows = seen.project(targets_of(scenery))
    middles, halves, tops, depths = (each[:, None] for each in screens(scenery, seen))
    is_behind = (abs(across[..., None] - middles) < 1.2 * halves) & (up[..., None] < tops)
    is_behind &= depth[..., None] > depths + 4
    return across, up, depth, shows & ~is_behind.any(axis=2)


def screens(scenery: Scenery, seen: Sketches) -> tuple[Array, Array, Array, Array]:
    """By viewpoint and tall body: its place across, half its width, its top and its depth."""
    bodies = scenery.tall_bodies
    across, up, depth, _ = seen.project(lifted(bodies[:, :2], bodies[:, 2] + bodies[:, 6]))
    return across, (depth > 1) * bodies[:, 4] / (seen.trials.spreads[:, None] * depth), up, depth


def has_sea(scenery: Scenery) -> bool:
    return bool(scenery.is_wet[[0, -1]].mean() + scenery.is_wet[:, [0, -1]].mean() >= 0.2)


def has_lake(scenery: Scenery) -> bool:
    lakes = (each for each in scenery.subjects if each.radius > 1.5 * WIDEST_THING)
    return any(scenery.is_wet.take(scenery.nodes(np.array(each.at))) for each in lakes)


def sea_horizon(scenery: Scenery, seen: Sketches) -> Array:
    """The share of each picture's width in which the open sea shows."""
    is_far = seen.is_wet & (seen.areas > 0) & (seen.depths > 3 * scenery.half_size)
    return is_far.any(axis=2).mean(axis=1)


def company(scenery: Scenery, seen: Sketches) -> Array:
    """Other subjects show too, whole and large enough to know."""
    across, _, depth, shows = subjects_seen(scenery, seen)
    shows[np.arange(len(shows)), seen.trials.subjects] = False
    worths, spans = np.array([(each.worth, each.span) for each in scenery.subjects]).T
    share = spans / (2 * seen.trials.spreads[:, None] * depth)
    each = worths * shows * smoothstep(0.015, 0.1, share) * smoothstep(0.95, 0.75, abs(across))
    return 1 - np.exp(-each.sum(axis=1) / 1.8)


def facing_of(subject: Subject, eyes: Array) -> Array:
    """The cosine of each eye's angle from the nearest of a subject's fronts."""
    x, y = (eyes[:, :2] - subject.at).T
    return np.cos(np.arctan2(y, x)[:, None] - subject.fronts).max(axis=1)


def turn_from(seen: Sketches, light: float) -> Array:
    """Degrees from the sun: 0 for a camera that looks into it, and 180 with it at its back."""
    return np.degrees(np.abs((light - seen.bearings + np.pi) % TAU - np.pi))
