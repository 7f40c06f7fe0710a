"""Glade's crowns are shaded as soft volumes, so from a little way off their vertices can be."""

from bpy.types import Material

from ....node_groups.functions import LUMA
from ....node_groups.translate.expressions import Expression, constant, dot, primitive, setting
from ...rebuild import tags
from ..sampling.images import CUTOFF
from ..sampling.outlines import lookups
from ..sampling.snapshot import Snapshot
from ..viewer.points import is_by_uv

# About how much more a leaf's tone changes than its texel does, between sun and shade.
_CONTRAST = 2.2


def grain_of(material: Material | None, snapshot: Snapshot) -> Expression | None:
    """The factor that gives each leaf its own tone again, or None if the material is no crown's."""
    if not (material and str(material.get(tags.KEY)).startswith("leaves_")):
        return None
    texels = list(filter(is_by_uv, lookups(snapshot.shading.shaded(material)[0].colour)))
    # An image of the artist's may have colours of any kind.
    if len(texels) != 1 or tags.KEY not in texels[0].detail.image:
        return None
    pixels = snapshot.pixels(texels[0].detail.image)
    usual = float((pixels[pixels[..., 3] > CUTOFF][:, :3] @ LUMA).mean())
    tone = dot(primitive("rgb", texels[0], kind="vector"), constant(LUMA))
    return 1 + (tone - setting("leaf_tone", constant(usual))) * _CONTRAST
