"""How much an export may hold."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    """Budgets count every triangle that is drawn: both sides of a card, and each instance."""

    grass_triangles: int
    woods_triangles: int


PROFILES = {
    "desktop": Profile(grass_triangles=1_000_000, woods_triangles=2_000_000),
    "quest": Profile(grass_triangles=200_000, woods_triangles=60_000),
}
