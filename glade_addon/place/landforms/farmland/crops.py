"""What grows in the fields, as biomes and their layers.

Most of a crop is its biome's grass and the colour of its ground, which cost nothing from afar.
Its own plants then need to be only a few.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...composing.draft import Draft

_OFF_PATHS = {"path": (0.7, 10_000), "path_edge": 0.3}
# Square metres of land up to which crops have their full density.
_DENSE_AREA = 330.0**2


class Crop(NamedTuple):
    """Its ground's tones, its biome's other keys, and each layer's asset, density and keys."""

    tones: tuple[str, str, str]
    ground: dict[str, float]
    layers: dict[str, tuple[str, float, dict[str, Any]]]


_EVEN = {"size": (0.95, 1.15), "tint_variation": 0.04, **_OFF_PATHS}
_CORN = {**_EVEN, "size": (0.85, 1.0)}
# In a few drifts along a field's edge. Strewn all over it, flowers would be specks.
_HEADLANDS = {"area": "area", "area_distance": (0, 2.5), "noise": (0.78, 1), "noise_size": 12}
_DRIFTS = {"clumping": 0.9, "clump_size": 5, "shrink": 0.3}
_TREES = {"slope": (0, 38), "tint_variation": 0.35}
_STUBBLE = ("#b89c3c", "#dcc058", "#f0dc84")
# The biome of the stage, which looks like the stubble round it.
GREEN = "mown_ground"
CROPS = {
    "ripe_wheat": Crop(
        ("#cc9830", "#e6bc40", "#f8dc70"),
        {"grass_height": 1.8, "stripes": 9},
        {
            "Ripe Wheat": ("wheat", 1.3, _CORN),
            "Corn Poppies": ("poppy", 1.2, {**_HEADLANDS, "size": (1.2, 1.5)}),
        },
    ),
    "barley": Crop(
        ("#a8a448", "#d8c464", "#f4e8a0"),
        {"grass_height": 1.6, "stripes": 11},
        {"Barley": ("wheat", 0.9, {**_CORN, "tint": "#f4ffff"})},
    ),
    "stubble": Crop(
        _STUBBLE,
        {"grass_height": 0.55, "stripes": 6.5},
        {
            "Haystacks": (
                "haystack",
                0.006,
                {"spacing": 8, "size": (0.7, 1.0), "slope": (0, 14), "area": "area"}
                | {"area_distance": (4, 10_000), "path": (3, 10_000)},
            )
        },
    ),
    "ploughland": Crop(
        ("#8c6450", "#b08860", "#d0ac78"),
        {"grass_height": 0.14, "stripes": 3.2, "rows": 3.2},
        # Plants that touch make a line. Small ones would be specks.
        {"Young Crop": ("clover", 1.6, {**_EVEN, "size": (1.6, 2.1)})},
    ),
    "sunflowers": Crop(
        ("#7c9c38", "#b4b038", "#e4c43c"),
        {"rows": 1.5},
        {"Sunflower Rows": ("sunflower", 2.6, {**_EVEN, "size": (0.7, 0.85)})},
    ),
    "lavender": Crop(
        ("#8470c0", "#9484c0", "#aca0c0"),
        {"grass_height": 0.12, "rows": 2.8},
        {"Lavender Rows": ("lavender", 2.3, {**_EVEN, "size": (1.05, 1.3)})},
    ),
    "poppies": Crop(
        ("#d86038", "#e06c3c", "#e89450"),
        {"grass_height": 0.8},
        {"Poppy Drifts": ("poppy", 1.4, {"clumping": 0.45, "clump_size": 7, "size": (1, 1.4)})},
    ),
    "pasture": Crop(
        ("#388448", "#5ca044", "#94bc4c"),
        {"grass_height": 0.7},
        {
            "Pasture Flowers": ("dandelion, clover", 1.0, {**_HEADLANDS, "size": (0.6, 0.9)}),
            "Pasture Oaks": ("thick", 0.0005, {**_TREES, "spacing": 24, "size": (1.1, 1.7)}),
        },
    ),
    GREEN: Crop(_STUBBLE, {"grass_height": 0.55}, {}),
    "orchard": Crop(
        ("#54984c", "#84b84c", "#b8d05c"),
        {"grass_height": 0.6, "rows": 7, "stripes": 7},
        {
            "Orchard Trees": (
                "thick",
                0.028,
                {**_TREES, "spacing": 4.5, "size": (0.5, 0.72), "tree_form": "open"},
            )
        },
    ),
    "copse": Crop(
        ("#357c50", "#589c48", "#94bc50"),
        {"blend": 4},
        {
            "Copse Trees": (
                "thick",
                0.014,
                {**_TREES, "spacing": 5, "size": (0.9, 1.6), "tree_form": "open"},
            ),
            "Copse Bushes": ("bush", 0.02, {**_TREES, "size": (1, 2), "clumping": 0.6}),
            "Copse Bracken": ("bracken", 0.12, _DRIFTS),
        },
    ),
    "yard": Crop(
        ("#549c50", "#84b84c", "#bcd05c"),
        {"grass_height": 0.55, "blend": 1},
        {
            "Yard Flowers": (
                "lupin, garden_flower: 2, poppy",
                2.5,
                {"noise": (0.88, 1), "noise_edge": 0.03, "noise_size": 4, "size": (0.7, 1.0)},
            )
        },
    ),
}


def sow(draft: Draft, names: Iterable[str]) -> None:
    """Add the biomes and the layers of some crops."""
    thinning = min(_DENSE_AREA / draft.terrain.size**2, 1)
    for name in (name for name in CROPS if name in names):
        crop = CROPS[name]
        tones = dict(zip(("valley", "meadow", "sunny"), crop.tones, strict=True))
        draft.biome(name, **{"blend": 0.5, "complete": True, **tones, **crop.ground})
        for title, (asset, density, keys) in crop.layers.items():
            thinned = density * thinning if density > 0.04 else density
            draft.layer(title, asset, thinned, biome=name, **keys)
