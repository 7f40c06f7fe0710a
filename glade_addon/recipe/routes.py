"""The list [[route]]: the curve that a creature flies, and its stops."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from ..errors import InputError
from ..geometry.curves import Rows, rounded
from ..geometry.space_curves import SpaceCurve
from . import splines
from .checks import check_keys, checked_settings, refusal
from .declaration import setting, settings_of
from .model import suggestion

# Of each kind.
MOST_CREATURES = 16
MOST_POINTS = 200
MOST_STOPS = 50
# In metres.
SHORTEST, LONGEST = 0.05, 5000

_ON_THE_GROUND = {"land": "Land and stay", "sit": "Land and sit"}
_HOVER = {"hover": "Wait in the air"}
# By creature, what it can do at a stop.
ACTIONS = {
    "dragon": _ON_THE_GROUND
    | {"look": "Land and look about", "roar": "Land and roar", "sleep": "Land and sleep"}
    | _HOVER,
    "fairy": _ON_THE_GROUND
    | {"stand": "Land and stand", "wave": "Land and wave", "cast": "Land and cast a spell"}
    | _HOVER
    | {"enter": "Go in at her door. Anywhere else, she vanishes"},
}
AIRBORNE = ("hover", "enter")
LISTS = {
    "points": "The curve's points in glade space, as `[[x, y, z], …]`",
    "stops": 'As in `[{ at = 3, action = "roar", seconds = 4 }]`',
    "handles": "For each point of a Bézier curve, `[]` for automatic handles, or six numbers: "
    "from the point to the handle before it, and to the one after it",
    "weights": splines.LISTS["weights"],
}


@dataclass(frozen=True)
class Stop:
    """A place where the creature waits and acts. Stops at one point follow one another."""

    at: int = setting(1, "At Point", "The curve's point, counted from 1", (1, MOST_POINTS))
    action: str = setting(
        "land", "Action", "What it does there", choices=ACTIONS["dragon"] | ACTIONS["fairy"]
    )
    seconds: float = setting(3.0, "Stay", "How long the action lasts", (0.5, 600), unit="s")
    turn: float = setting(
        0.0, "Swing Round", "How far it turns left as it arrives", (-180, 180), unit="degrees"
    )


@dataclass(frozen=True)
class Route:
    """The curve that one dragon or fairy flies, and its stops."""

    creature: str = setting(
        "dragon", "Flown By", "Who flies it", choices=dict.fromkeys(ACTIONS, "")
    )
    index: int = setting(1, "Number", "Which of them, counted from 1", (1, MOST_CREATURES))
    loop: bool = setting(
        True, "Repeat", "Fly back to the first point and go again. Otherwise it stays at the last"
    )
    speed: float = setting(
        0.0, "Cruise", "Metres a second in level flight. With 0, it suits the creature", (0, 60)
    )
    start: int = setting(
        1, "Start Frame", "The frame at which it is at the first point", (-100_000, 100_000)
    )
    curve: SpaceCurve = SpaceCurve(())
    stops: tuple[Stop, ...] = ()

    @property
    def flier(self) -> str:
        """What the scene calls its creature, such as "Dragon 2"."""
        return creature_name(self.creature, self.index)


def creature_name(creature: str, index: int) -> str:
    return creature.title() + f" {index}" * (index > 1)


def checked_routes(tables: Mapping[str, Mapping[str, object]]) -> tuple[Route, ...]:
    routes: dict[str, Route] = {}
    for where, table in tables.items():
        route = checked_route(where, table)
        if routes.setdefault(route.flier, route) is not route:
            raise InputError(f"{where}, index: {route.flier} has another route. Give it only one.")
    return tuple(routes.values())


def checked_route(where: str, table: Mapping[str, object]) -> Route:
    check_keys(where, table, (*settings_of(Route), *LISTS, *settings_of(splines.Options)), "route")
    route = checked_settings(where, Route, table)
    route = replace(route, curve=_checked_curve(where, {"closed": route.loop, **table}))
    stops = checked_stops(where, table.get("stops", []), route.creature)
    for number, stop in enumerate(stops, 1):
        if stop.at > (count := len(route.curve.points)):
            raise refusal(f"{where}, stop {number}", "at", stop.at, f"a point from 1 to {count}")
    return replace(route, stops=stops)


def checked_stops(where: str, given: object, creature: str) -> tuple[Stop, ...]:
    if not isinstance(given, list) or not all(isinstance(each, dict) for each in given):
        raise refusal(where, "stops", given, 'a list such as [{ at = 3, action = "sit" }]')
    if len(given) > MOST_STOPS:
        raise InputError(f"{where}, stops: has {len(given):,}, and the most is {MOST_STOPS}.")
    stops, known = [], ACTIONS[creature]
    for number, table in enumerate(given, 1):
        place, action = f"{where}, stop {number}", table.get("action", "land")
        check_keys(place, table, settings_of(Stop), "stop")
        if "at" not in table:
            raise InputError(f"{place}, at: this key is missing. Count the points from 1.")
        if str(action).lower() not in known:
            allowed = f"one of a {creature}'s: {', '.join(known)}"
            raise refusal(place, "action", action, allowed, suggestion(str(action), known))
        stops.append(checked_settings(place, Stop, table))
    return tuple(stops)


def check_size(where: str, curve: SpaceCurve) -> None:
    """Refuse a curve that is more than a route can be."""
    if (count := len(curve.points)) > MOST_POINTS:
        raise InputError(f"{where} has {count:,} points, and the most is {MOST_POINTS}.")
    if (length := curve.rough_length()) > LONGEST:
        raise InputError(f"{where} is {length:,.0f} m long, and the most is {LONGEST:,} m.")


def route_table(route: Route) -> dict[str, Any]:
    """A route as a table, with all that `checked_route` needs to give it back."""
    plain = SpaceCurve((), closed=route.loop)
    shape = {each.name: getattr(route.curve, each.name) for each in fields(SpaceCurve)}
    shape = {key: value for key, value in shape.items() if value != getattr(plain, key)}
    return route_settings(route) | shape


def route_settings(route: Route) -> dict[str, Any]:
    """All of a route's table but its curve."""
    own = {key: getattr(route, key) for key in settings_of(Route)}
    return own | {"stops": [*map(asdict, route.stops)]}


