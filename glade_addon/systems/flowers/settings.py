"""The settings of the section [flowers]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("flowers", page="plants")
@dataclass(frozen=True)
class Flowers:
    """Two kinds of meadow flower, polar and garden, which grow in patches."""

    enabled: bool = setting(True, "Flowers", "Grow flowers")
    count: int = setting(
        5000,
        "Flower Count",
        "Flowers in the whole meadow, or on each 50 × 50 m of a large land",
        (0, 100_000),
    )
    size: float = setting(0.11, "Flower Size", "Width of a flower's head", (0.02, 1), unit="m")
    height: float = setting(0.5, "Flower Height", "Length of a stem", (0.05, 2), unit="m")
    level_density: float = setting(
        0.6,
        "Level Flowers per m²",
        "Flowers on your level's meshes, in patches",
        (0, 100),
        panel="level",
    )
    polar_share: float = setting(
        0.45, "Polar Share", "Share of the patches that are the pink and purple polar flowers"
    )
    pink: str = setting("#ff9cc8", "Pink", "The first colour of the polar flowers")
    purple: str = setting("#a684f5", "Purple", "The second colour of the polar flowers")
    pale: str = setting("#f7eedc", "Pale", "The commonest garden flower")
    golden: str = setting("#ffd23f", "Golden", "The second garden flower")
    bright: str = setting("#ff7a5c", "Bright", "The rarest garden flower")
    petals: int = setting(5, "Polar Petals", "Petals of a polar flower", (3, 12), advanced=True)
    garden_petals: int = setting(6, "Garden Petals", "Petals in a layer", (3, 16), advanced=True)
    layers: int = setting(
        2, "Petal Layers", "Layers of a garden flower's petals", (1, 4), advanced=True
    )
    petal_width: float = setting(
        0.62, "Petal Width", "As a share of a petal's length", (0.1, 1.2), advanced=True
    )
    tilt: float = setting(
        15.0,
        "Petal Tilt",
        "How far the outer petals rise",
        (-30, 75),
        unit="degrees",
        advanced=True,
    )
