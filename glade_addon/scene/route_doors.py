"""Keeps the end of a fairy's route at her door, wherever her home goes."""

import numpy as np
from bpy.types import Object

from ..geometry.maths import distance
from ..rebuild.route_handles import REMARK, flown_handles, read_route, write_route
from ..recipe.routes import Route
from ..systems.build import Build
from ..systems.creatures.routes.choosing import flier_of
from ..systems.creatures.routes.doorsteps import Door, moved_with_door
from ..systems.creatures.routes.fliers import ENTER
from ..systems.creatures.routes.scenery import doors

# On a route: the door that it last went in at, and the place of its Enter at that time.
_DOOR, _ENTRY = "glade_route_door", "glade_route_entry"


def follow_doors(build: Build) -> bool:
    """Bring each route to its door, once the homes stand. Return whether any needs a rebuild."""
    changed = []
    for obj, route in flown_handles(build.scene, build.root).items():
        if _entry(route) and obj.mode != "EDIT":
            changed.append(_follow(build, obj, route))
    return any(changed)


def _entry(route: Route) -> tuple[float, ...]:
    return next((route.curve.points[s.at - 1] for s in route.stops if s.action == ENTER), ())


def _follow(build: Build, obj: Object, route: Route) -> bool:
    before, homeless = (route, obj.get(REMARK)), f"The door that {route.flier} goes in at is gone."
    # If the artist has moved the route as well, it is where they want it.
    if _DOOR in obj and np.allclose(obj[_ENTRY], _entry(route), atol=0.01):
        foot, sill, outward, (size,) = np.split(np.array(obj[_DOOR]), [3, 6, 8])
        old = Door(foot, sill, outward, size)
        if not (new := min(doors(build), key=lambda d: distance(d.foot, foot), default=None)):
            obj[REMARK] = homeless
            return before[1] != homeless
        if not np.allclose(_record(new), _record(old), atol=0.01):
            write_route(build.root, obj, moved_with_door(route, old, new, flier_of(build, "fairy")))
            route = read_route(build.root, obj)
    if obj.get(REMARK) == homeless:
        del obj[REMARK]
    if door := next((each for each in doors(build) if each.holds(np.array(_entry(route)))), None):
        obj[_DOOR], obj[_ENTRY] = _record(door), _entry(route)
    else:
        obj.pop(_DOOR, None)
    return (route, obj.get(REMARK)) != before


def _record(door: Door) -> list[float]:
    return np.r_[door.foot, door.sill, door.outward, door.size].tolist()
