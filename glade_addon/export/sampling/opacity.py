"""Whether a material's alpha cuts a shape out, or lets one see through it."""

from collections.abc import Callable
from dataclasses import replace

from bpy.types import Image

from ....node_groups.translate.arrays import evaluate
from ....node_groups.translate.expressions import Expression, Substitution
from ...geometry.maths import Array, stream

_TRIES = 4096


def soft_share(alpha: Expression, pixels: Callable[[Image], Array]) -> float:
    """The share of what shows that is partly clear, with every input tried from 0 to 1."""
    rng = stream(0, "opacity")

    def unfiltered(part: Expression) -> Expression | None:
        if part.operation != "lookup":
            return None
        return replace(part, detail=replace(part.detail, interpolation="Closest"))

    def given(leaf: Expression) -> Array:
        return rng.random((3 if leaf.kind == "vector" else 1, _TRIES))

    found = evaluate(Substitution(unfiltered)(alpha), given, pixels)
    shows = found > 0.05
    return float((shows & (found < 0.95)).sum() / max(shows.sum(), 1))
