"""A creature's pose as formulas of its controls and the frame, for drivers and for numpy alike."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import TAU, Array
from ...geometry.posing import euler_matrices

Kind = Literal["turn", "shift", "swell"]
# By bone: amounts along or about its own X, Y and Z.
Amounts = Mapping[str, ArrayLike]
_FUNCTIONS = {"sin": np.sin, "max": np.maximum, "min": np.minimum, "round": np.round, "abs": np.abs}
# An amount below this would not be seen, and is not worth a driver's time.
_LEAST = 0.002


class Channel(NamedTuple):
    bone: str
    kind: Kind
    axis: int


@dataclass(frozen=True)
class Clock:
    """Writes the rhythms of a pose, so that each repeats after `loop` seconds.

    With `is_exact`, a speed that the artist gives is not rounded. A stopped clock has no `fps`.
    `lead` is in seconds, and keeps several creatures out of step.
    """

    fps: float | None
    loop: float
    is_exact: bool = False
    lead: float = 0

    def wave(self, speed: float, lag: float = 0) -> str:
        """A sine of about this many radians a second."""
        fitted = max(round(speed * self.loop / TAU), 1) * TAU / self.loop
        rate = fitted / self.fps if self.fps else 0
        return f"sin({rate:.8g}*(frame-1){fitted * self.lead - lag:+.3f})"

    def blink(self, lag: float) -> str:
        """1 for a moment about every four seconds, and otherwise 0."""
        return f"min(max(130*{self.wave(1.6, lag)}-128.6,0),1)"

    def angle(self, speed: str) -> str:
        """The angle of something that turns at the speed in this control."""
        step = TAU / self.loop
        fitted = speed if self.is_exact else f"round({speed}/{step:.6g})*{step:.9g}"
        return f"{fitted}*(frame-1)/{self.fps:.8g}" if self.fps else "0"


class Formulas:
    """How far each bone is turned, shifted and swollen from its rest, as sums of terms."""

    def __init__(self) -> None:
        self._terms: dict[Channel, list[str]] = defaultdict(list)

    def add(self, weight: str, amounts: Amounts, kind: Kind = "turn") -> None:
        """Add these amounts times `weight`, which must be a product or stand in brackets."""
        for bone, each in amounts.items():
            for axis, amount in enumerate(np.atleast_1d(each).tolist()):
                if abs(amount) >= _LEAST:
                    self._terms[Channel(bone, kind, axis)].append(f"{_number(amount)}*{weight}")

    def add_path(self, share: str, poses: Sequence[Amounts], kind: Kind = "turn") -> None:
        """Add a move through evenly spaced poses, as `share` runs from 0 to 1.

        It adds nothing at the first of them. A fitted cubic stands in for the rest.
        """
        powers = np.linspace(0, 1, len(poses))[:, None] ** (1, 2, 3)
        for bone in poses[0]:
            path = np.unwrap(np.array([pose[bone] for pose in poses], float), axis=0)
            fits = np.linalg.lstsq(powers, path - path[0], rcond=None)[0]
            for axis in np.flatnonzero(np.ptp(path, axis=0) > _LEAST).tolist():
                a, b, c = map(_number, fits[:, axis])
                cubic = f"+{share}*({a}+{share}*({b}{c}*{share}))".replace("(+", "(")
                self._terms[Channel(bone, kind, axis)].append(cubic)

    def add_term(self, channel: Channel, term: str) -> None:
        self._terms[channel].append(f"+{term}")

    def expressions(self) -> dict[Channel, str]:
        """Each channel's formula. That of a swell is the whole scale."""
        return {
            channel: ("1" * (channel.kind == "swell") + "".join(terms)).removeprefix("+")
            for channel, terms in self._terms.items()
        }

    def matrices(self, bones: Sequence[str], values: Mapping[str, Array | float]) -> Array:
        """Each bone's matrix relative to its rest, indexed [moment, bone].

        `values` holds the controls, and an array for `frame`.
        """
        shape = (np.size(values["frame"]), len(bones), 3)
        found = {"turn": np.zeros(shape), "shift": np.zeros(shape), "swell": np.ones(shape)}
        for (bone, kind, axis), expression in self.expressions().items():
            if bone in bones:  # Each expression is Glade's own text.
                found[kind][:, bones.index(bone), axis] = eval(expression, {**_FUNCTIONS, **values})
        matrices = np.tile(np.eye(4), (*shape[:2], 1, 1))
        matrices[..., :3, :3] = euler_matrices(found["turn"]) * found["swell"][..., None, :]
        matrices[..., :3, 3] = found["shift"]
        return matrices


def less(pose: Amounts, base: Amounts) -> dict[str, Array]:
    """What must be added to `base` to give `pose`, for the bones of `pose`."""
    return {bone: np.subtract(each, base.get(bone, 0)) for bone, each in pose.items()}


def _number(value: float) -> str:
    """A signed number in few characters, since a driver has only 255."""
    return re.sub(r"(?<=[+-])0(?=\.\d)", "", f"{round(value, 3):+g}")
