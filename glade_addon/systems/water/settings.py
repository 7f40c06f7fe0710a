"""The settings of the section [pond], and of the feature "pond"."""

from dataclasses import dataclass

from ...recipe import feature_kind, section, setting

SHARE = (0, 4)
MIRRORS = {
    "auto": "On for the largest pond, and off for the others",
    "on": "It mirrors the glade, which costs a second drawing of the scene",
    "off": "It mirrors only the sky",
}


@section("pond", page="place")
@dataclass(frozen=True)
class Pond:
    """The clearing's pond, with its reeds, stones and lily pads."""

    enabled: bool = setting(True, "Pond", "Dig the pond")
    size: float = setting(1.0, "Pond Size", "At 1 it is about 9 m across", (0.3, 1.2))
    ripples: float = setting(0.16, "Ripples", "How much waves bend the mirror image", live=True)
    reeds: int = setting(110, "Reed Count", "Reeds in the shallows", (0, 1000))
    stones: int = setting(16, "Stone Count", "Stones along the shore", (0, 200))
    lilies: int = setting(21, "Lily Pad Count", "Pads on the water", (0, 200))
    mirror: str = setting("auto", "Pond Mirror", "Whether it mirrors the glade", choices=MIRRORS)


@feature_kind(
    "pond",
    closed=True,
    filled=True,
    composed_by=("pond.size", "pond.reeds", "pond.stones", "pond.lilies", "pond.mirror"),
)
@dataclass(frozen=True)
class PondFeature:
    """A pond of any outline, at its own level."""

    depth: float = setting(
        0.9, "Depth", "Depth of the water at its deepest point", (0.1, 20), unit="m"
    )
    reeds: float = setting(1.0, "Reeds", "How many. 1 is the usual number, and 0 is none", SHARE)
    stones: float = setting(1.0, "Stones", "How many. 1 is the usual number, and 0 is none", SHARE)
    lilies: float = setting(
        1.0, "Lily Pads", "How many. 1 is the usual number, and 0 is none", SHARE
    )
    mirror: str = setting("auto", "Mirror", "Whether it mirrors the glade", choices=MIRRORS)
    sea: bool = setting(False, "Sea", "Make it a sea, which has waves and can reach the horizon")
    sea_level: float = setting(0.0, "Sea Level", "The height of a sea", (-1000, 1000), unit="m")
    surf: float = setting(1.0, "Surf", "How far out the waves of a sea break", (0, 2))
    crags: bool = setting(True, "Crags", "Cover the steep shores of a sea with rock")
