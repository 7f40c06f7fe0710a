"""The settings of the section [timeline]."""

from dataclasses import dataclass

from ...recipe import section, setting

SHOTS = {
    "wide": "The whole glade, from the south",
    "tree": "The great tree across the pond",
    "meadow": "Low in the grass",
    "pond": "Over the water, toward the fairy's home",
    "path": "From the path, into the glade",
    "landing": "The dragon's landing spot",
    "circle": "The summoning circle",
    "home": "The fairy's door",
}


@section("timeline", page="output")
@dataclass(frozen=True)
class Timeline:
    """The clock that all motion follows."""

    enabled: bool = setting(True, "Timeline", "Run the clock. Without it nothing moves")
    loop: float = setting(20.0, "Loop", "Time after which all motion repeats", (4, 600), unit="s")
    looping: bool = setting(True, "Looping", "Repeat the motion. Turn it off for a long shot")
    cameras: bool = setting(True, "Cameras", "Add Glade's own cameras")
    shot: str = setting("wide", "Shot", "The camera that starts out active", choices=SHOTS)
    light_from: float = setting(
        -160.0,
        "Light From",
        "A land's cameras are chosen for a sun in this direction, anticlockwise from X",
        (-180, 180),
        unit="degrees",
        advanced=True,
    )
