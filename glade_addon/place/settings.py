"""The settings of the section [terrain]."""

from dataclasses import dataclass

from ..recipe import section, setting

LANDFORM_NAMES = {
    "clearing": "A shallow bowl among swells, with a rise in the distance",
    "flat": "Level land, with hills far beyond it",
    "valley": "A winding river between wooded slopes, with a fall, a bridge and a mill",
    "forest": "An old forest in a dell, with a brook, a trail and two landmarks",
    "farmland": "Rolling fields between hedges, with a lane, a cottage and a windmill",
    "coast": "Headlands, stacks and a cove, by the open sea",
    "highland": "Peaks with snow and scree, above a tree line and a tarn",
}
STAGINGS = {
    "seeded": "The seed chooses one of the others",
    "lane": "A path on one side. The great tree, the home and the pond on the other",
    "lakeside": "The pond in the middle, between the home and the great tree",
    "crossing": "The great tree near the middle. The path crosses before the pond",
}
MAP_RANGES = {
    "auto": "A picture is read as Unit. A survey in real heights is fitted to Map Height",
    "unit": "Black is zero, and white is Map Height",
    "metres": "Real heights at their true scale, with the lowest at zero",
}


@section("terrain", page="place")
@dataclass(frozen=True)
class Terrain:
    """The ground out to the horizon, and what the seed places on it."""

    enabled: bool = setting(True, "Terrain", "Show the ground. Plants keep their places without it")
    landform: str = setting("clearing", "Landform", "The shape of the land", choices=LANDFORM_NAMES)
    compose: bool = setting(
        True,
        "Compose",
        "Let the seed add paths, waters, buildings, woods and cameras. Off leaves the land empty",
    )
    leave_out: str = setting(
        "",
        "Leave Out",
        'Features, layers and biomes that the seed must leave out, as in "Mill, Willows"',
        (0, 20_000),
        text=True,
        advanced=True,
    )
    size: float = setting(
        50.0, "Land Size", "Width of the detailed part of the land", (10, 4000), unit="m"
    )
    relief: float = setting(
        1.6, "Relief", "Height of the small bumps in a clearing", (0, 20), unit="m"
    )
    clearing: float = setting(
        15.0, "Clearing", "Radius of the level, open middle", (10, 100), unit="m"
    )
    path_width: float = setting(
        1.3,
        "Path Width",
        "Width of the paths that the seed makes. Zero gives no paths",
        (0, 5),
        unit="m",
    )
    hills: float = setting(70.0, "Far Hills", "Height of the far hills", (0, 200), unit="m")
    peak_snow: float = setting(
        1.0, "Peak Snow", "How far down the mountains the snow reaches", (0, 2)
    )
    forest_floor: float = setting(
        1.0,
        "Forest Floor",
        "Amount of fallen leaves, moss and bare earth under dense trees",
    )
    heightmap: str = setting(
        "", "Height Map", "A GeoTIFF, PNG, EXR, JPEG or raw file with the heights of the land"
    )
    heightmap_height: float = setting(
        6.0,
        "Map Height",
        "Height of white in the map, or of a survey's highest point",
        (0, 1000),
        unit="m",
    )
    heightmap_range: str = setting(
        "auto", "Map Range", "What the map's values mean", choices=MAP_RANGES, formerly="unit"
    )
    erosion: float = setting(
        0.0, "Erosion", "How deeply water has cut valleys and gullies into the height map"
    )
    staging: str = setting(
        "seeded", "Staging", "The layout of the pond, the path and the great tree", choices=STAGINGS
    )
    mirrored: bool = setting(False, "Mirrored", "Swap the sides of the great tree and the path")
    resolution: int = setting(
        257, "Resolution", "Vertices along each side of the land", (17, 2049), advanced=True
    )
    refine: bool = setting(
        True,
        "Refine",
        "On land over 128 m wide, add detail to the ground, most of all along features",
        advanced=True,
        formerly=False,
    )
    octaves: int = setting(
        4, "Octaves", "Layers of noise, each twice as fine as the last", (1, 10), advanced=True
    )
    swell: float = setting(
        18.0, "Swell Width", "Width of the largest bumps", (2, 200), unit="m", advanced=True
    )