def joined_routes(inherited: Iterable[Route], own: Sequence[Route]) -> tuple[Route, ...]:
    """A preset's routes and a recipe's, which take the place of any for the same creature."""
    return tuple({route.flier: route for route in (*inherited, *own)}.values())


def _checked_curve(where: str, table: Mapping[str, object]) -> SpaceCurve:
    options = checked_settings(where, splines.Options, table)
    splines.check_curve_keys(where, table, options.curve)
    if not (points := _rows(table.get("points"), (3,))) or len(points) < 2:
        allowed = f"2 or more of [x, y, z], each within {splines.FARTHEST:,} m"
        raise refusal(where, "points", table.get("points"), allowed)
    handles = _rows(table.get("handles", []), (0, 6))
    if handles is None or len(handles) not in (0, len(points)):
        allowed = f"[] or six numbers for each of the {len(points)} points"
        raise refusal(where, "handles", table["handles"], allowed)
    weights = splines.checked_numbers(where, table, "weights", len(points), splines.WEIGHTS)
    curve = SpaceCurve(
        points, options.closed, options.curve, (), handles, weights, options.order, options.knots
    ).tidied()
    check_size(f"{where}, points: the curve", curve)
    if curve.rough_length() < SHORTEST:
        raise InputError(f"{where}, points: a route needs 2 or more at different places.")
    return curve


def _rows(given: object, widths: tuple[int, ...]) -> Rows | None:
    if not isinstance(given, list | tuple):
        return None
    rows = [[*row] for row in given if isinstance(row, list | tuple) and len(row) in widths]
    is_sound = len(rows) == len(given) and all(map(splines.are_within, rows))
    return tuple(rounded([row])[0] for row in rows) if is_sound else None
