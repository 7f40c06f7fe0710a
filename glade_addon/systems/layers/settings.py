"""The settings of each [[layer]]."""

from dataclasses import dataclass

from ...recipe import LayerEntry, Range, layer_list, setting


@layer_list
@dataclass(frozen=True)
class Layer(LayerEntry):
    """Copies of an asset, scattered over the land wherever its rules allow."""

    name: str = setting("", "Layer Name", "If empty, it is named after its asset", text=True)
    asset: str = setting("rock", "Asset", "A built-in asset, or one of your species", text=True)
    density: float = setting(
        0.05, "Density (per m²)", "Copies per m², where every rule is fully met", (0, 100)
    )
    slope: Range = setting(
        (0.0, 90.0), "Slope", "The gentlest and the steepest ground", (0, 90), unit="degrees"
    )
    slope_edge: float = setting(
        2.0,
        "Slope Edge",
        "Copies thin out to none over this much slope outside the range",
        (0, 45),
        unit="degrees",
    )
    height: Range = setting(
        (-1000.0, 10_000.0),
        "Ground Height",
        "The lowest and the highest ground",
        (-1000, 10_000),
        unit="m",
    )
    height_edge: float = setting(
        0.25,
        "Height Edge",
        "Copies thin out to none over this much height outside the range",
        (0, 1000),
        unit="m",
    )
    size: Range = setting(
        (0.7, 1.3), "Copy Size", "The smallest and largest copy, as shares of the asset", (0.05, 20)
    )
