"""The settings of the section [wind]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("wind", page="sky")
@dataclass(frozen=True)
class Wind:
    """The wind that moves the grass and the trees."""

    enabled: bool = setting(True, "Wind", "Move the plants")
    strength: float = setting(1.0, "Wind Strength", "How far the plants move", (0, 4), live=True)
    direction: float = setting(
        20.0,
        "Wind Direction",
        "Where the wind blows to, anticlockwise from the glade's X axis",
        (-360, 360),
        unit="degrees",
        live=True,
    )
    gusts: float = setting(0.7, "Gusts", "Share of the wind that comes in broad gusts", live=True)
