"""Gives a glade's creatures routes: from points, from a stroke, or from the artist's curve."""

from dataclasses import replace

import numpy as np
from bpy.types import Object, Scene

from ..errors import InputError
from ..geometry.curves import Spline
from ..geometry.space_curves import SpaceCurve
from ..rebuild import route_handles
from ..rebuild.handles import delete_handle
from ..rebuild.root import read_value
from ..rebuild.stepwise import Stepwise, Work
from ..recipe.routes import MOST_CREATURES, Route, checked_route, creature_name, route_table
from ..systems.creatures.routes import doorsteps, finding
from ..systems.creatures.routes.cast import drawn_routes
from ..systems.creatures.routes.choosing import flier_of, found_route, nearest_door
from ..systems.creatures.routes.fliers import ENTER
from ..systems.creatures.routes.scenery import surroundings_of
from ..systems.creatures.routes.settings import NO_STOP, DragonStroke, FairyStroke
from .glade import open_build, rebuild, write_values


def free_route(scene: Scene, creature: str, index: int = 0) -> Route:
    """A route with no curve yet, for this creature, or with 0 for the first that has none."""
    taken = drawn_routes(open_build(scene))
    for number in [index] if index else range(1, MOST_CREATURES + 1):
        if creature_name(creature, number) not in taken:
            return Route(creature, number)
    who = f"{creature_name(creature, index)} has" if index else f"All {MOST_CREATURES} have"
    raise InputError(f"{who} a route already. Edit that, or remove it first.")


def route_as_found(scene: Scene, route: Route) -> Route:
    return found_route(open_build(scene), route.creature, route.index)


def route_over(
    scene: Scene, route: Route, stroke: Spline, options: DragonStroke | FairyStroke
) -> Route:
    build, stops = open_build(scene), (options.ending,) * (options.ending != NO_STOP)
    flier, around = flier_of(build, route.creature), surroundings_of(build, route.creature)
    _checked(
        replace(
            route, curve=SpaceCurve(tuple((*point, 0) for point in stroke.points), stroke.closed)
        )
    )
    return finding.over_stroke(route, stroke, options.height, stops, flier, around)


def route_to_door(scene: Scene, route: Route) -> Route:
    """A fairy's route, continued to the nearest door. One with no curve gets a turn before that."""
    build = open_build(scene)
    route = doorsteps.without_ending(route) or route
    end = np.array(route.curve.points[-1][:2]) if route.curve.points else None
    if not (door := nearest_door(build, end)):
        raise InputError("This glade has no fairy's home. Tick Magic, or place a Home.")
    if any(stop.action == ENTER for stop in route.stops):
        raise InputError(f"{route.flier} goes in already. Remove that stop first.")
    flier = flier_of(build, "fairy")
    if end is None:
        route = doorsteps.round_before_door(
            replace(route, loop=False), door, flier, surroundings_of(build, "fairy")
        )
    return _checked(doorsteps.ending_at_door(route, door, flier))


def call_on(root: Object, route: Route) -> None:
    """Switch a route's creature on, and raise the count if it is too low."""
    count = max(int(str(read_value(root, f"{route.creature}.count"))), route.index)
    write_values(root, {f"{route.creature}.enabled": True, f"{route.creature}.count": count})


@Stepwise
def add_route(scene: Scene, route: Route) -> Work[Object]:
    """Give the scene's glade a new route, and rebuild. Return its handle."""
    build, route = open_build(scene), _checked(route)
    handle = route_handles.new_route(build.root, build.folder(route_handles.FOLDER), route)
    yield from _fly(scene, build.root, handle, route)
    return handle


@Stepwise
def make_route(scene: Scene, curve: Object, route: Route) -> Work[Object]:
    """Make the artist's own curve a route, which repeats if the curve is closed."""
    root = open_build(scene).root
    if not (shape := route_handles.read_curve(root, curve)).points:
        raise InputError(f"{curve.name!r} needs two points at different places.")
    route_handles.borrow_as_route(curve, replace(route, loop=shape.closed))
    yield from _fly(scene, root, curve, route)
    return curve


def _fly(scene: Scene, root: Object, handle: Object, route: Route) -> Work[None]:
    before = {
        key: read_value(root, key)
        for key in (f"{route.creature}.{n}" for n in ("enabled", "count"))
    }
    call_on(root, route)
    try:
        yield from rebuild.in_steps(scene)
    except InputError:
        delete_handle(handle)
        write_values(root, before)
        raise


def _checked(route: Route) -> Route:
    return checked_route(f"The route of {route.flier}", route_table(route))
