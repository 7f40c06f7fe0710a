"""Builds a camera for each composed shot, and one that orbits the glade."""

import bpy
import numpy as np
from bpy.types import Object

from ...geometry.maths import TAU, Array, lifted, polar, turns
from ...place.ground import Ground
from ...place.horizon import horizon_of
from ...place.settings import Terrain
from ...place.viewpoints.scenery import View
from ...rebuild import tags
from ...rebuild.drivers import Driver
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..authored import LANDMARKS, glade_scale, link
from ..build import Build, Place
from ..terrain.composition import composition_of
from ..terrain.ground import composed_ground, ground_of
from ..terrain.heightmaps import HEIGHTMAP, is_interpreted
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from .kept_views import kept_views, on_ground
from .planned_views import planned_views
from .views import clear_view

ORBIT_HEIGHT = 1.4
ORBIT_LENS = 22
OVERVIEW_LENS = 24
# Some shots stand close together, and at full size would cross one another's view.
GIZMO_SIZE = 0.25


def cameras(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    """Glade's cameras by short name, such as "wide"."""
    found = [o for o in scene.objects if o.get(tags.ROLE) == "camera" and tags.PARKED not in o]
    return {
        key.removeprefix("camera/"): tags.original(obj for obj in found if obj[tags.KEY] == key)
        for key in dict.fromkeys(obj[tags.KEY] for obj in found)
    }


@step("cameras", Stage.LIFE)
def build_cameras(build: Build) -> None:
    if not build.recipe[Timeline].cameras:
        return
    composition, ground = composition_of(build), ground_of(build)
    heightmap = build.root.get(HEIGHTMAP)
    is_unplanned = link(build, "ground") or (heightmap and is_interpreted(heightmap))
    shots = composition.shots
    if not composition.is_composed:
        shots = {n: shots[n] for n in [build.recipe[Timeline].shot] if n != "wide"}
        for number, view in enumerate(views := planned_views(build), 1):
            _build_view(build, f"view_{number}" if number > 1 else "wide", view)
        if not views:
            build_camera(build, "wide", OVERVIEW_LENS, _overview(composed_ground(build)))
    for name, shot in shots.items():
        view = ground.above(shot.eye), ground.above(shot.subject)
        view = clear_view(ground, shot, name in LANDMARKS) if is_unplanned else view
        build_camera(build, name, shot.lens, aimed(*view))

    orbit = composition.orbit
    radii = orbit.radius * np.linspace(1, 0, 16 if is_unplanned else 1)
    highest = max(ground.seat(orbit.centre + polar(turns(256), r))[:, 2].max() for r in radii)
    eye = lifted(np.array([0, -orbit.radius]), highest + ORBIT_HEIGHT)
    turn = Driver(f"{clock(build)} * {TAU / build.recipe[Timeline].loop}")
    centre = Place(lifted(orbit.centre, 0))
    pivot = build.object("orbit", "Glade Orbit", "pivot", build.folder("Cameras"), place=centre)
    build.drive(pivot, {"rotation_euler": [None, None, turn]})
    subject = np.array([0, 0, eye[2] + 0.04 * orbit.radius])
    build_camera(build, "orbit", ORBIT_LENS, aimed(eye, subject), pivot)


@step("found cameras", Stage.LIFE)
def build_found_cameras(build: Build) -> None:
    for name, view in kept_views(build).items():
        _build_view(build, name, on_ground(build, view))


def _build_view(build: Build, name: str, view: View) -> None:
    build_camera(build, name, view.lens, aimed(np.array(view.eye), view.looks_at))


def _overview(ground: Ground) -> Place:
    """A view from the south over the whole square, for land that has no composed shots."""
    half, square = ground.half_size, ground.heights[ground.square, ground.square]
    eye = np.array([0, -0.95 * half, float(square[: len(square) // 2].max()) + 0.22 * half])
    return aimed(eye, ground.seat(np.array([[0, 0.3 * half]]))[0])


def _sight(build: Build) -> float:
    """How far a camera sees: from anywhere on the square to the last of the hills."""
    terrain = build.recipe[Terrain]
    return max(2500, 2**0.5 * (terrain.size + horizon_of(terrain)))


def aimed(eye: Array, subject: Array) -> Place:
    x, y, z = subject - eye
    return Place(eye, (np.arctan2(np.hypot(x, y), -z), 0.0, np.arctan2(-x, y)))


def build_camera(
    build: Build, shot: str, lens: float, place: Place, parent: Object | None = None
) -> None:
    key, name, scale = (
        f"camera/{shot}",
        f"Glade {shot.replace('_', ' ').title()} Camera",
        glade_scale(build),
    )
    camera = build.ledger.block("cameras", key, lambda: bpy.data.cameras.new(name))
    build.set(camera, lens=lens, clip_start=0.1 * scale, clip_end=_sight(build) * scale)
    build.set(camera, display_size=GIZMO_SIZE)
    build.object(key, name, "camera", build.folder("Cameras"), camera, place=place, parent=parent)
