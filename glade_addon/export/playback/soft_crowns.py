"""Glade's crowns are shaded as soft volumes, so their vertices can do most of the work."""

from bpy.types import Material

from ....node_groups.functions import LUMA
from ....node_groups.systems.trees.leaves import leaf_surface
from ....node_groups.translate.dependence import inputs_of, is_by_uv, lookups
from ....node_groups.translate.expressions import (
    Expression,
    Substitution,
    constant,
    dot,
    primitive,
    setting,
)
from ....node_groups.translate.inputs import EYE, POSITION
from ...rebuild import tags
from ..sampling.cards import is_cards, trimmed
from ..sampling.images import CUTOFF
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface

# About how much more a leaf's tone changes than its texel does, between sun and shade.
_CONTRAST = 2.2
# The share of the leaves' texels that may be lost at each side of a card: too few to see.
_CUT_OFF = 0.0005


def grain_of(material: Material | None, snapshot: Snapshot) -> Expression | None:
    """The factor that gives each leaf its own tone again, or None if the material is no crown's."""
    if not (texel := _leaf_texel(material, snapshot)):
        return None
    pixels = snapshot.pixels(texel.detail.image)
    usual = float((pixels[pixels[..., 3] > CUTOFF][:, :3] @ LUMA).mean())
    tone = dot(primitive("rgb", texel, kind="vector"), constant(LUMA))
    return 1 + (tone - setting("leaf_tone", constant(usual))) * _CONTRAST


def without_margins(surface: Surface, snapshot: Snapshot) -> Surface:
    """A crown's cards cut down to their leaves. A third of each is clear."""
    if not (is_cards(surface) and (texel := _leaf_texel(surface.material, snapshot))):
        return surface
    return trimmed(surface, snapshot.pixels(texel.detail.image)[..., 3] > CUTOFF, _CUT_OFF)


def cut_by_vertex(alpha: Expression, snapshot: Snapshot) -> Expression:
    """A crown's alpha, with each card's slant and distance worked out at its corners."""
    leaves = snapshot.shading.functions[leaf_surface.key].name

    def replacement(part: Expression) -> Expression | None:
        if part.operation == "length" and inputs_of(part) == {EYE, POSITION}:
            return _interpolated(part)
        if part.operation != "result" or (call := part.operands[0]).detail.name != leaves:
            return None
        given = dict(zip(call.detail.parameters, call.operands, strict=True))

        def inlined(inner: Expression) -> Expression | None:
            if inner.operation == "dot" and all(each in given for each in inner.operands):
                return _interpolated(dot(*(given[each] for each in inner.operands)))
            return cheaper(given[inner]) if inner in given else None

        return Substitution(inlined)(call.detail.results[part.detail][1])

    cheaper = Substitution(replacement)
    return cheaper(alpha)


def _interpolated(value: Expression) -> Expression:
    """The value from the vertices, unless it reads a texture."""
    return value if lookups(value) else Expression("interpolated", value.kind, [value])


def _leaf_texel(material: Material | None, snapshot: Snapshot) -> Expression | None:
    if not (material and str(material.get(tags.KEY)).startswith("leaves_")):
        return None
    texels = list(filter(is_by_uv, lookups(snapshot.shading.shaded(material)[0].colour)))
    # An image of the artist's may have colours of any kind.
    return texels[0] if len(texels) == 1 and tags.KEY in texels[0].detail.image else None
