"""Named actions, such as a roar: a few keys on the controls of a creature's motion root.

Each action keys all the same controls, so NLA strips of them blend by Replace, and feet stay
planted in the blend. None moves the root. Wing beats, breath and blinks follow the clock, and so
keep their rhythm from one action to the next.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.keys import Keys, eased

# A control's value throughout an action, or its keys as rows of second and value.
Keyed = float | Sequence[tuple[float, float]]


@dataclass(frozen=True)
class NamedAction:
    """One thing that a creature can do.

    `on_ground` is the span of seconds in which its feet are planted, and the root must stand still.
    It is None in flight. A control that `keyed` does not name is zero.
    """

    seconds: float
    loops: bool
    on_ground: tuple[float, float] | None
    keyed: Mapping[str, Keyed]

    def channels(self, controls: Iterable[str]) -> dict[str, Keys]:
        return {name: self._keys(self.keyed.get(name, 0)) for name in controls}

    def _keys(self, keyed: Keyed) -> Keys:
        """A curve that holds its first key from the start, and its last to the end."""
        rows = dict(keyed if isinstance(keyed, Sequence) else [(0, keyed)])
        rows = {0: rows[min(rows)]} | rows | {self.seconds: rows[max(rows)]}
        keys = eased(*np.array([*rows.items()], float).T)
        keys.slopes[[0, -1]] *= self.loops
        return keys


def in_flight(seconds: float, **keyed: Keyed) -> NamedAction:
    return NamedAction(seconds, True, None, keyed)


def on_ground(seconds: float, **keyed: Keyed) -> NamedAction:
    return NamedAction(seconds, True, (0, seconds), keyed)
