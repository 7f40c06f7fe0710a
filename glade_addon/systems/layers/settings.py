"""The settings of each [[layer]]. A rule's keys all start with its name."""

from dataclasses import dataclass

from ...recipe import LayerEntry, Range, layer_list, setting
from ...recipe.declaration import Unit

# Metres. A range of distances that ends here has no end.
FAR = 10_000.0
# Each takes nine characters of `picked`.
MOST_PICKED = 10_000


def _edge(default: float, rule: str, most: float, unit: Unit = "") -> float:
    tooltip = "Copies thin out to none this far outside the range"
    return setting(default, f"{rule} Edge", tooltip, (0, most), unit=unit)


def _invert(rule: str) -> bool:
    return setting(False, f"Invert {rule}", "Reverse the rule: put copies where it is not met")


def _weights(rule: str) -> Range:
    tooltip = "The values that give the full density. With an edge of 1, density follows the value"
    return setting((1.0, 1.0), f"{rule} Range", tooltip)


@layer_list
@dataclass(frozen=True)
class Layer(LayerEntry):
    """Copies of one or more assets, scattered wherever the layer's rules allow."""

    name: str = setting("", "Layer Name", "If empty, it is named after its asset", text=True)
    asset: str = setting(
        "rock",
        "Asset",
        'A built-in asset or one of your species, or several with shares, as in "rock: 3, log"',
        (0, 2000),
        text=True,
    )
    biome: str = setting(
        "", "Layer's Biome", "It grows only where this biome is. If empty, anywhere", text=True
    )
    density: float = setting(
        0.05, "Density (per m²)", "Copies per m², where every rule is fully met", (0, 100)
    )
    size: Range = setting(
        (0.7, 1.3), "Copy Size", "The smallest and largest copy, as shares of the asset", (0.05, 20)
    )
    spacing: float = setting(
        0.0, "Least Spacing", "No two copies are nearer than this", (0, 100), unit="m"
    )
    clumping: float = setting(
        0.0, "Copy Clumping", "The share of the copies that gather in clumps. Their number stays"
    )
    clump_size: float = setting(
        2.0, "Clump Size", "About how wide a clump is", (0.1, 200), unit="m", advanced=True
    )
    shrink: float = setting(
        0.0, "Shrink at Edges", "How much smaller copies are where they thin out", advanced=True
    )
    tilt: float = setting(
        -1.0,
        "Tilt to Ground",
        "0 is upright, and 1 lies on the slope. Below 0, rocks lie and plants stand",
        (-1, 1),
        advanced=True,
    )
    sink: float = setting(
        0.0, "Sink", "How far a copy of size 1 is sunk", (-10, 10), unit="m", advanced=True
    )
    tint: str = setting("#ffffff", "Tint", "Multiplies the copies' colours")
    tint_variation: float = setting(
        0.0, "Tint Variation", "How much the copies differ in lightness and warmth", advanced=True
    )
    tree_form: str = setting(
        "auto",
        "Tree Form",
        "How its trees grow",
        choices={
            "auto": "Tall where the density makes a wood, and else low",
            "open": "Low and spreading, as in a field",
            "wood": "Tall, on long, clear trunks",
        },
        advanced=True,
    )
    give_way: bool = setting(
        False,
        "Give Way",
        "Keep out of the rocks, logs and trunks of the layers above this one",
        advanced=True,
    )
    on: str = setting(
        "all",
        "Stands On",
        "What the copies stand on",
        choices={
            "all": "The ground, and the floors of your level",
            "ground": "The ground alone",
            "level": "The floors of your level alone",
        },
        advanced=True,
    )
    hidden: bool = setting(False, "Hidden", "Leave it out of the viewport, renders and exports")
    solo: bool = setting(
        False,
        "Solo",
        "Show only the layers with a star in the viewport. Renders and exports show all",
    )
    picked: str = setting(
        "", "Picked", "The ids of the copies that Pick took out", (0, 9 * MOST_PICKED), text=True
    )

    slope: Range = setting(
        (0.0, 90.0),
        "Slope",
        "Copies stand on slopes between these two angles",
        (0, 90),
        unit="degrees",
    )
    slope_edge: float = _edge(2.0, "Slope", 45, "degrees")
    slope_invert: bool = _invert("Slope")

    height: Range = setting(
        (-1000.0, FAR),
        "Ground Height",
        "Copies stand on ground between these two heights",
        (-1000, FAR),
        unit="m",
    )
    height_edge: float = _edge(0.25, "Height", 1000, "m")
    height_invert: bool = _invert("Height")

    aspect: Range = setting(
        (0.0, 360.0),
        "Aspect",
        "The way that a slope faces, clockwise from north, which is +Y. [315, 45] faces north",
        (-360, 360),
        unit="degrees",
        wraps=True,
    )
    aspect_edge: float = _edge(10.0, "Aspect", 180, "degrees")
    aspect_invert: bool = _invert("Aspect")

    hollow: Range = setting(
        (-100.0, 100.0),
        "Hollows and Ridges",
        "How far the ground lies below its surroundings. A ridge is below zero",
        (-100, 100),
        unit="m",
    )
    hollow_size: float = setting(
        4.0, "Hollow Size", "How far away the surroundings are", (0.25, 200), unit="m"
    )
    hollow_edge: float = _edge(0.05, "Hollow", 100, "m")
    hollow_invert: bool = _invert("Hollow")

    wetness: Range = setting(
        (0.0, 1.0), "Wet Ground", "0 is dry, and 1 is at the water's edge. Hollows are damp too"
    )
    wetness_edge: float = _edge(0.1, "Wetness", 1)
    wetness_invert: bool = _invert("Wetness")

    shade: Range = setting(
        (0.0, 1.0),
        "Shade of Crowns",
        "0 is in the open, 0.5 under a crown's rim, and 1 near its trunk",
    )
    shade_edge: float = _edge(0.1, "Shade", 1)
    shade_invert: bool = _invert("Shade")

    water: Range = setting(
        (-FAR, FAR),
        "Distance to Water",
        "From the edge of a pond or a stream. Below zero is in the water",
        (-FAR, FAR),
        unit="m",
    )
    water_edge: float = _edge(0.5, "Water", 1000, "m")
    water_invert: bool = _invert("Water")

    path: Range = setting(
        (0.0, FAR), "Distance to a Path", "From the edge of the nearest path", (0, FAR), unit="m"
    )
    path_edge: float = _edge(0.5, "Path", 1000, "m")
    path_invert: bool = _invert("Path")

    feature: str = setting(
        "", "Near a Feature", 'The name of a feature, or a kind such as "fence"', text=True
    )
    feature_distance: Range = setting(
        (0.0, 3.0), "Feature Distance", "From its edge. Inside it, that is 0", (0, FAR), unit="m"
    )
    feature_edge: float = _edge(0.5, "Feature", 1000, "m")
    feature_invert: bool = _invert("Feature")

    area: str = setting(
        "", "Inside an Area", 'The name of an area, or "area" for them all', text=True
    )
    area_distance: Range = setting(
        (0.0, FAR), "Area Distance", "How far inside its outline", (-FAR, FAR), unit="m"
    )
    area_edge: float = _edge(0.0, "Area", 1000, "m")
    area_invert: bool = _invert("Area")

    noise: Range = setting(
        (0.0, 1.0), "Noise Patches", "Part of a random pattern. [0.7, 1] covers 30% of the land"
    )
    noise_size: float = setting(
        8.0, "Patch Size", "About how wide a patch is", (0.1, 2000), unit="m"
    )
    noise_seed: int = setting(
        0, "Pattern", "Layers with the same number share patches. With 0 it has its own", (0, 9999)
    )
    noise_edge: float = _edge(0.1, "Noise", 1)
    noise_invert: bool = _invert("Noise")

    painted: bool = setting(False, "Painted", "Stand where the brush has painted this layer")
    painted_range: Range = _weights("Painted")
    painted_edge: float = _edge(1.0, "Painted", 1)
    painted_invert: bool = _invert("Painted")

    vertex_group: str = setting(
        "", "Vertex Group", "A vertex group of the ground or of your level's meshes", text=True
    )
    vertex_group_range: Range = _weights("Vertex Group")
    vertex_group_edge: float = _edge(1.0, "Vertex Group", 1)
    vertex_group_invert: bool = _invert("Vertex Group")

    image: str = setting(
        "",
        "Image",
        "The name or the path of an image that covers the land. White gives the full density",
        (0, 1024),
        text=True,
    )
    image_range: Range = _weights("Image")
    image_edge: float = _edge(1.0, "Image", 1)
    image_invert: bool = _invert("Image")

    near: str = setting("", "Near a Layer", "The name of another layer", text=True)
    near_distance: Range = setting(
        (0.0, 3.0), "Layer Distance", "From the foot of its nearest copy", (0, FAR), unit="m"
    )
    near_edge: float = _edge(0.5, "Near", 1000, "m")
    near_invert: bool = _invert("Near")
