"""The brush's settings."""

from dataclasses import dataclass

from .declaration import setting


@dataclass(frozen=True)
class Brush:
    layer: str = setting(
        "grass",
        "Brush Layer",
        "What the brush works on",
        choices={
            "grass": "Grass, on any mesh",
            "flowers": "Flowers of the chosen design, on any mesh",
            "terrain": "The height of the glade's ground",
        },
    )
    layer_name: str = setting(
        "",
        "Brush Layer Name",
        'The name of a layer to paint instead, or one such as "ground/moss" or "biome/marsh". '
        "Setting the brush's layer empties it",
        text=True,
    )
    mode: str = setting(
        "add",
        "Paint Mode",
        "What a stroke does to the plants",
        choices={
            "add": "Plant more. Ctrl erases",
            "erase": "Take plants away, generated ones too. Ctrl adds",
            "density": "Thicken, and bring back generated plants that were erased. Ctrl thins",
            "height": "Make them taller. Ctrl makes them shorter",
            "width": "Make them wider. Ctrl makes them narrower",
            "colour": "Tint them. Ctrl takes the tint off",
        },
    )
    sculpt: str = setting(
        "raise",
        "Sculpt Mode",
        "What a stroke does to the ground",
        choices={"raise": "Ctrl lowers", "lower": "Ctrl raises", "smooth": "Even out bumps"},
    )
    radius: float = setting(0.8, "Brush Radius", "Size of the brush (F)", (0.05, 10), unit="m")
    strength: float = setting(0.7, "Strength", "How much each dab does (Shift F)")
    colour: str = setting("#e0c04a", "Brush Colour", "The tint")
    density: float = setting(
        240.0, "Blades per m²", "Add and Fill stop at about this density", (1, 5000)
    )
    flower_density: float = setting(
        10.0, "Flowers per m²", "Add and Fill stop at about this density", (0.1, 200)
    )
    falloff: float = setting(0.5, "Falloff", "Share of the radius over which a dab fades")
    spacing: float = setting(0.3, "Spacing", "Between dabs, as a share of the radius", (0.05, 2))
    slope: float = setting(
        60.0, "Slope Limit", "Nothing is added on steeper faces", (0, 180), unit="degrees"
    )
    pressure_strength: bool = setting(True, "Pressure for Strength", "A light pen does less")
    pressure_radius: bool = setting(False, "Pressure for Radius", "A light pen paints finer")
