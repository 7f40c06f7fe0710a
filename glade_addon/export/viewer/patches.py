"""Grass and flowers as plain meshes."""

from dataclasses import replace

import numpy as np

from ....node_groups.translate.lighting import MOST_WIDENING
from ...geometry.maths import stream
from ..sampling.patches import Patch
from ..sampling.surfaces import Surface
from ..sampling.templates import ANCHOR, SCALED, TINT_SHARE, TINTED
from .materials import PlainMaterials
from .points import Points
from .primitives import Primitive, coloured, copies


def grown(patch: Patch, level: int, materials: PlainMaterials) -> list[Primitive]:
    templates = materials.snapshot.surfaces(patch.model, level)
    surfaces = (realised(patch, template) for template in templates)
    return [coloured(Points(s, np.eye(4), np.ones(4)), materials, True) for s in surfaces]


def realised(patch: Patch, template: Surface) -> Surface:
    """All of a patch's plants as one surface, as the patch's own modifier would make it."""
    size, surface = len(template.positions), copies(template, patch.origins, patch.axes)
    own = {name: rows.repeat(size, axis=0) for name, rows in patch.values.items()}
    attributes = own | dict(surface.attributes)
    heights = np.linalg.norm(patch.axes[:, 2], axis=1, keepdims=True).repeat(size, axis=0)
    attributes[SCALED] = attributes.get(SCALED, 1) * heights
    if ANCHOR in template.attributes:
        anchors = template.attributes[ANCHOR] @ patch.axes + patch.origins[:, None]
        attributes[ANCHOR] = anchors.reshape(-1, 3)
    if TINTED in own and TINT_SHARE in attributes:
        base = surface.attributes.get(TINTED, 0)
        attributes[TINTED] = base + (own[TINTED] - base) * attributes[TINT_SHARE]
    return replace(surface, attributes=attributes)


def thinned(patch: Patch, share: float) -> Patch:
    """A share of a patch's plants, with blades widened to make up for the rest.

    Blades hide one another, so the square root restores the cover that the eye sees.
    """
    if share >= 1:
        return patch
    kept = patch.chosen(
        np.sort(stream(0, "ranks").permutation(len(patch))[: int(share * len(patch))])
    )
    wider = min(share**-0.5, MOST_WIDENING) if patch.counted_as == "blades" else 1
    return replace(kept, axes=kept.axes * np.array([[wider], [1], [1]], np.float32))
