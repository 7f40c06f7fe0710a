"""Fairies: each flies a route, or else rides an editable path over the clearing's pond."""

import bpy
import numpy as np
from bpy.types import Object

from ....blender.timeline_markers import MARKED_FOR_FAIRIES, set_markers
from ....geometry.digests import digest
from ....geometry.maths import TAU, Array, lifted, polar, stream, turns
from ....rebuild.drivers import Driver, controls_of
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ....recipe.routes import creature_name
from ...build import Build, Place
from ...cameras.build import aimed, build_camera
from ...sky.lamps import point_lamp
from ...terrain.composition import composition_of
from ...terrain.ground import fairy_ring_centre, ground_of
from ...timeline.clock import clock, fitted_expression, fps_of
from ...timeline.settings import Timeline
from .. import mounts, phases
from ..routes.cast import count_of, creature_key, has_route
from ..routes.changeover import change_over
from ..routes.doorways import build_doors, build_tripod
from ..routes.flying import Flight, build_course, build_position, build_root, perform
from ..routes.signs import build_signs, marked_frames
from .pose import WINGS
from .rig import build_fairy_rig
from .settings import Fairy

LIGHT_COLOUR = (1.0, 0.9, 0.6)
# The path's Evaluation Time runs from 0 to this in one lap.
LAP = 100


@step("fairy", Stage.LIFE)
def build_fairies(build: Build) -> None:
    markers: dict[str, int] = {}
    flights = []
    for index in range(1, count_of(build.recipe, "fairy") + 1):
        key, is_routed = creature_key("fairy", index), has_route(build, "fairy", index)
        change_over(build, key, is_routed)
        if not is_routed:
            _build_on_path(build, index)
        elif not build.was_deleted(key):
            flights.append(build_course(build, "fairy", index))
            markers |= _build_on_route(build, flights[-1])
    build_doors(build, flights)
    set_markers(build.scene, markers, MARKED_FOR_FAIRIES)


def _build_on_route(build: Build, flight: Flight) -> dict[str, int]:
    """Build a fairy who flies a route, and return her markers."""
    root, index = build_root(build, flight), flight.route.index
    # Her camera keeps to the side that she faces when she lands, so it never swings into her door.
    tripod = build_position(build, root, "fairy", index, flight.facing)
    if tripod and index == 1:
        tripod = build_tripod(build, flight, tripod, _eye(build))
    _build_body(build, root, index, tripod)
    perform(build, flight, root)
    build_signs(build, flight, root)
    return marked_frames(build, flight, root)


def _build_on_path(build: Build, index: int) -> None:
    key, name = creature_key("fairy", index), creature_name("fairy", index)
    path, folder = (
        _build_path(build, key, name, _waypoints(build, index - 1)),
        build.folder("Creatures"),
    )
    if root := build.object(key, name, "fairy", folder, parent=path, place=_start(build, path)):
        _build_body(build, root, index, root)
        if mount := mounts.mount_on(build, root):
            loop = build.recipe[Timeline].loop * fps_of(build)
            phases.play(mount, mounts.animated_part(mount), {"Circle": 1}, loop)


def _build_body(build: Build, root: Object, index: int, tripod: Object | None) -> None:
    """Build her rig and her light, and for the first fairy a camera on `tripod`."""
    key, name = creature_key("fairy", index), creature_name("fairy", index)
    fairy, folder = build.recipe[Fairy], build.folder("Creatures")
    rig = build_fairy_rig(build, root, name, index - 1)
    if (mount := mounts.mount_on(build, root)) and rig:
        _flutter_own_model(build, root, rig, mount)
    lamp = point_lamp(build, f"{key}/light", f"{name} Light", fairy.light, LIGHT_COLOUR)
    above = Place((0, 0.3 * fairy.size, 0.95 * fairy.size))
    build.object(f"{key}/light", f"{name} Light", "lamp", folder, lamp, parent=root, place=above)
    if index == 1:
        view = aimed(_eye(build), np.array([0, 0, 0.06 * fairy.size]))
        build_camera(build, "fairy", 36, view, tripod or root)


def _eye(build: Build) -> Array:
    """Where her camera is, from her."""
    return np.array([1.25 * composition_of(build).side, 2.5, 0.15]) * build.recipe[Fairy].size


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


def _flutter_own_model(build: Build, root: Object, rig: Object, mount: Object) -> None:
    angles = {
        n: f"{fitted_expression(build, f'{n}_speed')} * {clock(build)} + {n}_phase"
        for n in ("wing", "hover")
    }

    def in_the_air(expression: str) -> Driver:
        written = f"(1 - stance) * {expression.format(**angles)}"
        return Driver(written, controls_of(rig, written) | controls_of(root, written))

    build.drive(mount, {"delta_location": [None, None, in_the_air("hover_height * sin({hover})")]})
    mounts.beat_wings(mount, lambda depth: in_the_air(WINGS[min(depth, 1)]))
