"""The settings of the section [magic]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("magic", page="place")
@dataclass(frozen=True)
class Magic:
    """The fairy's home, a summoning circle, and life that glows after dusk."""

    enabled: bool = setting(True, "Magic", "Add the magic buildings, plants and lights")
    home: bool = setting(True, "Fairy's Home", "A toadstool cottage by the pond")
    circle: bool = setting(True, "Summoning Circle", "Standing stones round a ring of runes")
    mushrooms: int = setting(16, "Mushrooms", "Clumps of glowing mushrooms", (0, 200))
    flowers: int = setting(12, "Lantern Flowers", "Clumps of glowing bells", (0, 200))
    wisps: int = setting(5, "Wisps", "Lights that drift over the pond after dusk", (0, 100))
    roof: str = setting("#e0483e", "Home Roof", "The cap of the fairy's home")
    runes: str = setting("#4fe6e0", "Circle Runes", "The runes, their motes and their light")
    glow: str = setting("#58d8ff", "Glow", "Most mushrooms and wisps")
    bells: str = setting("#c78cff", "Bells", "The lantern flowers, and some mushrooms")
