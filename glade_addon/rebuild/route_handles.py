"""The artist's curves that are routes. Each holds its own settings and stops."""

from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Collection, Curve, Object, Scene
from idprop.types import IDPropertyGroup
from mathutils import Matrix

from ..blender.meshes import read_values
from ..blender.typed import property_ui
from ..errors import InputError
from ..geometry.curves import automatic_handles, rounded
from ..geometry.maths import Array, distance, transformed
from ..geometry.space_curves import SpaceCurve
from ..recipe import settings_of
from ..recipe.checks import check_keys, checked_settings, refusal
from ..recipe.merging import short_digest
from ..recipe.routes import SHORTEST, Route, check_size, checked_stops, route_settings
from ..recipe.splines import FARTHEST, WEIGHTS
from . import tags
from .handle_curves import knots_of, write_bezier
from .handles import resting_matrix, show_as_guide

FOLDER = "Routes"
ROLE = "route"
# On a route: its points as last read, so that a stop keeps to its own as others come or go.
_POINTS = "glade_route_points"
# On a route: what an edit has done to it unasked. It goes with the next change to the route.
REMARK = "glade_route_remark"


def is_route(obj: Object) -> bool:
    return tags.ROUTE in obj and not obj.library


def route_handles(scene: Scene) -> list[Object]:
    """By name, so that of two routes for one creature a duplicate comes second."""
    return sorted(filter(is_route, scene.objects), key=lambda obj: obj.name)


def flown_handles(scene: Scene, root: Object) -> dict[Object, Route]:
    """The first route of each creature, of those that lead anywhere."""
    first: dict[str, tuple[Object, Route]] = {}
    for obj in route_handles(scene):
        if (route := read_route(root, obj)).curve.points:
            first.setdefault(route.flier, (obj, route))
    return dict(first.values())


def flown_routes(scene: Scene, root: Object) -> tuple[Route, ...]:
    return tuple(flown_handles(scene, root).values())


def read_route(root: Object, obj: Object) -> Route:
    """A handle's route in glade space. Its curve has no points if it leads nowhere."""
    route, curve = read_settings(obj), read_curve(root, obj)
    stops = (replace(stop, at=min(stop.at, len(curve.points) or stop.at)) for stop in route.stops)
    return replace(route, curve=curve, stops=tuple(stops))


def read_settings(obj: Object) -> Route:
    """A handle's route, without its curve."""
    where, stored = _named(obj), obj[tags.ROUTE]
    if not isinstance(stored, IDPropertyGroup):
        raise refusal(where, tags.ROUTE, stored, "a dictionary")
    table = stored.to_dict()
    check_keys(where, table, (*settings_of(Route), "stops"), "route")
    route = checked_settings(where, Route, table)
    return replace(route, stops=checked_stops(where, table.get("stops", []), route.creature))


def write_settings(obj: Object, route: Route) -> None:
    obj[tags.ROUTE] = route_settings(route)
    obj.pop(REMARK, None)
    obj.update_tag()


def read_curve(root: Object, obj: Object) -> SpaceCurve:
    """The first spline of a curve that has two points or more."""
    if not (spline := first_spline(obj)):
        return SpaceCurve(())
    matrix, local = np.array(resting_matrix(root, obj), float), _places(spline)
    points, closed = transformed(matrix, local), spline.use_cyclic_u
    if not np.all(np.abs(points) <= FARTHEST):
        raise InputError(f"{_named(obj)} reaches more than {FARTHEST:,} m from the glade's origin.")
    curve = SpaceCurve(rounded(points), closed, spline.type.lower())
    check_size(_named(obj), curve)
    if spline.type == "BEZIER":
        sides = np.array([(p.handle_left[:], p.handle_right[:]) for p in spline.bezier_points])
        offsets = ((sides - local[:, None]) @ matrix[:3, :3].T).reshape(-1, 6)
        if not np.all(np.abs(offsets) <= FARTHEST):
            raise InputError(f"{_named(obj)} has a handle that is over {FARTHEST:,} m long.")
        is_usual = np.abs(offsets - automatic_handles(points, closed)).max(axis=1) < 0.005
        rows = zip(rounded(offsets), is_usual.tolist(), strict=True)
        curve = replace(curve, handles=tuple(() if is_plain else row for row, is_plain in rows))
    else:
        weights = np.clip([point.co[3] for point in spline.points], *WEIGHTS).tolist()
        curve = replace(curve, weights=(*weights,), order=spline.order_u, knots=knots_of(spline))
    return curve.tidied() if curve.rough_length() >= SHORTEST else SpaceCurve(())


def first_spline(obj: Object) -> bpy.types.Spline | None:
    splines = obj.data.splines if obj.type == "CURVE" and isinstance(obj.data, Curve) else ()
    return next((each for each in splines if each.point_count_u > 1), None)


def new_route(root: Object, folder: Collection, route: Route) -> Object:
    curve = bpy.data.curves.new(name := f"{route.flier} Route", "CURVE")
    obj = bpy.data.objects.new(name, curve)
    show_as_guide(obj, curve, is_filled=False)
    obj.parent = root
    _mark(obj)
    _reshape(root, obj, route.curve)
    write_settings(obj, route)
    folder.objects.link(obj)
    return obj


