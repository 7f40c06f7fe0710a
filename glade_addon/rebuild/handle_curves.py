"""Reads the splines of a feature's handle into glade space, and writes them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ..blender.meshes import read_values
from ..errors import InputError
from ..geometry.curves import Spline, automatic_handles, rounded
from ..geometry.maths import Array, lifted, transformed
from ..recipe.lists import MOST_FEATURES
from ..recipe.splines import FARTHEST, MOST_POINTS, RADII, WEIGHTS
from . import tags

_KNOTS = {
    (False, False): "uniform",
    (True, False): "endpoint",
    (False, True): "bezier",
    (True, True): "endpoint_bezier",
}
_SPLINE_TYPES: dict[str, Literal["BEZIER", "POLY"]] = {"bezier": "BEZIER", "poly": "POLY"}
_RESOLUTION = 16


class _Stored(NamedTuple):
    """A spline in its object's space. The arrays are bytes, so that it can key a cache."""

    curve: str
    closed: bool
    # For each point x, y, z and, unless it is a Bézier's, its weight.
    points: bytes
    radii: bytes = b""
    # All the left handles and then all the right ones, and whether each is automatic.
    handles: bytes = b""
    automatic: tuple[bool, ...] = ()
    order: int = 4
    knots: str = "endpoint"


def read_splines(obj: bpy.types.Object, matrix: Matrix, is_outline: bool) -> tuple[Spline, ...]:
    """A handle's splines that draw anything. `matrix` goes from its space to the glade's."""
    rows = np.array(matrix, float).tobytes()
    try:
        found = [_in_glade_space(stored, rows, is_outline) for stored in _stored(obj)]
    except InputError as error:
        raise InputError(f"The feature {obj.name!r} {error}") from None
    return tuple(filter(None, found))


def write_splines(curve: bpy.types.Curve, splines: Sequence[Spline], origin: Array) -> None:
    """Replace the curve's splines, for an object that stands unturned at the 2D `origin`."""
    curve.splines.clear()
    curve.resolution_u = _RESOLUTION
    for spline in splines:
        made = curve.splines.new(_SPLINE_TYPES.get(spline.curve, "NURBS"))
        made.use_cyclic_u, made.resolution_u = spline.closed, _RESOLUTION
        places, ones = lifted(np.array(spline.points) - origin, 0.0), np.ones(len(spline.points))
        points = made.bezier_points if spline.curve == "bezier" else made.points
        points.add(len(places) - 1)
        points.foreach_set("radius", np.array(spline.radii or ones, np.float32))
        if spline.curve == "bezier":
            offsets = lifted(spline.handle_offsets().reshape(-1, 2, 2), 0.0)
            given = spline.handles or [()] * len(places)
            write_bezier(made, places, offsets, [not each for each in given])
            continue
        points.foreach_set("co", np.c_[places, spline.weights or ones].astype(np.float32).ravel())
        if spline.curve == "nurbs":
            made.use_endpoint_u = "endpoint" in spline.knots
            made.use_bezier_u, made.order_u = "bezier" in spline.knots, spline.order


def knots_of(spline: bpy.types.Spline) -> str:
    return _KNOTS[spline.use_endpoint_u, spline.use_bezier_u]


def write_bezier(
    made: bpy.types.Spline, places: Array, offsets: Array, is_automatic: Sequence[bool]
) -> None:
    """Set each point, and the `offsets` from it to its left and its right handle."""
    points, (left, right) = made.bezier_points, places + offsets.swapaxes(0, 1)
    for name, values in (("co", places), ("handle_left", left), ("handle_right", right)):
        points.foreach_set(name, values.astype(np.float32).ravel())
    # Setting the types one by one would work out all the handles again each time.
    declared = bpy.types.BezierSplinePoint.bl_rna.properties["handle_left_type"]
    assert isinstance(declared, bpy.types.EnumProperty)
    types = [declared.enum_items["AUTO" if each else "FREE"].value for each in is_automatic]
    points.foreach_set("handle_left_type", types)
    points.foreach_set("handle_right_type", types)


