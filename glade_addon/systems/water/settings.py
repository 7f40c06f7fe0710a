"""The settings of the section [pond]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("pond")
@dataclass(frozen=True)
class Pond:
    """A pond that mirrors the glade, with a dressed shore."""

    enabled: bool = setting(True, "Pond", "Dig the pond")
    size: float = setting(1.0, "Size", "At 1 it is about 9 m across", (0.3, 1.2))
    ripples: float = setting(0.16, "Ripples", "How much waves bend the mirror image", live=True)
    reeds: int = setting(110, "Reeds", "Reeds in the shallows", (0, 1000))
    stones: int = setting(16, "Stones", "Stones along the shore", (0, 200))
    lilies: int = setting(21, "Lily Pads", "Pads on the water", (0, 200))
