"""The settings of the section [grass]."""

from dataclasses import dataclass

from ...recipe import section, setting

PUSH = "How far round this object the grass is parted and pressed. Zero lets it pass"
# Metres. On wider land, grass and flowers are a density and not a count.
WIDEST_CLEARING = 64


@section("grass", page="plants")
@dataclass(frozen=True)
class Grass:
    """The meadow."""

    enabled: bool = setting(True, "Grass", "Grow grass")
    blades: int = setting(
        300_000,
        "Blades",
        f"Blades in the whole meadow. Land over {WIDEST_CLEARING} m wide goes by Meadow Blades "
        "per m² instead, if that gives more. Zero gives no meadow",
        (0, 5_000_000),
    )
    density: float = setting(
        200.0,
        "Meadow Blades per m²",
        f"Grass near each camera, on land over {WIDEST_CLEARING} m wide. Zero goes by Blades",
        (0, 2000),
    )
    budget: int = setting(
        1_000_000,
        "Blade Budget",
        f"The most blades that Blender grows round all cameras, on land over {WIDEST_CLEARING} m "
        "wide. Past it, they are fewer and wider",
        (1000, 5_000_000),
    )
    style: str = setting(
        "blades",
        "Grass Style",
        "What each blade is made of",
        choices={"blades": "Tapered, bent geometry", "cards": "Crossed quads with a tuft texture"},
    )
    height_min: float = setting(0.2, "Height Min", "Shortest blade", (0.01, 3), unit="m")
    height_max: float = setting(0.62, "Height Max", "Tallest blade", (0.01, 3), unit="m")
    width_min: float = setting(0.024, "Width Min", "Narrowest blade", (0.002, 0.5), unit="m")
    width_max: float = setting(0.046, "Width Max", "Widest blade", (0.002, 0.5), unit="m")
    focus: float = setting(
        0.85, "Focus", "Gather blades near the cameras, and widen the rest. Zero is an even meadow"
    )
    viewport_share: float = setting(
        1.0,
        "Viewport Density",
        "Share of the grass and flowers that the viewport shows. Renders and exports show all",
        panel="viewport",
    )
    viewport_distance: float = setting(
        0.0,
        "Viewport Distance",
        "The viewport shows grass, flowers and far woods only this near the Viewport Focus empty. "
        "Zero is no limit",
        (0, 1000),
        unit="m",
        panel="viewport",
    )
    level_density: float = setting(
        200.0, "Level Blades per m²", "Grass on your level's meshes", (0, 5000), panel="level"
    )
    level_most: int = setting(
        1_000_000,
        "Most Blades",
        "A level that would need more gets fewer, wider blades",
        (0, 5_000_000),
        panel="level",
    )
    level_slope: float = setting(
        40.0,
        "Level Slope Limit",
        "Nothing grows on steeper faces",
        (0, 180),
        unit="degrees",
        panel="level",
    )
    ground_colour: float = setting(
        0.0,
        "Ground Colour",
        "How far grass on your own meshes takes the colour of their texture",
        panel="level",
    )
    push_1: float = setting(0.9, "Reach 1", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_2: float = setting(0.9, "Reach 2", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_3: float = setting(0.9, "Reach 3", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_4: float = setting(0.9, "Reach 4", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    lit: bool = setting(
        True, "Lit", "Answer to lamps and shadows. Unlit grass follows only the hour", live=True
    )
    segments: int = setting(3, "Segments", "Segments along a blade", (1, 7), advanced=True)
    base_width: float = setting(
        0.75, "Base Width", "Width at the root, as a share of the widest", (0.1, 2), advanced=True
    )
    bend: float = setting(
        0.55, "Bend", "How far a tip leans, as a share of the height", (0, 2), advanced=True
    )
    bend_power: float = setting(
        2.0, "Bend Power", "Higher values keep the bend near the tip", (1, 5), advanced=True
    )
    clumping: float = setting(
        0.7, "Clumping", "How much neighbours agree in height and lean", advanced=True
    )
    blades_per_point: int = setting(
        6, "Blades per Point", "Blades that grow from each source point", (1, 32), advanced=True
    )
