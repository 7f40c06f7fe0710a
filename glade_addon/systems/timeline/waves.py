"""Sums of sines, which can be both evaluated and written as a driver's expression."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array
from .settings import Timeline


def fitted(speed: float, timeline: Timeline) -> float:
    """The nearest angular speed that turns a whole number of times in the loop, and not zero."""
    step = TAU / timeline.loop
    return float(np.copysign(max(round(abs(speed) / step), 1) * step, speed))


@dataclass(frozen=True)
class Wave:
    """A level plus a sum of sines, whose `terms` are rows of amplitude, angular speed and phase."""

    level: float
    terms: tuple[tuple[float, float, float], ...]

    def at(self, seconds: Array) -> Array:
        return self.level + np.sum([a * np.sin(w * seconds + p) for a, w, p in self.terms], axis=0)

    def expression(self, seconds: str) -> str:
        sines = (f"{a:+.4f}*sin({w:.7f}*{seconds}{p:+.4f})" for a, w, p in self.terms)
        return f"{self.level:.4f}" + "".join(sines)
