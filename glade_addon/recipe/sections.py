"""Every setting, declared once. A class's docstring is its section's description."""

from dataclasses import dataclass

from .setting import setting

SPECIES = {
    "thick": "A broad oak with heavy limbs",
    "slender": "A tall birch with pale bark",
    "blossom": "A spreading cherry in flower",
    "conifer": "A fir in drooping tiers",
    "willow": "A weeping willow",
}


@dataclass(frozen=True)
class Terrain:
    """The ground: a clearing, a path, and hills out to the horizon."""

    enabled: bool = setting(True, "Terrain", "Show the ground. Plants keep their places without it")
    size: float = setting(
        50.0, "Size", "Side of the detailed square on which grass grows", (10, 1000), unit="m"
    )
    relief: float = setting(1.6, "Relief", "Height of the ground's swells", (0, 20), unit="m")
    clearing: float = setting(
        15.0, "Clearing", "Radius of the level, open middle", (10, 100), unit="m"
    )
    path_width: float = setting(
        1.3, "Path Width", "Width of the path. Zero gives none", (0, 5), unit="m"
    )
    hills: float = setting(70.0, "Far Hills", "Height of the far hills", (0, 200), unit="m")
    resolution: int = setting(
        257, "Resolution", "Vertices along a side of the square", (17, 2049), advanced=True
    )
    octaves: int = setting(
        4, "Octaves", "Layers of noise, each twice as fine as the last", (1, 10), advanced=True
    )
    swell: float = setting(
        18.0, "Swell Width", "Width of the largest swells", (2, 200), unit="m", advanced=True
    )


@dataclass(frozen=True)
class Grass:
    """The meadow."""

    enabled: bool = setting(True, "Grass", "Grow grass")
    blades: int = setting(300_000, "Blades", "Blades in the whole meadow", (0, 5_000_000))
    style: str = setting(
        "blades",
        "Style",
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
        1.0, "Viewport Share", "Share of the blades that the viewport shows. Renders show all"
    )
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


@dataclass(frozen=True)
class Trees:
    """The great tree, the ring of forest, its bushes, and the woods on the far hills."""

    enabled: bool = setting(True, "Trees", "Grow trees and bushes")
    count: int = setting(50, "Trees", "Trees, the great tree among them", (0, 5000))
    bushes: int = setting(36, "Bushes", "Bushes along the forest's edge", (0, 5000))
    far_woods: int = setting(1600, "Far Woods", "Light trees on the far hills", (0, 20_000))
    size: float = setting(1.0, "Size", "Scale of every tree", (0.3, 3))
    great_tree: str = setting("blossom", "Great Tree", "Species of the great tree", choices=SPECIES)
    leaf_mode: str = setting(
        "volume",
        "Leaves",
        "Where the leaf cards go",
        choices={"volume": "Through the envelope", "tips": "In balls round the branch tips"},
    )
    leaf_density: float = setting(1.0, "Leaf Density", "Scale of the number of cards", (0.1, 4))
    leaf_size: float = setting(1.0, "Leaf Size", "Scale of the cards", (0.3, 3))
    translucency: float = setting(
        0.5, "Translucency", "Light that comes through the leaves", (0, 2), live=True
    )
    variants: int = setting(2, "Variants", "Designs of each species", (1, 8), advanced=True)
    thick: float = setting(1.0, "Thick", "How common oaks are", advanced=True)
    slender: float = setting(0.7, "Slender", "How common birches are", advanced=True)
    blossom: float = setting(0.08, "Blossom", "How common cherries are", advanced=True)
    conifer: float = setting(0.7, "Conifer", "How common firs are", advanced=True)
    willow: float = setting(0.15, "Willow", "How common willows are", advanced=True)


@dataclass(frozen=True)
class Wind:
    """One field that moves grass and trees, in their materials."""

    enabled: bool = setting(True, "Wind", "Move the plants")
    strength: float = setting(1.0, "Strength", "How far the plants move", (0, 4), live=True)
    direction: float = setting(
        20.0,
        "Direction",
        "Where the wind blows to, anticlockwise from the glade's X axis",
        (-360, 360),
        unit="degrees",
        live=True,
    )
    gusts: float = setting(0.7, "Gusts", "Share of the wind that comes in broad gusts", live=True)


@dataclass(frozen=True)
class Sky:
    """The sky, the sun and the moon."""

    enabled: bool = setting(True, "Sky", "Make a world, a sun and a moon")
    hour: float = setting(
        15.0, "Hour", "Time of day. The sun rises at 6 and sets at 18", (0, 24), unit="h", live=True
    )
    clouds: float = setting(0.5, "Clouds", "Cloud cover, in the sky and as shadows", live=True)


@dataclass(frozen=True)
class Look:
    """Cel shading, fog and the palette."""

    enabled: bool = setting(True, "Look", "Use bands and fog. Without them shading is smooth")
    bands: int = setting(4, "Bands", "Steps that the light is cut into", (1, 16), live=True)
    softness: float = setting(
        0.35, "Softness", "Width of a band's edge. One gives smooth shading", live=True
    )
    fog: float = setting(1.0, "Fog", "Thickness of the distance fog", (0, 10), live=True)
    valley: str = setting("#2f8458", "Valley", "Ground and grass in hollows and under trees")
    meadow: str = setting("#62ab46", "Meadow", "Most of the ground and grass")
    sunny: str = setting("#b2cf52", "Sunny", "Rises and dry patches")
    tips: str = setting("#e4f08a", "Grass Tips", "Blended into the tips of the blades")
    path: str = setting("#d9bd8a", "Path", "Bare earth")
    rock: str = setting("#8f9096", "Rock", "Steep ground")
    bark: str = setting("#8a6650", "Bark", "Most trunks")
    pale_bark: str = setting("#eee6d6", "Pale Bark", "Birch trunks")
    leaf_low: str = setting("#2a7356", "Leaf Low", "The underside of a crown")
    leaf_high: str = setting("#9fd05a", "Leaf High", "The top of a crown")
    leaf_gold: str = setting("#d3dd62", "Leaf Gold", "The top of birches and willows")
    needle_low: str = setting("#1f5c58", "Needle Low", "The underside of a fir")
    needle_high: str = setting("#58a873", "Needle High", "The top of a fir")
    blossom_low: str = setting("#dc6fa0", "Blossom Low", "The underside of a crown in flower")
    blossom_high: str = setting("#ffd3de", "Blossom High", "The top of a crown in flower")


@dataclass(frozen=True)
class Timeline:
    """The clock that all motion follows."""

    enabled: bool = setting(True, "Timeline", "Run the clock. Without it nothing moves")
    loop: float = setting(20.0, "Loop", "Time after which all motion repeats", (4, 600), unit="s")
    looping: bool = setting(True, "Looping", "Repeat the motion. Turn it off for a long shot")
