"""The keys of a [[feature]] that stands at a spot, such as a building."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..errors import InputError
from .checks import checked_settings, refusal
from .declaration import setting, settings_of
from .entries import UNSCALED, Feature
from .splines import checked_point

SIZES = (0.05, 20)


@dataclass(frozen=True)
class Placing:
    turn: float = setting(
        0.0, "Turn", "Degrees anticlockwise, from the way it would face by itself", (-360, 360)
    )
    size: float = setting(
        1.0, "Size", "Its scale. `[x, y, z]` stretches it, and an x below 0 mirrors it", SIZES
    )


KEYS = ("at", "points", *settings_of(Placing))


def placed(where: str, table: Mapping[str, object], feature: Feature) -> Feature:
    """The feature with the place, turn and size that the table gives it."""
    if "at" in table and "points" in table:
        raise InputError(f"{where}, points: cannot go with at. Give one or the other.")
    if "at" in table:
        at = checked_point(where, "at", table["at"])
    elif "points" not in table:
        raise InputError(f"{where}: a {feature.kind} needs at = [x, y].")
    elif isinstance(points := table["points"], list) and len(points) == 1:
        at = checked_point(where, "point 1", points[0])
    else:
        raise refusal(where, "points", points, f"one point, since a {feature.kind} has no curve")
    turn = checked_settings(where, Placing, {"turn": table.get("turn", 0)}).turn
    return replace(feature, at=at, turn=turn, size=_sizes(where, table.get("size", 1)))


def spot_table(feature: Feature) -> dict[str, object]:
    """A feature's place, turn and size, as the keys that `placed` reads."""
    table: dict[str, object] = {"at": feature.at}
    if feature.turn:
        table["turn"] = feature.turn
    if feature.size != UNSCALED:
        table["size"] = feature.size[0] if len(set(feature.size)) == 1 else feature.size
    return table


def _sizes(where: str, given: object) -> tuple[float, ...]:
    def checked(size: object) -> float:
        return checked_settings(where, Placing, {"size": size}).size

    if not (isinstance(given, list) and len(given) == 3):
        return (checked(given),) * 3
    x, y, z = given
    is_mirrored = isinstance(x, int | float) and x < 0
    return -checked(-x) if is_mirrored else checked(x), checked(y), checked(z)
