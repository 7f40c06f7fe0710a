"""A layer's tint, which is the colour of its object."""

from typing import TYPE_CHECKING, Any, cast

from ....node_groups.systems.layers import alpha_for
from ...geometry.maths import linear_rgb
from ...rebuild import tags
from ...rebuild.reads import Stage, fact
from .settings import Layer

if TYPE_CHECKING:
    from ..build import Build


def colour_of(layer: Layer) -> list[float]:
    alpha = alpha_for(layer.tint != Layer.tint, layer.tint_variation)
    return [*linear_rgb(layer.tint).tolist(), alpha]


@fact(Stage.START)
def has_tints(build: "Build") -> bool:
    """Whether any layer or picked copy is tinted. Until one is, materials are spared the work."""
    layers = cast(tuple[Layer, ...], build.recipe.layers)
    picked: list[Any] = [obj for obj in build.scene.objects if tags.ASSET in obj]
    is_tinted = any(layer.tint != Layer.tint or layer.tint_variation for layer in layers)
    return is_tinted or any(obj.color[3] < 1 for obj in picked)
