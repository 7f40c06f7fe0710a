"""The shader functions that grow a plant of the sward, and hand its attributes to its material."""

from ....node_groups.translate.expressions import (
    Expression,
    Function,
    constant,
    dot,
    parameter,
    primitive,
)
from ....node_groups.translate.inputs import Attribute
from ....node_groups.translate.maths import maximum
from ...systems.sward.crops import Crop
from ...systems.sward.formulas import GROUND, GROWTH, SEED, SPOT, TILE, TONE, normalized
from ..sampling.patches import Patch
from ..sampling.templates import TINTED
from .feeds import PatchFeed

SPOT_FUNCTION = "glade_sward_spot"
_LANES = 8


class SwardFeed(PatchFeed):
    """`patch` is a part of the crop that Blender has grown."""

    def __init__(self, patch: Patch, crop: Crop) -> None:
        super().__init__(patch)
        self._crop = crop
        self._passed: list[Expression] = []

    def functions(self) -> list[Function]:
        crop, number = self._crop, parameter("number", "float")
        lanes = [*self._passed, *[constant(0)] * (_LANES - len(self._passed))]
        count = crop.amount * crop.per_tile * GROWTH.parts[0]
        results = [
            *zip(("axis_x", "axis_y", "axis_z"), _axes(crop), strict=True),
            *(
                (f"instance{n}", primitive("texel", *lanes[4 * n :][:4], kind="texel"))
                for n in (0, 1)
            ),
            ("rank", (number + 0.5) / maximum(count, 1e-6)),
        ]
        about = "The plant that a row of the pattern gives. It stands if its rank is below 1."
        return [
            Function(
                SPOT_FUNCTION,
                "Where a row of the pattern lies in a tile, seen from above.",
                [TILE, SEED],
                [("spot", crop.spot)],
            ),
            Function(
                "glade_sward_plant",
                about,
                [TILE, SEED, number, SPOT, GROUND, GROWTH, TONE],
                results,
            ),
        ]

    def _pack(self, attribute: Attribute) -> Expression:
        own = self._crop.attributes
        value = own.get("tint" if attribute.name == TINTED and "tint" in own else attribute.name)
        if value is None or len(self._passed) + attribute.width > _LANES:
            return self._mean(attribute)
        parts = value.parts if value.kind == "vector" else [value] * 3
        self._passed += parts[: attribute.width]
        return self._lanes.take(attribute.width)


def _axes(crop: Crop) -> list[Expression]:
    """As the node groups `blades` and `flowers` turn and scale their templates."""
    own = crop.attributes
    if crop.role == "grass":
        up, ahead = normalized(own["ground_normal"] + constant((0, 0, 0.7))), own["lean"]
        scales = own["width"], own["bend"] * own["height"], own["height"]
    else:
        up, ahead, scales = own["lean"], own["facing"], (own["size"],) * 3
    ahead = normalized(ahead - up * dot(ahead, up))
    axes = primitive("cross", ahead, up), ahead, up
    return [axis * scale for axis, scale in zip(axes, scales, strict=True)]
