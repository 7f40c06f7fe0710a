"""A layer's tint, which is the colour of its object."""

from typing import TYPE_CHECKING, cast

from ....node_groups.systems.layers import alpha_for
from ...geometry.maths import linear_rgb
from ...rebuild.reads import Stage, fact
from .settings import Layer

if TYPE_CHECKING:
    from ..build import Build


def colour_of(layer: Layer) -> list[float]:
    alpha = alpha_for(layer.tint != Layer.tint, layer.tint_variation)
    return [*linear_rgb(layer.tint).tolist(), alpha]


@fact(Stage.START)
def has_tints(build: "Build") -> bool:
    """Whether any layer is tinted. Until one is, materials are spared the work."""
    layers = cast(tuple[Layer, ...], build.recipe.layers)
    return any(layer.tint != Layer.tint or layer.tint_variation for layer in layers)
