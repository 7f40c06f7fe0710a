"""Rows that are evenly spaced along the time, or along a live setting. No bpy."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, interpolated

_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Curve:
    by: str
    values: Array

    def times(self, factor: float) -> "Curve":
        return Curve(self.by, self.values * factor)


@dataclass(frozen=True)
class Control:
    label: str
    low: float
    high: float
    wraps: bool
    by_time: Array

    def looked_up(self, table: Array) -> Array:
        """The table's row at each moment."""
        share = (self.by_time[:, 0] - self.low) / (self.high - self.low)
        places = np.linspace(0, 1, len(table))
        at = share % 1 if self.wraps else share
        return interpolated(at, places, table)


def is_constant(rows: Array) -> bool:
    return bool(
        np.abs(rows - rows[0]).max(initial=0) < _TOLERANCE * max(np.abs(rows).max(initial=0), 1)
    )


def shortened(values: Array) -> Array:
    """As few rows as give the same curve: one if it is constant, two if it is straight."""
    if is_constant(values):
        return values[:1]
    straight = np.linspace(values[0], values[-1], len(values))
    return values[[0, -1]] if np.abs(values - straight).max() < 1e-4 * np.ptp(values) else values
