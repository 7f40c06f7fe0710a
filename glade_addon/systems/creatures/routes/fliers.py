"""What the planner needs to know of a creature."""

from dataclasses import dataclass

from ....geometry.maths import Array

LAND, TAKE_OFF, ENTER = "land", "take_off", "enter"


@dataclass(frozen=True)
class Flier:
    """A creature at its size in the glade. It faces along Y."""

    # Metres from its middle to its nose or a wing tip.
    reach: float
    # Metres a second in level flight.
    cruise: float
    # Rows of x, y and z of its soles as it stands.
    feet: Array
    # Seconds of its landing before and after it touches the ground.
    landing: tuple[float, float]
    # Seconds of its take-off before and after it leaves the ground.
    take_off: tuple[float, float]
    # What it does once it has come to stay on the ground.
    resting: str
    # How far it tips with its course, as a share of what a bird would.
    agility: float = 1.0
    # How far its head is ahead of its origin, and above it.
    head: tuple[float, float] = (0.0, 0.0)
    # Whether it stands upright on a slope, as one on two legs does.
    is_upright: bool = False

    @property
    def sole(self) -> float:
        """How far its origin is above its feet."""
        return -float(self.feet[:, 2].mean())