def _stored(obj: bpy.types.Object) -> Iterator[_Stored]:
    if tags.OUTLINE in obj and obj.type == "MESH":
        flat = np.array(obj[tags.OUTLINE], np.float32).reshape(-1, 2)
        yield _Stored("poly", True, np.pad(flat, ((0, 0), (0, 2))).tobytes())
    if obj.type != "CURVE" or not isinstance(obj.data, bpy.types.Curve):
        return
    for spline in obj.data.splines:
        curve, closed = spline.type.lower(), spline.use_cyclic_u
        points = spline.bezier_points if curve == "bezier" else spline.points
        if len(points) > MOST_POINTS:
            raise InputError(f"has {len(points):,} points, and the most is {MOST_POINTS:,}.")
        radii = _bytes(points, "radius", 1)
        if curve == "bezier":
            handles = _bytes(points, "handle_left", 3) + _bytes(points, "handle_right", 3)
            types = [p.handle_left_type for p in spline.bezier_points]
            types += [p.handle_right_type for p in spline.bezier_points]
            automatic = tuple(each == "AUTO" for each in types)
            yield _Stored(curve, closed, _bytes(points, "co", 3), radii, handles, automatic)
        else:
            knots = knots_of(spline)
            places = _bytes(points, "co", 4)
            yield _Stored(curve, closed, places, radii, order=spline.order_u, knots=knots)


def _bytes(points: bpy.types.bpy_prop_collection, name: str, width: int) -> bytes:
    return read_values(points, name, width).tobytes()


@lru_cache(4 * MOST_FEATURES)  # Every handle is read after every edit, and few have changed.
def _in_glade_space(stored: _Stored, matrix_rows: bytes, is_outline: bool) -> Spline | None:
    matrix = np.frombuffer(matrix_rows).reshape(4, 4)
    local = _floats(stored.points).reshape(-1, 3 if stored.curve == "bezier" else 4)
    if len(local) < 2:
        return None
    points, closed = transformed(matrix, local[:, :3])[:, :2], stored.closed or is_outline
    if not np.all(np.abs(points) <= FARTHEST):
        raise InputError(f"reaches more than {FARTHEST:,} m from the glade's origin.")
    weights = local[:, 3].clip(*WEIGHTS) if stored.curve == "nurbs" else np.empty(0)
    spline = Spline(
        rounded(points),
        closed,
        stored.curve,
        tuple(_floats(stored.radii).clip(*RADII).tolist()),
        _handles(stored, local, matrix, closed) if stored.curve == "bezier" else (),
        tuple(weights.tolist()),
        stored.order,
        stored.knots,
    ).tidied()
    return spline if (spline.has_area() if is_outline else spline.has_length()) else None


def _handles(
    stored: _Stored, local: Array, matrix: Array, closed: bool
) -> tuple[tuple[float, ...], ...]:
    """Each Bézier point's handle offsets in glade space, or () where they are the usual ones.

    Automatic handles are worked out in 2D, so that the heights of the points never matter.
    """
    turn = matrix[:2, :3]
    usual = automatic_handles(local @ turn.T, closed)
    automatic = usual
    if np.abs(turn[:, 2]).max() < 1e-5:
        # A curve that is stretched one way keeps the stretched shape that Blender draws.
        flat = automatic_handles(local[:, :2], closed)
        automatic = (flat.reshape(-1, 2) @ turn[:, :2].T).reshape(-1, 4)
    placed = np.hstack([*(_floats(stored.handles).reshape(2, -1, 3) - local) @ turn.T])
    is_automatic = np.array(stored.automatic).reshape(2, -1).T
    offsets = np.where(is_automatic.repeat(2, axis=1), automatic, placed)
    is_usual = is_automatic.all(axis=1) & (np.abs(offsets - usual).max(axis=1) < 0.005)
    rows = zip(offsets.tolist(), is_usual.tolist(), strict=True)
    return tuple(() if is_plain else tuple(row) for row, is_plain in rows)


def _floats(values: bytes) -> Array:
    found = np.frombuffer(values, np.float32).astype(float)
    if not np.isfinite(found).all():
        raise InputError("has a point whose place or radius is not a number.")
    return found
