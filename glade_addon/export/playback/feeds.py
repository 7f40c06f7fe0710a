"""Which of a grown plant's attributes come from its row, and which from its template."""

from collections.abc import Callable

import numpy as np

from ....node_groups.translate.expressions import Expression, Function, constant
from ....node_groups.translate.inputs import AXES, Attribute, along_axes
from ....node_groups.translate.maths import length, mix
from ....node_groups.translate.stages import INSTANCE, Lanes
from ...geometry.maths import Array
from ..sampling.patches import Patch
from ..sampling.surfaces import as_part
from ..sampling.templates import ANCHOR, SCALED, TINT_SHARE, TINTED
from .rows import VALUE_BYTES


class PatchFeed:
    """Packs each attribute into bytes as a material first asks for it."""

    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self._on_template = patch.model.surfaces[0].attributes
        self._lanes = Lanes(INSTANCE)
        self._unpacked: dict[Attribute, Expression] = {}
        self._columns = [np.empty((len(patch), 0), np.uint8)]

    def __call__(
        self, attribute: Attribute, stored: Callable[[Attribute], Expression]
    ) -> Expression:
        name = attribute.name
        if name == SCALED:
            return (stored(attribute) if name in self._on_template else 1) * length(AXES[2])
        if name == ANCHOR:
            return along_axes(stored(attribute), *AXES)
        if name == TINTED and name in self._patch.values and TINT_SHARE in self._on_template:
            return mix(
                stored(attribute), self._own(attribute), stored(Attribute(TINT_SHARE, "value"))
            )
        is_own = name in self._patch.values and name not in self._on_template
        return self._own(attribute) if is_own else stored(attribute)

    def packed(self) -> Array:
        return np.hstack(self._columns)

    def functions(self) -> list[Function]:
        """What a renderer must call for a plant, once a material has asked for all it reads."""
        return []

    def _own(self, attribute: Attribute) -> Expression:
        if attribute not in self._unpacked:
            self._unpacked[attribute] = self._pack(attribute)
        return self._unpacked[attribute]

    def _pack(self, attribute: Attribute) -> Expression:
        values = as_part(self._patch.values[attribute.name], attribute)
        if self._lanes.used + attribute.width > VALUE_BYTES:
            return self._mean(attribute)
        # Whole numbers, so that patches with like values get the same shader.
        low = min(float(np.floor(values.min() + 1e-4)), 0)
        span = max(float(np.ceil(values.max() - 1e-4)), 1) - low
        self._columns.append(((values - low) * (255 / span) + 0.5).astype(np.uint8))
        return self._lanes.take(attribute.width) * span + low

    def _mean(self, attribute: Attribute) -> Expression:
        mean = as_part(self._patch.values[attribute.name], attribute).mean(axis=0).tolist()
        return constant(mean[0] if attribute.width == 1 else [*mean, 0][:3])
