"""The settings of the feature "path"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting
from ...recipe.entries import crossing_styles

SURFACES = {
    "dirt": "Trodden earth",
    "flagstones": "Flat stones, set in the earth",
    "boardwalk": "Boards on low stumps",
}


@feature_kind("path", closed=False, composed_by=("terrain.path_width",))
@dataclass(frozen=True)
class PathFeature:
    """A path of earth, stones or boards along a curve."""

    width: float = setting(
        1.3, "Width", "Its width. Alt S in Edit mode widens one part", (0.2, 20), unit="m"
    )
    levelling: float = setting(
        1.0, "Levelling", "How far it levels the ground across its width, and eases its climb"
    )
    surface: str = setting("dirt", "Surface", "What it is paved with", choices=SURFACES)
    flowers: float = setting(
        1.0, "Verge Flowers", "How many. 1 is the usual number, and 0 is none", (0, 4)
    )
    styles: str = crossing_styles()
