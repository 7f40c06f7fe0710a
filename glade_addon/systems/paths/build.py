"""The composed path's handle. The ground draws every path, so none has a mesh."""

import bpy
import numpy as np

from ...geometry.curves import Spline
from ...geometry.digests import digest
from ...geometry.maths import Array, lifted
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import GUIDE, Build
from ..terrain.composition import composition_of
from ..terrain.footprints import FOLDER, composed_path_settings, mark_as_composed
from ..terrain.ground import composed_ground


@step("path", Stage.FEATURES)
def build_path(build: Build) -> None:
    composition = composition_of(build)
    if not composition.path_width:
        return
    spline = composition.path
    knots = composed_ground(build).seat(np.array(spline.points))
    curve = build.ledger.block("curves", "path", lambda: bpy.data.curves.new("Path", "CURVE"))
    build.ledger.write(curve, "spline", digest(knots), lambda: _write(curve, spline, knots))
    if handle := build.object("path", "Path", "path", build.folder(FOLDER), curve, seen_by=GUIDE):
        build.set(handle, show_in_front=True)
        mark_as_composed(handle, composed_path_settings(build))


def _write(curve: bpy.types.Curve, spline: Spline, knots: Array) -> None:
    curve.dimensions, curve.resolution_u = "3D", 32
    curve.splines.clear()
    points = curve.splines.new("BEZIER").bezier_points
    points.add(len(knots) - 1)
    slopes = np.gradient(knots[:, 2], knots[:, 1])
    offsets = spline.handle_offsets().reshape(-1, 2, 2)
    handles = knots[:, None] + lifted(offsets, offsets[..., 1] * slopes[:, None])
    for point, knot, (left, right) in zip(points, knots, handles, strict=True):
        point.co, point.handle_left, point.handle_right = knot, left, right
        point.handle_left_type = point.handle_right_type = "ALIGNED"
