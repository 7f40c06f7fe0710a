"""A twig that is thinner than a pixel breaks into specks, so far ones are drawn thicker."""

from dataclasses import replace

from bpy.types import Material

from ....node_groups.translate.inputs import EYE, MESH_NORMAL, POSITION, SHADOW, Attribute
from ....node_groups.translate.maths import length, maximum, minimum
from ....node_groups.translate.stages import Shaded
from ...rebuild import tags
from ...recipe import Recipe
from ...systems.seasons.settings import Season

# In metres: the radius of the thinnest twigs, and the most that is added to it.
_THINNEST, _MOST_ADDED = 0.009, 0.022
# In radians: the radius at which a three-sided twig covers a pixel, of 1280 across 70°.
_WHOLE = 0.00062


def with_whole_twigs(shaded: Shaded, material: Material | None, recipe: Recipe) -> Shaded:
    """The same material, unless it is the bark of a tree that may be bare."""
    key = str(material and material.get(tags.KEY))
    if key != "bark_grey" and not (key.startswith("bark_") and recipe[Season].enabled):
        return shaded
    added = minimum(maximum(length(POSITION - EYE) * _WHOLE - _THINNEST, 0), _MOST_ADDED)
    share = Attribute("twig", "value").leaf() * (1 - SHADOW)
    return replace(shaded, offset=shaded.offset + MESH_NORMAL * (added * share))
