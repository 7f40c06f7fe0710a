"""The compositions that a glade can have.

Places are in radii of the clearing, seen from the south, with X toward the great tree's side.
"""

from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]


class Framing(NamedTuple):
    """Where a camera stands and what it looks at, each with a height in metres."""

    eye: Point
    eye_height: float
    subject: Point
    subject_height: float
    lens: float


@dataclass(frozen=True)
class Staging:
    great_tree: Point
    framing_tree: Point
    pond: Point
    home: Point
    circle: Point
    landing: Point
    # From south to north. It goes on to the far rise by itself.
    path: tuple[Point, ...]
    # The least and the most X of the far rise, in metres.
    rise: tuple[float, float]
    # The shots named after a landmark are placed from that landmark, so that they follow it.
    shots: dict[str, Framing]


LANE = Staging(
    great_tree=(0.44, 0.42),
    framing_tree=(-1.03, 0.02),
    pond=(0.28, -0.22),
    home=(0.55, 0.12),
    circle=(-0.66, 0.46),
    landing=(-0.25, -0.02),
    path=((0.1, -1.5), (-0.02, -0.9), (-0.3, -0.3), (-0.08, 0.42)),
    rise=(-22, -8),
    shots={
        "wide": Framing((0, -1.08), 1.7, (0, 0.34), 3.05, 25),
        "tree": Framing((0.24, -0.68), 1.3, (0.38, 0.42), 3.0, 24),
        "meadow": Framing((0.2, -0.92), 0.95, (0.16, 0.3), 2.9, 28),
        "pond": Framing((0.11, -0.66), 1.25, (0.33, 0.16), 2.1, 24),
        "path": Framing((0.06, -0.84), 1.35, (0.06, 0.4), 3.0, 24),
        "landing": Framing((0.26, -0.84), 1.3, (0.02, 0), 4.75, 23),
        "circle": Framing((0.1, -0.46), 2.3, (0, 0), 1.0, 30),
        "home": Framing((-0.32, -0.4), 1.1, (0, 0), 1.7, 32),
    },
)
LAKESIDE = Staging(
    great_tree=(0.76, 0.44),
    framing_tree=(-0.92, 0.22),
    pond=(-0.08, -0.34),
    home=(-0.5, 0.04),
    circle=(0.72, -0.12),
    landing=(-0.16, 0.56),
    path=((-0.1, -1.5), (0.12, -0.92), (0.36, -0.36), (0.14, 0.3)),
    rise=(7, 13),
    shots={
        "wide": Framing((-0.07, -1.08), 2.1, (0.1, 0.34), 3.0, 23),
        "tree": Framing((-0.26, -0.7), 1.3, (0.56, 0.42), 3.0, 28),
        "meadow": Framing((-0.16, -1.02), 1.05, (0.06, 0.3), 2.9, 24),
        "pond": Framing((-0.27, -0.82), 1.45, (-0.05, 0.16), 2.1, 23),
        "path": Framing((0.16, -0.9), 1.3, (0.06, 0.4), 2.7, 22),
        "landing": Framing((0.2, -0.6), 1.2, (0, 0), 3.1, 24),
        "circle": Framing((-0.1, -0.45), 2.3, (0, 0), 1.0, 30),
        "home": Framing((0.36, -0.4), 1.1, (0, 0), 1.7, 32),
    },
)
CROSSING = Staging(
    great_tree=(0.16, 0.56),
    framing_tree=(-1.08, 0.62),
    pond=(0.06, -0.2),
    home=(0.36, 0.24),
    circle=(-0.46, 0.78),
    landing=(-0.52, 0.04),
    path=((-0.7, -1.3), (0.1, -0.74), (0.52, -0.3), (0.68, 0.34)),
    rise=(54, 62),
    shots={
        "wide": Framing((0, -1.08), 1.8, (0.06, 0.34), 2.9, 22),
        "tree": Framing((-0.02, -0.66), 1.3, (0.24, 0.5), 2.9, 25),
        "meadow": Framing((0.04, -1.0), 1.0, (0.27, 0.3), 3.1, 27),
        "pond": Framing((0.02, -0.74), 1.3, (0.12, 0.2), 2.2, 25),
        "path": Framing((0.2, -0.82), 1.25, (0.14, 0.4), 2.8, 21),
        "landing": Framing((0.1, -0.62), 1.2, (0.08, 0), 2.8, 26),
        "circle": Framing((0.1, -0.46), 2.3, (0, 0), 1.0, 30),
        "home": Framing((0.12, -0.5), 1.1, (0, 0), 1.7, 32),
    },
)
STAGINGS = {"lane": LANE, "lakeside": LAKESIDE, "crossing": CROSSING}


def staging_of(seed: int, choice: str) -> Staging:
    """Neighbouring seeds differ in staging as well as in side."""
    return STAGINGS.get(choice) or list(STAGINGS.values())[(seed - 1) % len(STAGINGS)]
