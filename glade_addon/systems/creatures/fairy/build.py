"""Fairies: each rides an editable path, on a rig whose wings and hover are driven."""

import bpy
import numpy as np
from bpy.types import Object

from ....geometry.digests import digest
from ....geometry.maths import TAU, Array, lifted, polar, stream, turns
from ....rebuild.drivers import Driver, controls_of
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...build import Build, Place
from ...cameras.build import aimed, build_camera
from ...sky.lamps import point_lamp
from ...terrain.composition import composition_of
from ...terrain.ground import fairy_ring_centre, ground_of
from ...timeline.clock import clock, fitted_expression, fps_of
from ...timeline.settings import Timeline
from .. import mounts, phases
from .pose import WINGS
from .rig import build_fairy_rig
from .settings import Fairy

LIGHT_COLOUR = (1.0, 0.9, 0.6)
# The path's Evaluation Time runs from 0 to this in one lap.
LAP = 100


@step("fairy", Stage.LIFE)
def build_fairies(build: Build) -> None:
    fairy = build.recipe[Fairy]
    if not fairy.enabled:
        return
    folder = build.folder("Creatures")
    for index in range(fairy.count):
        key, name = f"fairy/{index}", f"Fairy {index + 1}" if index else "Fairy"
        path = _build_path(build, key, name, _waypoints(build, index))
        root = build.object(key, name, "fairy", folder, parent=path, place=_start(build, path))
        if not root:
            continue
        rig = build_fairy_rig(build, root, name, index)
        if mount := mounts.mount_on(build, root):
            _fly_own_model(build, rig, mount)
        lamp = point_lamp(build, f"{key}/light", f"{name} Light", fairy.light, LIGHT_COLOUR)
        above = Place((0, 0.3 * fairy.size, 0.95 * fairy.size))
        build.object(
            f"{key}/light", f"{name} Light", "lamp", folder, lamp, parent=root, place=above
        )
        if index == 0:
            eye = np.array([1.25 * composition_of(build).side, 2.5, 0.15]) * fairy.size
            build_camera(build, "fairy", 36, aimed(eye, np.array([0, 0, 0.06 * fairy.size])), root)


def _start(build: Build, path: Object | None) -> Place:
    """Where a fairy starts: at no offset on her path, or where it was if it has been deleted."""
    return Place() if path else Place(fairy_ring_centre(build))


def _waypoints(build: Build, index: int) -> Array:
    rng, composition = stream(build.recipe.seed, f"fairy {index}"), composition_of(build)
    bearings = -TAU / 4 - 0.5 + turns(6) + index * 2.4
    ring = (
        polar(bearings, rng.uniform(0.85, 1.1, 6))
        * (composition.side, 0.85)
        * composition.fairy_ring.radius
    )
    fairy = build.recipe[Fairy]
    heights = fairy.altitude + 0.7 * fairy.size + 0.35 * (index % 3) + rng.uniform(0, 0.35, 6)
    return ground_of(build).above(lifted(composition.fairy_ring.centre + ring, heights))


def _build_path(build: Build, key: str, name: str, waypoints: Array) -> Object | None:
    def write() -> None:
        curve.dimensions, curve.twist_mode, curve.resolution_u = "3D", "Z_UP", 32
        curve.use_path, curve.use_path_follow, curve.path_duration = True, True, LAP
        curve.splines.clear()
        spline = curve.splines.new("BEZIER")
        spline.use_cyclic_u = True
        spline.bezier_points.add(len(waypoints) - 1)
        for point, place in zip(spline.bezier_points, waypoints, strict=True):
            point.co = place
            point.handle_left_type = point.handle_right_type = "AUTO"

    key, name, loop = f"{key}/path", f"{name} Path", build.recipe[Timeline].loop
    curve = build.ledger.block("curves", key, lambda: bpy.data.curves.new(name, "CURVE"))
    build.ledger.write(curve, "spline", digest(waypoints), write)
    laps = max(round(loop / 20), 1) / loop
    flown = f"{clock(build)} * {laps:.8g} + {build.recipe[Fairy].start:.6f}"
    build.drive(curve, {"eval_time": Driver(f"{LAP} * fmod({flown}, 1)")})
    return build.object(key, name, "path", build.folder("Creatures"), curve)


def _driver(build: Build, rig: Object, expression: str) -> Driver:
    """A driver in whose expression `{wing}` and `{hover}` are the angles of those motions."""
    angles = {
        n: f"{fitted_expression(build, f'{n}_speed')} * {clock(build)} + {n}_phase"
        for n in ("wing", "hover")
    }
    written = expression.format(**angles)
    return Driver(written, controls_of(rig, written))


def _fly_own_model(build: Build, rig: Object | None, mount: Object) -> None:
    loop = build.recipe[Timeline].loop * fps_of(build)
    phases.play(mount, mounts.animated_part(mount), {"Circle": 1}, loop)
    if rig:
        hover = _driver(build, rig, "hover_height * sin({hover})")
        build.drive(mount, {"delta_location": [None, None, hover]})
        mounts.beat_wings(mount, lambda depth: _driver(build, rig, WINGS[min(depth, 1)]))
