"""How finely a model's vertices are stored.

What Glade's own materials do with each attribute is known, so those are only as fine as shows.
"""

from collections.abc import Sequence

import numpy as np

from ....node_groups.translate.inputs import DEFAULT_UV, TANGENT, Attribute
from ...geometry.maths import Array
from ...rebuild import tags
from ..packing.blocks import FINEST
from ..sampling.surfaces import Surface

# A model with fewer vertices is small however it is stored.
FEW_VERTICES = 256
MILLIMETRE = 2**-10
# In radians: under half a pixel, of 1080 across a view of 50°.
UNSEEN_ANGLE = 2**-11
# The steps across a model, or across the values of an attribute that is not known.
COARSE, FINE = 2**11, 2**16
NORMAL = 2**-8
# Leaves are too small and too many for a degree to show on any one.
LEAF_NORMAL = 2**-5
_MASKS = ("rock", "dirt", "sand", "moss", "needles", "litter", "scree", "snow", "woods")
_STEPS = {
    DEFAULT_UV: 2**-12,
    TANGENT: 2**-4,
    "colour": 2**-9,
    "envelope_normal": LEAF_NORMAL,
    "crown_normal": LEAF_NORMAL,
    "face_normal": LEAF_NORMAL / 2,
    "crown_rise": 2**-5,
    **dict.fromkeys(("shelter", "twig", "hollow", "openness"), 2**-6),
    **dict.fromkeys(("path", *(f"ground_{name}" for name in _MASKS)), 2**-6),
}


def attribute_step(name: str) -> float:
    """The step of an attribute that one of Glade's materials reads, whatever its values are."""
    return _STEPS.get(name, 16 / FINE)


class Precision:
    """The steps of one level of a model. Its parts share one for positions, or seams would open."""

    def __init__(self, surfaces: Sequence[Surface], distance: float) -> None:
        """The level is seen from `distance` on."""
        points = np.nan_to_num(np.vstack([np.empty((0, 3)), *(s.positions for s in surfaces)]))
        self._is_exact = len(points) < FEW_VERTICES
        self._is_known = all(s.material and s.material.get(tags.KEY) for s in surfaces)
        size = float(np.ptp(points, axis=0).max()) if len(points) else 0
        self._position = min(size / FINE, MILLIMETRE / 16)
        if self._is_known:
            near = min(size / COARSE, MILLIMETRE)
            self._position = min(max(near, distance * UNSEEN_ANGLE), size / COARSE * 8)

    def steps(self, surface: Surface, stored: Sequence[Attribute]) -> list[float]:
        """One for each number of the position, the normal and the `stored` attributes."""
        if self._is_exact:
            return [FINEST] * (6 + sum(each.width for each in stored))
        is_leaves = any(each.name == "envelope_normal" for each in stored)
        normal = 1 / FINE if not self._is_known else LEAF_NORMAL if is_leaves else NORMAL
        steps = [self._position] * 3 + [normal] * 3
        for each in stored:
            steps += [self._step(each, surface.read(each))] * each.width
        return steps

    def _step(self, attribute: Attribute, values: Array) -> float:
        if not self._is_known:
            return FINEST
        largest = float(np.abs(np.nan_to_num(values)).max(initial=0))
        # An edited material may tile an image many times, or read any attribute as it likes.
        return _STEPS.get(attribute.name, min(largest, 1) / FINE * 16)
