"""Where a bridge meets another path over the water, and the height at which both decks lie."""

from dataclasses import dataclass

import numpy as np

from ...geometry.distances import outside_ribbon
from ...geometry.maths import Array, polar, turns
from ...geometry.tracks import runs_of
from .spans import Span

# The least metres from the water up to a junction.
_CLEARANCE = 0.7
# Metres round it within which high banks raise it.
_SURROUNDS = 4.0
# Metres by which one deck lies under the other, so that their boards do not flicker.
_UNDER = 0.02


@dataclass(frozen=True)
class Junction:
    """The metres along a span at which its deck is level, and its height there."""

    start: float
    end: float
    height: float

    def distance(self, along: Array) -> Array:
        return np.abs(along - along.clip(self.start, self.end))


def junctions_of(span: Span) -> list[Junction]:
    """A span's junctions. Their heights come from the place alone, so that both paths agree."""
    way, along, found = span.way, span.along, []
    points, water = way.at(along), way.water(along)
    for other in way.others:
        outside = outside_ribbon(other.rows, points, _SURROUNDS)[0]
        if (outside < 0).all():  # The two share one bridge.
            continue
        for first, last in runs_of(outside < way.half(along)):
            nearest = first + int(outside[first : last + 1].argmin())
            if np.isnan(water[nearest]):
                continue
            banks = way.ground.floor(points[nearest] + polar(turns(16), _SURROUNDS)).mean()
            height = max(water[nearest] + _CLEARANCE, banks) - _UNDER * (way.rank > other.rank)
            found.append(Junction(float(along[first]), float(along[last]), float(height)))
    return found
