"""The settings of the section [sky]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("sky", page="sky")
@dataclass(frozen=True)
class Sky:
    """The sky, the sun and the moon."""

    enabled: bool = setting(True, "Sky", "Make a world, a sun and a moon")
    hour: float = setting(
        15.0, "Hour", "Time of day. The sun rises at 6 and sets at 18", (0, 24), unit="h", live=True
    )
    turn: float = setting(
        0.0,
        "Sky Turn",
        "Turns the paths of the sun and the moon anticlockwise",
        (-180, 180),
        unit="degrees",
    )
    clouds: float = setting(0.5, "Clouds", "Cloud cover. Over 0.6 the light dims", live=True)
    stars: float = setting(1.0, "Stars", "Brightness of the stars", (0, 4), live=True)
    cycle: bool = setting(
        False, "Day Cycle", "Let time pass during the animation, starting at Hour"
    )
    day_length: float = setting(
        20.0,
        "Day Length",
        "Length of one day. While looping, whole days are fitted to the loop",
        (4, 86_400),
        unit="s",
    )
    panorama: str = setting(
        "", "Panorama", "An EXR, HDR, PNG or JPEG to replace the gradient and its clouds"
    )
    sun_tint: str = setting("#ffffff", "Sun Tint", "Shifts the hue of the sunlight")
    shade_tint: str = setting("#ffffff", "Shade Tint", "Shifts the hue of all shade")
    horizon_tint: str = setting("#ffffff", "Horizon Tint", "Shifts the hue of the low sky and fog")
    zenith_tint: str = setting("#ffffff", "Zenith Tint", "Shifts the hue of the high sky")
