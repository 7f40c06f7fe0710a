"""The keys of a [[feature]] that give its curve."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from ..errors import InputError
from ..geometry.curves import CURVES, KNOTS, Rows, Spline
from .checks import checked_settings, refusal
from .declaration import setting, settings_of

# In metres, how far a point may be from the glade's origin along each axis.
FARTHEST = 10_000
RADII = (0, 20)
WEIGHTS = (0.001, 1000)
MOST_POINTS = 10_000
LISTS = {
    "points": "The curve's points in glade space, as `[[x, y], …]`. A third number is ignored",
    "radii": f"For each point, the share of the width that it has, from {RADII[0]} to {RADII[1]}",
    "handles": "For each point of a Bézier curve, `[]` for automatic handles, or `[x, y, x, y]`: "
    "from the point to the handle before it, and to the one after it",
    "weights": f"For each point of a NURBS, its pull, from {WEIGHTS[0]} to {WEIGHTS[1]:,}",
}


@dataclass(frozen=True)
class Options:
    closed: bool = setting(
        False, "Closed", "Join the last point to the first. An outline always is"
    )
    curve: str = setting(
        "bezier",
        "Curve",
        "Smooth through the points, straight between them, or smooth and only near them",
        choices=dict.fromkeys(CURVES, ""),
    )
    order: int = setting(4, "Order", "The Order of a NURBS, as in Blender", (2, 64))
    knots: str = setting(
        "endpoint",
        "Knots",
        "Which of Blender's Endpoint and Bézier switches a NURBS has on",
        choices=dict.fromkeys(KNOTS, ""),
    )


KEYS = (*LISTS, *settings_of(Options))
_ONLY_FOR = {"handles": "bezier", "weights": "nurbs", "order": "nurbs", "knots": "nurbs"}


def checked_spline(where: str, table: Mapping[str, object], is_outline: bool) -> Spline:
    options = checked_settings(where, Options, table)
    if is_outline and table.get("closed") is False:
        raise InputError(f"{where}, closed: an outline is always closed. Leave this key out.")
    check_curve_keys(where, table, options.curve)
    points = _points(where, table.get("points", []))
    spline = Spline(
        points,
        options.closed or is_outline,
        options.curve,
        checked_numbers(where, table, "radii", len(points), RADII),
        _handles(where, table, len(points)),
        checked_numbers(where, table, "weights", len(points), WEIGHTS),
        options.order,
        options.knots,
    ).tidied()
    if is_outline and not spline.has_area():
        raise InputError(f"{where}, points: an outline needs 3 or more that are not on one line.")
    if not spline.has_length():
        raise InputError(f"{where}, points: a curve needs 2 or more at different places.")
    return spline


def check_curve_keys(where: str, table: Mapping[str, object], curve: str) -> None:
    for key, needed in _ONLY_FOR.items():
        if key in table and curve != needed:
            raise InputError(f'{where}, {key}: this key needs curve = "{needed}".')


def checked_point(where: str, key: str, given: object) -> tuple[float, ...]:
    if not (isinstance(given, list) and len(given) in (2, 3) and are_within(given)):
        raise refusal(where, key, given, f"[x, y], each from {-FARTHEST:,} to {FARTHEST:,} m")
    return float(given[0]), float(given[1])


def spline_table(spline: Spline, is_outline: bool) -> dict[str, object]:
    """The keys that `checked_spline` needs to give it back."""
    plain = Spline((), closed=is_outline)
    values = {each.name: getattr(spline, each.name) for each in fields(Spline)}
    return {key: value for key, value in values.items() if value != getattr(plain, key)}


def _points(where: str, given: object) -> Rows:
    if not isinstance(given, list) or (given and not isinstance(given[0], list)):
        raise refusal(where, "points", given, "a list of points, such as [[0, 0], [10, 5]]")
    if len(given) > MOST_POINTS:
        raise InputError(f"{where}, points: has {len(given):,}, and the most is {MOST_POINTS:,}.")
    return tuple(checked_point(where, f"point {at}", each) for at, each in enumerate(given, 1))


def checked_numbers(
    where: str, table: Mapping[str, object], key: str, count: int, limits: tuple[float, float]
) -> tuple[float, ...]:
    given = table.get(key, [])
    if not (
        isinstance(given, list | tuple) and len(given) in (0, count) and are_within(given, limits)
    ):
        allowed = f"a number from {limits[0]:g} to {limits[1]:g} for each of the {count} points"
        raise refusal(where, key, given, allowed)
    return tuple(map(float, given))


def _handles(where: str, table: Mapping[str, object], count: int) -> Rows:
    given = table.get("handles", [])
    if not (
        isinstance(given, list)
        and len(given) in (0, count)
        and all(isinstance(each, list) and len(each) in (0, 4) for each in given)
        and all(are_within(each, (-2 * FARTHEST, 2 * FARTHEST)) for each in given)
    ):
        raise refusal(where, "handles", given, f"[] or [x, y, x, y] for each of the {count} points")
    return tuple(tuple(map(float, each)) for each in given)


def are_within(
    values: Iterable[object], limits: tuple[float, float] = (-FARTHEST, FARTHEST)
) -> bool:
    return all(
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and limits[0] <= value <= limits[1]
        for value in values
    )
