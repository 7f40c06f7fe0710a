"""The settings of the section [windmill]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("windmill", page="place")
@dataclass(frozen=True)
class Windmill:
    """A windmill on a distant hill."""

    enabled: bool = setting(True, "Windmill", "Build the windmill")
    size: float = setting(1.0, "Windmill Size", "At 1 its tower is 13 m tall", (0.3, 3))
    speed: float = setting(
        6.0, "Sail Speed", "How fast it turns while any wind blows", (1, 30), unit="rpm"
    )
    walls: str = setting("#fbf0dc", "Windmill Walls", "Its tower")
    roof: str = setting("#c8553d", "Windmill Roof", "Its cap")
