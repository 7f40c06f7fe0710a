"""The settings of the section [weather]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("weather", page="sky")
@dataclass(frozen=True)
class Weather:
    """Rain and snow, and what they leave behind."""

    enabled: bool = setting(True, "Weather", "Allow rain and snow")
    rain: float = setting(0.0, "Rain", "How hard it rains", live=True)
    rainbow: float = setting(0.0, "Rainbow", "A bow in the north, by day", live=True)
    wetness: float = setting(0.0, "Wetness", "Darkens things, then fills puddles", live=True)
    snowfall: float = setting(0.0, "Snowfall", "How hard it snows", live=True)
    snow_cover: float = setting(0.0, "Snow Cover", "Whitens things, then piles up", live=True)
    drops: int = setting(
        14_000, "Drops", "Drops or flakes near the camera, at most", (0, 200_000), advanced=True
    )
