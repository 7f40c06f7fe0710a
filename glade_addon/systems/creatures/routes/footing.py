"""Where, and how tilted, a creature stands with every foot on the ground."""

from dataclasses import dataclass

import numpy as np

from ....geometry.maths import GOLDEN_ANGLE, Array, lifted, polar
from .fliers import Flier
from .surroundings import Surroundings

# By how much a foot may miss the ground: in metres, and as a share of the creature's reach.
_MOST_GAP, _MOST_GAP_SHARE = 0.02, 0.05
# In radians.
STEEPEST = 0.5
# How far from a stop it looks for a footing, as a share of its reach.
_SEARCHED = 1.2
_TRIES = 160


@dataclass(frozen=True)
class Footing:
    """The place of a creature's origin, and its tilt. It `is_sound` unless steep, rough or wet."""

    place: Array
    pitch: float
    bank: float
    is_sound: bool


def footing_near(around: Surroundings, flier: Flier, point: Array, heading: float) -> Footing:
    """The sound footing nearest to the ground under a point, or else the one right there."""
    tries = np.arange(_TRIES)
    offsets = polar(GOLDEN_ANGLE * tries, _SEARCHED * flier.reach * np.sqrt(tries / _TRIES))
    points = point + lifted(offsets, flier.reach)
    places, pitch, bank, flaws = footings(around, flier, points, np.full(_TRIES, heading))
    # A stop at the lip of a cliff belongs on top of it, and not at its foot.
    is_level_with = np.abs(places[:, 2] - places[0, 2]) < 0.3 * flier.reach
    best = int(np.argmax((flaws < 1) * (1 + (flaws < 0.5) + 2 * is_level_with)))
    tilt = np.clip([pitch[best], bank[best]], -STEEPEST, STEEPEST).tolist()
    return Footing(places[best], tilt[0], tilt[1], bool(flaws[best] < 1))


def footings(
    around: Surroundings, flier: Flier, points: Array, headings: Array
) -> tuple[Array, Array, Array, Array]:
    """Under each point: the origin's place, the pitch, the bank, and a flaw (sound below 1)."""
    pitch = bank = np.zeros(len(points))
    leans, (x, y, _) = not flier.is_upright, flier.feet.T
    fit = np.linalg.pinv(np.c_[x, y, np.ones(len(x))]) if leans else np.zeros((3, len(x)))
    for _ in range(4 if leans else 1):
        gaps = _gaps(around, points, _turned(flier.feet, pitch, bank, headings))
        right, ahead, _ = fit @ gaps.T
        pitch, bank = (np.clip(each, -1, 1) for each in (pitch + ahead, bank + right))
    feet = _turned(flier.feet, pitch, bank, headings)
    gaps = _gaps(around, points, feet)
    heights = (gaps.max(axis=1) + gaps.min(axis=1)) / 2
    under = (points[:, None, :2] + feet[..., :2]).reshape(-1, 2)
    is_wet = around.ground.water_at(under).reshape(gaps.shape) > gaps + feet[..., 2]
    flaws = np.ptp(gaps, axis=1) / 2 / min(_MOST_GAP, _MOST_GAP_SHARE * flier.reach)
    flaws += is_wet.any(axis=1) | (np.hypot(pitch, bank) > STEEPEST)
    return lifted(points[:, :2], heights), pitch, bank, flaws


def _gaps(around: Surroundings, points: Array, feet: Array) -> Array:
    """How high the origin must be for each foot to touch the ground."""
    under = points[:, None, :2] + feet[..., :2]
    floor = around.floor(under.reshape(-1, 2), points[:, 2].repeat(feet.shape[1]))
    return floor.reshape(under.shape[:2]) - feet[..., 2]


def _turned(feet: Array, pitch: Array, bank: Array, heading: Array) -> Array:
    """The feet under each Euler rotation of (pitch, -bank, heading)."""
    x, y, z = (np.broadcast_to(each, (len(pitch), len(feet))) for each in feet.T)
    y, z = _rotated(y, z, pitch)
    x, z = _rotated(x, z, bank)
    x, y = _rotated(x, y, heading)
    return np.stack([x, y, z], axis=-1)


def _rotated(a: Array, b: Array, angle: Array) -> tuple[Array, Array]:
    cos, sin = np.cos(angle)[:, None], np.sin(angle)[:, None]
    return a * cos - b * sin, a * sin + b * cos
