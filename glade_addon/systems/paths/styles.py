"""The model for each style of crossing, and the style that suits a place."""

from collections.abc import Callable

import numpy as np

from ...geometry.mesh import Mesh
from ...place.crossings import AUTO
from .arch_bridge import arch_bridge
from .junctions import junctions_of
from .pieces import Palette
from .plank_bridge import plank_bridge
from .spans import STEPS, Span
from .stepping_stones import stepping_stones
from .steps import stone_steps, timber_steps

# By style: the role of its object, and the function that models it.
MODELS: dict[str, tuple[str, Callable[[Span, Palette], Mesh]]] = {
    "planks": ("bridge", plank_bridge),
    "arch": ("bridge", arch_bridge),
    "stones": ("stepping_stones", stepping_stones),
    "stone": ("steps", stone_steps),
    "timber": ("steps", timber_steps),
}
WOODEN = ("planks", "timber")
# The metres of water that a dirt path crosses by an arch.
ARCHED = (2.0, 9.0)


def style_of(span: Span, chosen: str) -> str:
    if chosen != AUTO:
        return chosen
    surface = span.way.path.settings.surface
    if span.rule == STEPS:
        return (
            "stone" if surface == "flagstones" or (surface == "dirt" and span.other) else "timber"
        )
    if span.is_narrow:
        return "stones"
    is_wet = span.way.shore(span.along) < 0
    if surface == "boardwalk" or is_wet[0] or is_wet[-1] or junctions_of(span):
        return "planks"
    is_arched = ARCHED[0] < np.count_nonzero(is_wet) * span.way.step < ARCHED[1]
    return "arch" if surface == "flagstones" or is_arched else "planks"
