"""Whether anything is in a camera's way, and how to lift it clear."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...geometry.maths import UP, Array, distance, lifted, polar, turns, unit
from .scenery import ASPECT, HALF_SENSOR, Subject, Surface, View, in_picture

# Metres that an eye keeps from a trunk or a crown, and above the land round it.
ELBOW_ROOM, HEADROOM = 1.2, 1.2
# Half the widest angle, in radians, that is kept clear toward a far subject and a near one.
_CORRIDORS = (0.06, 0.17)
# In the middle of the picture, nothing but the subject may take more than this share of its width.
_BULKIEST_CROWN, _BULKIEST_TRUNK = 0.18, 0.075
# How far the middle reaches across the picture and down it, as shares of the way to its edge.
_MIDDLE_ACROSS, _MIDDLE_DOWN = 0.55, 0.6
# A trunk in the middle cuts the picture in two if it crosses this share of its height.
_TALLEST_TRUNK = 0.4
# The least share of a picture's width at which a second sight counts, and the most.
_SECOND_SIGHT = (0.05, 0.5)
# Metres by which an eye is lifted in turn, until it sees.
_LIFTS = (0.0, *np.geomspace(0.5, 120, 18))


def in_the_way(view: View, bodies: Array) -> Array:
    """Whether each body holds the eye, hides the subject, or fills the middle of the picture."""
    eye, found = np.array(view.eye), np.zeros(len(bodies), bool)
    toward = np.array(view.target) - eye
    far, spread = float(np.hypot(*toward[:2])), HALF_SENSOR / view.lens
    way, ahead = unit(toward[:2]), polar(view.bearing)
    offsets = bodies[:, :2] - eye[:2]
    along, aside = offsets @ way, np.abs(offsets @ (way[1], -way[0]))
    depth, across = offsets @ ahead, np.abs(offsets @ (ahead[1], -ahead[0]))
    is_other = distance(bodies[:, :2], view.subject.at) > 0.7 * view.subject.radius
    clear_to = far - 0.5 * view.subject.radius
    is_near = is_other & (along < clear_to)
    is_before = is_near & (along > 0)
    foot, stem, head, base, top = bodies[:, 2] - eye[2], *bodies[:, 3:].T
    for radius, low, high, bulkiest, is_head in (
        (stem, foot - 1, foot + base, _BULKIEST_TRUNK, False),
        (head, foot + base, foot + top, _BULKIEST_CROWN, True),
    ):
        is_level = (low < ELBOW_ROOM) & (high > -ELBOW_ROOM)
        is_round = is_level & (distance(offsets, 0) < radius + ELBOW_ROOM)
        sighted, slack = along * toward[2] / far, radius * abs(toward[2]) / far
        corridor = along * min(0.7 * view.subject.radius / far, np.clip(7 / far, *_CORRIDORS))
        slack = slack + 0.35 * view.subject.height * along / far
        hides = (aside < radius + corridor) & (low < sighted + slack) & (high > sighted - slack)
        lowest, highest = (
            in_picture(z / np.maximum(depth, 0.1), np.tan(view.pitch), spread) for z in (low, high)
        )
        # What stands beside the eye reaches into the picture with its far side.
        is_central = across - 0.8 * radius < _MIDDLE_ACROSS * spread * (depth + 0.5 * radius)
        is_central &= (lowest < 0.45) & (highest > -_MIDDLE_DOWN)
        # A poplar fills as much by its height as an oak by its width.
        bulk = np.maximum(radius, np.sqrt(radius * np.clip(high - low, 0, None) / 2) * is_head)
        is_large = bulk > bulkiest * spread * depth
        if not is_head:
            is_large |= highest.clip(-1, 1) - lowest.clip(-1, 1) > 2 * _TALLEST_TRUNK
        fills = is_central & is_large & (depth > -0.5 * radius)
        # A wide crown beside the subject or behind it can still hang before it.
        enters = along - np.sqrt(np.clip(radius**2 - aside**2, 0, None))
        overhangs = is_other & (along > 0) & (aside < radius) & (enters < clear_to - 1)
        hides &= is_before | overhangs
        found |= (radius > 0) & (high > low) & (is_round | hides | (is_near & fills))
    return found


def glances(view: View, subjects: Sequence[Subject], surface: Surface) -> Iterator[View]:
    """The same camera with each other sight in its picture as the subject, to keep that clear."""
    reach = 2.5 * distance(np.array(view.eye[:2]), view.subject.at)
    for subject in subjects:
        at, far = np.array([subject.at]), distance(np.array(view.eye[:2]), subject.at)
        least, most = np.multiply(_SECOND_SIGHT, 2 * far * HALF_SENSOR / view.lens)
        if subject != view.subject and far < reach and least < subject.span < most:
            target = (*subject.at, float(surface(at)[0]) + subject.middle)
            glance = replace(view, subject=subject, target=target)
            if _frames_subject(glance) and _least_lift(glance, surface) < 2:
                yield glance


def seated(view: View, surface: Surface) -> View:
    """The view on this surface, lifted as little as lets it see its subject over the land."""
    floor, foot = surface(np.array([view.eye[:2], view.subject.at])).tolist()
    target = (*view.subject.at, foot + view.subject.middle)
    level = replace(view, eye=(*view.eye[:2], floor + view.rise), target=target)
    level = replace(level, pitch=view.pitch + _elevation(level) - _elevation(view))
    return _lifted(level, _least_lift(level, surface))


def cleared(view: View, bodies: Array) -> View | None:
    """The view lifted as little as takes every body out of its way, or None if no lift does."""
    reach = distance(np.array(view.eye[:2]), view.subject.at) + bodies[:, 4] + ELBOW_ROOM
    near = bodies[distance(bodies[:, :2], view.eye[:2]) < reach]
    tried = (_lifted(view, lift) for lift in _LIFTS)
    framed = filter(_frames_subject, tried)
    return next((each for each in framed if not in_the_way(each, near).any()), None)


def _frames_subject(view: View) -> bool:
    """Whether the subject is well inside the picture. A steep view can lose it over an edge."""
    ahead, toward = unit(view.looks_at - view.eye), np.subtract(view.target, view.eye)
    right = unit(np.cross(ahead, UP))
    aside = max(abs(toward @ right), abs(toward @ np.cross(right, ahead)) / ASPECT)
    return bool(aside < 0.89 * (toward @ ahead) * HALF_SENSOR / view.lens)


def _lifted(view: View, lift: float) -> View:
    """The view from higher up, with its subject where it was in the picture."""
    raised = replace(view, eye=(*view.eye[:2], view.eye[2] + lift), rise=view.rise + lift)
    return replace(raised, pitch=view.pitch + _elevation(raised) - _elevation(view))


def _least_lift(view: View, surface: Surface) -> float:
    eye, target = np.array(view.eye), np.array(view.target)
    far = float(distance(target[:2], eye[:2]))
    # The subject's own flank does not count as hiding it.
    last = max(1 - (0.5 * view.subject.radius + 1) / far, 0.3)
    shares = np.union1d(
        np.linspace(0, last, int(np.clip(far, 64, 300))), np.geomspace(min(1 / far, last), last, 24)
    )
    line = eye + shares[:, None] * (target - eye)
    # Grass stands on the land, and near the eye it would hide the most.
    gaps = (surface(line[:, :2]) - line[:, 2]) / (1 - shares) + 0.6
    around = lifted(eye[:2] + polar(turns(8), ELBOW_ROOM), eye[2])
    lift = max(gaps.max(), (surface(around[:, :2]) - eye[2]).max() + HEADROOM)
    return float(lift) + 0.01 if lift > 0 else 0.0


def _elevation(view: View) -> float:
    x, y, z = np.subtract(view.target, view.eye)
    return float(np.arctan2(z, np.hypot(x, y)))
