"""The route and the stop whose settings the panel shows: `scene.glade.route` and `.stop`."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Object, PropertyGroup, Scene

from ...node_groups.group import title
from ..errors import InputError
from ..rebuild.placement import lineage
from ..rebuild.root import editable_root
from ..rebuild.route_handles import (
    first_spline,
    is_route,
    read_settings,
    route_handles,
    write_settings,
)
from ..recipe import Value
from ..recipe.routes import ACTIONS, Route, Stop
from ..scene.routes import call_on
from ..systems.creatures.routes.flying import FLIER
from . import rebuilds
from .active_entries import active_object, entry_views
from .roots import cached_search
from .views import lasting_items, view

# On a route: the place in its list of the stop that the panel shows.
_CHOSEN = "glade_chosen_stop"
_EVERY_ACTION = [*(ACTIONS["dragon"] | ACTIONS["fairy"])]


def listed_routes(scene: Scene) -> dict[Object, Route]:
    """The settings of each route that has sound ones, in the order in which they count."""
    routes = {}
    for obj in sorted(
        filter(is_route, cached_search(scene, route_handles)), key=lambda obj: obj.name
    ):
        with suppress(InputError):
            routes[obj] = read_settings(obj)
    return routes


def active_route(scene: Scene) -> Object | None:
    """The active object, or the route of the creature or the flag that it belongs to."""
    active = active_object(scene)
    if active is None or is_route(active):
        return active
    name = next((obj[FLIER] for obj in lineage(active) if FLIER in obj), None)
    return next((obj for obj, route in listed_routes(scene).items() if route.flier == name), None)


def required_route(scene: Scene) -> Object:
    editable_root(scene)
    if not (handle := active_route(scene)):
        raise InputError("Select a route first.")
    return handle


def chosen_stop(handle: Object, route: Route) -> int:
    """The place of the chosen stop in the route's list, or -1 if it has none."""
    return min(max(handle.get(_CHOSEN, 0), 0), len(route.stops) - 1)


def choose_stop(handle: Object, number: int) -> None:
    handle[_CHOSEN] = number


def point_count(handle: Object) -> int:
    return spline.point_count_u if (spline := first_spline(handle)) else 1


def route_views() -> dict[str, object]:
    def read(scene: Scene, key: str) -> object:
        with suppress(InputError):
            return (handle := active_route(scene)) and getattr(read_settings(handle), key)

    def write(scene: Scene, key: str, value: Value) -> None:
        handle = required_route(scene)
        route = replace(read_settings(handle), **{key: value})
        known = ACTIONS[route.creature]
        stops = (s if s.action in known else replace(s, action="land") for s in route.stops)
        write_settings(handle, replace(route, stops=tuple(stops)))
        if key in ("creature", "index"):
            call_on(editable_root(scene), route)
        rebuilds.rebuild_soon(scene)

    return entry_views(Route, read, write)


def stop_views() -> dict[str, object]:
    def read(scene: Scene, key: str) -> object:
        with suppress(InputError):
            route = read_settings(handle := required_route(scene))
            return getattr(route.stops[chosen_stop(handle, route)], key) if route.stops else None

    def write(scene: Scene, key: str, value: Any) -> None:
        route = read_settings(handle := required_route(scene))
        if not (stops := [*route.stops]):
            raise InputError("Add a stop first.")
        number = chosen_stop(handle, route)
        value = min(value, point_count(handle)) if key == "at" else value
        stops[number] = replace(stops[number], **{key: value})
        write_settings(handle, replace(route, stops=tuple(stops)))
        rebuilds.rebuild_soon(scene)

    def actions(group: PropertyGroup, _context: bpy.types.Context | None) -> Any:
        scene: Any = group.id_data
        known = ACTIONS[scene.glade.route.creature].items()
        return lasting_items(*((n, title(n), tip, _EVERY_ACTION.index(n)) for n, tip in known))

    action = view(
        EnumProperty,
        lambda scene: _EVERY_ACTION.index(str(read(scene, "action") or "land")),
        lambda scene, index: write(scene, "action", _EVERY_ACTION[index]),
        items=actions,
        name="Action",
        description="What it does there",
    )
    return entry_views(Stop, read, write) | {"action": action}
