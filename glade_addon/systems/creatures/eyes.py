"""An eye that is drawn on a head, and that a bone closes by sliding down the face."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.fillets import filled, laid_on, oval, stroke
from ...geometry.maths import Array, blend, smoothstep
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import Bone, painted


@dataclass(frozen=True)
class Eye:
    """A right eye, as seen from the side that it is `facing`. Its outer corner is on the left.

    `top` and `bottom` are how far its lids arch, and `slant` lifts the outer corner. These, and
    the half widths and heights of `iris` and `pupil`, are in units of its half `width`.
    """

    centre: ArrayLike
    facing: ArrayLike
    width: float
    top: float
    bottom: float
    slant: float
    iris: tuple[float, float]
    pupil: tuple[float, float]

    def lids(self, x: Array) -> tuple[Array, Array]:
        """The heights of the lower and the upper lid."""
        arch = np.maximum(1 - x * x, 0)
        return -self.slant * x - self.bottom * arch**0.7, -self.slant * x + self.top * arch**0.6


def drawn_eye(eye: Eye, skull: Mesh, lid: Bone, iris: tuple[Array, Array], ink: Array) -> Mesh:
    """The eye on a skull. `iris` has its deep and its bright colour.

    It is shut when `lid` has moved by the height of its opening.
    """

    def decal(shape: Mesh, layer: int, colour: str | Array, is_lash: bool = False) -> Mesh:
        x, y = shape.positions.T
        low, high = eye.lids(x)
        y = y if is_lash else np.clip(y, low, high)
        # As the lash comes down, all else is pressed into the lower lid.
        share = ((high if is_lash else y) - low) / (eye.top + eye.bottom)
        flat = replace(shape, positions=np.c_[x, y] * eye.width)
        laid = laid_on(skull, flat, eye.centre, eye.facing, 0.022 * layer * eye.width)
        weights = {lid.name: share, str(lid.parent): 1 - share}
        return replace(painted(laid, colour, "plain" if is_lash else "radiant"), weights=weights)

    along = np.array([1.02, 0.85, 0.45, 0, -0.5, -0.85, -1.05, -1.4])
    widths = np.array([0.01, 0.06, 0.1, 0.12, 0.14, 0.14, 0.1, 0.005])
    lash = stroke(np.c_[along, eye.lids(along)[1] + 0.16 * (along < -1), widths])
    middle = (eye.top - eye.bottom) / 2
    disc = filled(oval(0.08, middle, *eye.iris))
    glow = smoothstep(middle + 0.3, middle - 0.6, disc.positions[:, 1])
    return joined(
        [
            decal(filled(oval(0, middle, 1, eye.top + eye.bottom, 20)), 1, "#fff3e2"),
            decal(disc, 2, blend(*iris, glow)),
            decal(filled(oval(0.1, middle + 0.05, *eye.pupil, 10)), 3, ink),
            decal(filled(oval(-0.14, middle + 0.22, 0.16, 0.16, 8)), 4, "#ffffff"),
            decal(lash, 6, ink, is_lash=True),
        ]
    )
