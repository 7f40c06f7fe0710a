"""The levels of detail that a model gets beyond its profile's, where its copies are many."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..profiles import Foliage
from ..sampling.cards import is_cards
from ..sampling.models import Model, triangle_count
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface, is_ink
from .baking import Impostor, baked

# Fewer copies cost less to draw than their views would to download.
FEWEST_COPIES = 30
# A solid mesh of so few triangles is as cheap as two quads, whose pixels are mostly clear.
_FEWEST_TRIANGLES = 60
# In metres: where an impostor may begin.
_NEAREST, _FURTHEST = 30, 160
# The texels of a view across one radian, where it begins, and their range.
_SHARPNESS, _SIDES = 700, (32, 96)
# From so many times its own size away, a copy keeps this share of its triangles.
_SPECK_SIZES, _SPECK_SHARE = 70, 0.03


class Levels(NamedTuple):
    """Each by the distance where it starts."""

    meshes: Mapping[float, Sequence[Surface]]
    impostors: Mapping[float, Sequence[Impostor]]


class FarLevels:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._impostors = cache(self._baked)

    def added(
        self,
        model: Model,
        meshes: Mapping[float, Sequence[Surface]],
        foliage: Foliage,
        scale: float,
    ) -> Levels:
        """A model's `meshes`, and what follows them for copies of this scale."""
        points = np.vstack([surface.positions for surface in model.surfaces])
        size, last = scale * float(np.ptp(points, axis=0).max()), max(meshes)
        is_costly = triangle_count(meshes[last]) > _FEWEST_TRIANGLES
        if foliage.impostors and (is_costly or any(map(is_cards, model.surfaces))):
            start = round(np.clip(foliage.impostors * size, _NEAREST, _FURTHEST))
            side = int(np.clip(16 * np.ceil(_SHARPNESS * size / start / 16), *_SIDES))
            if found := self._impostors(model, min(side, self._snapshot.profile.texture_size // 2)):
                nearer = {at: each for at, each in meshes.items() if at < 0.8 * start}
                return Levels(nearer, {start: found})
        if foliage.dwindles:
            specks = model.reduced(_SPECK_SHARE)
            if triangle_count(specks) < 0.6 * triangle_count(meshes[last]):
                return Levels({**meshes, round(max(_SPECK_SIZES * size, 1.5 * last)): specks}, {})
        return Levels(meshes, {})

    def _baked(self, model: Model, side: int) -> list[Impostor]:
        """One for each of a model's materials, or none if any of those does not suit."""
        surfaces = [each for each in model.at_level(1, 10**5) if not is_ink(each.material)]
        found = [baked(model.name, surface, side, self._snapshot) for surface in surfaces]
        return list(filter(None, found)) if all(found) else []
