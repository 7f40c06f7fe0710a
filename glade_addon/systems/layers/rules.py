"""The rules that thin a layer. Each measures something about the ground, and they multiply."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.ground import Ground
from ...recipe import Range
from .settings import Layer

# Metres over which a slope is measured.
_STEP = 1e-3


class Rule(NamedTuple):
    """A limit on where a layer's copies stand, by one measure of the ground.

    It is fully met where its measure is within `limits`, and not at all `edge` outside them.
    """

    measure: Callable[[Ground, Array], Array]
    limits: Range
    edge: float

    def share(self, ground: Ground, points: Array) -> Array:
        values, (low, high) = self.measure(ground, points), self.limits
        outside = np.maximum(low - values, values - high)
        return smoothstep(self.edge, 0, outside) if self.edge else outside <= 0


def rules_of(layer: Layer) -> list[Rule]:
    """A layer's rules, leaving out those that exclude nothing."""
    rules = {
        "slope": Rule(_slope, layer.slope, layer.slope_edge),
        "height": Rule(_height, layer.height, layer.height_edge),
    }
    return [rule for name, rule in rules.items() if rule.limits != getattr(Layer, name)]


def share_met(rules: list[Rule], ground: Ground, points: Array) -> Array:
    """From 0 to 1, the share of its density that a layer has at each 2D point."""
    shares = np.ones(len(points))
    for rule in rules:
        left = np.flatnonzero(shares)
        shares[left] *= rule.share(ground, points[left])
    return shares


def _slope(ground: Ground, points: Array) -> Array:
    """The slope in degrees at each 2D point, of the very face that is drawn there."""
    here, east, north = (_height(ground, points + to) for to in (0, (_STEP, 0), (0, _STEP)))
    return np.degrees(np.arctan2(np.hypot(east - here, north - here), _STEP))


def _height(ground: Ground, points: Array) -> Array:
    return ground.seat(points)[:, 2]
