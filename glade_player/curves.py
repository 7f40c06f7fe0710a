"""Tables that the export sampled along the time or along a control."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .folder import Entry
from .maths import Array

TIME = "time"
Row = tuple[float, ...]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    wraps: bool

    def limited(self, value: float) -> float:
        if self.low <= value <= self.high:
            return value
        if self.wraps:
            return self.low + (value - self.low) % (self.high - self.low)
        return min(max(value, self.low), self.high)

    def share(self, value: float) -> float:
        """How far along the axis a value is, from 0 to 1."""
        return (self.limited(value) - self.low) / (self.high - self.low)


class Curve:
    """Rows of any shape, evenly spaced along the axis that `by` names."""

    def __init__(self, by: str, rows: Array) -> None:
        self.by, self._rows = by, rows

    @classmethod
    def of(cls, entry: Entry) -> "Curve":
        return cls(entry["by"], np.array(entry["values"], float))

    def at(self, shares: Mapping[str, float]) -> Array:
        last = len(self._rows) - 1
        if not last:
            return self._rows[0]
        place = shares[self.by] * last
        before = min(int(place), last - 1)
        row = self._rows[before]
        return row + (self._rows[before + 1] - row) * (place - before)

    @property
    def is_constant(self) -> bool:
        return len(self._rows) == 1


class Channel:
    """The largest of several curves. It is worked out again only when one of their axes moves."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._curves = [Curve.of(entry) for entry in entries]
        self._axes = [curve.by for curve in self._curves if not curve.is_constant]
        self._asked: list[float] | None = None
        self._value: Row = ()

    def at(self, shares: Mapping[str, float]) -> Row:
        asked = [shares[axis] for axis in self._axes]
        if asked != self._asked:
            rows = [curve.at(shares).tolist() for curve in self._curves]
            self._asked, self._value = asked, tuple(map(max, zip(*rows, strict=True)))
        return self._value
