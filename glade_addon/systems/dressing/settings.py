"""The settings of the section [dressing]."""

from dataclasses import dataclass

from ...recipe import section, setting

BORDER_PLANTS = {
    "lupin": "Violet and pink spires",
    "poppy": "Red cups on thin stems",
    "sunflower": "Large yellow heads",
    "tall_grass": "Pale plumes",
}


@section("dressing", page="plants")
@dataclass(frozen=True)
class Dressing:
    """Rocks, logs, ferns and toadstools, drifting petals, and shafts of light."""

    enabled: bool = setting(True, "Dressing", "Dress the glade")
    rocks: int = setting(9, "Rocks", "Groups of boulders, if there is room", (0, 100))
    logs: int = setting(3, "Logs", "Fallen logs, if there is room", (0, 30))
    ferns: int = setting(44, "Ferns", "Ferns at the forest's edge, if there is room", (0, 400))
    toadstools: int = setting(7, "Toadstools", "Clumps of them, if there is room", (0, 100))
    border: int = setting(
        0,
        "Border",
        "Tall plants that frame the first shot and stand in patches, if there is room",
        (0, 400),
    )
    border_plant: str = setting("lupin", "Border Plant", "What they are", choices=BORDER_PLANTS)
    petals: int = setting(160, "Drifting Petals", "Petals and leaves in the air", (0, 20_000))
    shafts: int = setting(9, "Shafts", "Shafts of the key light", (0, 500))
    shaft_light: float = setting(0.6, "Shaft Light", "Their brightness", (0, 4), live=True)
    caps: str = setting("#e0483e", "Caps", "The toadstools")