def borrow_as_route(obj: Object, route: Route) -> None:
    """Make the artist's own curve a route, where it is and as it is, but hidden from renders."""
    obj[tags.LENT] = {"hide_render": obj.hide_render, "display_type": obj.display_type}
    obj.hide_render = True
    _mark(obj)
    write_settings(obj, route)


def write_route(root: Object, obj: Object, route: Route) -> None:
    if route.curve != read_curve(root, obj):
        _reshape(root, obj, route.curve)
    write_settings(obj, route)


def load_route(scene: Scene, root: Object, folder: Collection, route: Route) -> None:
    """Add a recipe's route. It replaces one that a recipe gave and the artist has not changed."""
    held = {obj: read_route(root, obj) for obj in route_handles(scene)}
    records = {obj: obj.get(tags.RECIPES, {}) for obj in held}
    if any(held[obj] == route or records[obj].get("given") == short_digest(route) for obj in held):
        return
    own = (obj for obj, each in held.items() if each.flier == route.flier)
    if obj := next((o for o in own if records[o].get("left") == short_digest(held[o])), None):
        write_route(root, obj, route)
    note_given(root, obj or new_route(root, folder, route), route)


def note_given(root: Object, obj: Object, route: Route) -> None:
    obj[tags.RECIPES] = {"given": short_digest(route), "left": short_digest(read_route(root, obj))}


def settle_stops(scene: Scene) -> None:
    """Renumber the stops of each route whose curve has gained or lost points, or been reversed."""
    for obj in route_handles(scene):
        if not (spline := first_spline(obj)):
            continue
        now, before = _places(spline), np.reshape([*obj.get(_POINTS, ())], (-1, 3))
        if np.array_equal(now, before):
            continue
        obj.pop(REMARK, None)
        if len(before) and (len(now) != len(before) or _is_reordered(now, before)):
            _renumber_stops(obj, now, before)
        obj[_POINTS] = now.ravel().tolist()


def _renumber_stops(obj: Object, now: Array, before: Array) -> None:
    route, stops, remarks = read_settings(obj), [], []
    for stop in route.stops:
        place = before[min(stop.at, len(before)) - 1]
        row = int(distance(now, place).argmin())
        stops.append(replace(stop, at=row + 1))
        if len(now) < len(before) and distance(now[row], place) > 1e-4:
            remarks.append(
                f"The point of {route.flier}'s stop {stop.action.title()} is gone, "
                f"so it is now at point {row + 1}."
            )
    write_settings(obj, replace(route, stops=tuple(stops)))
    if remarks:
        obj[REMARK] = " ".join(remarks)


def _is_reordered(now: Array, before: Array) -> bool:
    return sorted(now.tolist()) == sorted(before.tolist())


def _mark(obj: Object) -> None:
    obj[tags.ROLE], obj[tags.LOOK_AT] = ROLE, None
    property_ui(obj, tags.LOOK_AT).update(id_type="OBJECT", description="What it turns its head to")


def _places(spline: bpy.types.Spline) -> Array:
    points = spline.bezier_points if spline.type == "BEZIER" else spline.points
    return read_values(points, "co", 3 if spline.type == "BEZIER" else 4)[:, :3].astype(float)


def _reshape(root: Object, obj: Object, shape: SpaceCurve) -> None:
    """Give a handle this curve in place of its first spline, wherever the object stands."""
    curve = obj.data
    assert isinstance(curve, Curve)
    if curve.users > 1:
        curve = obj.data = curve.copy()
    back = np.array(resting_matrix(root, obj).inverted(Matrix.Identity(4)))
    places = transformed(back, np.array(shape.points))
    offsets = (shape.handle_offsets().reshape(-1, 3) @ back[:3, :3].T).reshape(-1, 2, 3)
    spline = first_spline(obj)
    if spline and (spline.type.lower() != shape.curve or spline.point_count_u > len(places)):
        curve.splines.remove(spline)
        spline = None
    spline = spline or curve.splines.new(shape.curve.upper())  # pyright: ignore[reportArgumentType]
    curve.dimensions, spline.use_cyclic_u = "3D", shape.closed
    obj[_POINTS] = places.astype(np.float32).ravel().tolist()
    if shape.curve != "bezier":
        spline.points.add(len(places) - len(spline.points))
        rows = np.c_[places, shape.weights or np.ones(len(places))]
        spline.points.foreach_set("co", rows.astype(np.float32).ravel())
        spline.use_endpoint_u, spline.use_bezier_u = (
            k in shape.knots for k in ("endpoint", "bezier")
        )
        spline.order_u = shape.order
        return
    spline.bezier_points.add(len(places) - len(spline.bezier_points))
    write_bezier(
        spline, places, offsets, [not each for each in shape.handles or [()] * len(places)]
    )


def _named(obj: Object) -> str:
    return f"The route {obj.name!r}"
