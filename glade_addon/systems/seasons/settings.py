"""The settings of the section [season]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("season", page="sky")
@dataclass(frozen=True)
class Season:
    """The time of year, which leaves, plants, the ground and still water follow."""

    enabled: bool = setting(
        False, "Season", "Follow the month. Without it every plant is in flower"
    )
    month: float = setting(
        10.5,
        "Month",
        "Time of year. January starts at 1, and 13 is 1 again",
        (1, 13),
        live=True,
        wraps=True,
    )
