"""The windmill on the far rise."""

import numpy as np
from bpy.types import Collection, Object

from ...blender.compat import action_curves
from ...geometry.maths import TAU, Array
from ...rebuild.animation_digests import action_of
from ...rebuild.drivers import Driver, live
from ...rebuild.reads import Stage, fact
from ...rebuild.root import live_property
from ...rebuild.steps import step
from ..build import Build, Place
from ..buildings.settings import WindmillFeature
from ..terrain.composition import composition_of
from ..terrain.footprints import mark_as_composed
from ..terrain.ground import ground_of
from ..timeline.clock import clock, fps_of
from ..timeline.settings import Timeline
from ..timeline.waves import fitted
from ..wind.settings import Wind
from .settings import Windmill
from .shapes import HUB, sails, tower

# The cross leans back with the tower's wall.
TILT = -0.1
_START = np.pi / 5
# Seconds in which the sails come to rest, or get up to speed.
_COASTING = 1.5
# A table of their angle has at most so many rows, and runs on for so many frames past each end.
_MOST_ROWS, _FAR = 2000, 10_000


@step("windmill", Stage.LIFE)
def build_windmill(build: Build) -> None:
    windmill, composition = build.recipe[Windmill], composition_of(build)
    if not windmill.enabled:
        return
    folder, material = build.folder("Props"), build.library.material("props")
    foot = ground_of(build).seat(composition.rise[None])[0]
    place = Place(foot, (0, 0, 0.45 * composition.side), windmill.size)
    mesh = build.mesh("windmill", "Windmill", tower(windmill), material)
    if root := build.object("windmill", "Windmill", "windmill", folder, mesh, place=place):
        settings = WindmillFeature(windmill.speed, windmill.walls, windmill.roof, faces_path=False)
        mark_as_composed(root, settings)
        hang_sails(build, "windmill", root, windmill.speed, folder)


def hang_sails(build: Build, key: str, mill: Object, rpm: float, folder: Collection) -> None:
    """Give a tower its shaft, and sails that turn while the wind blows."""
    place = Place(HUB, (TILT, 0, 0))
    shaft = build.object(
        f"{key}/shaft", "Windmill Shaft", "pivot", folder, parent=mill, place=place
    )
    mesh = build.mesh(f"{key}/sails", "Windmill Sails", sails(), build.library.material("props"))
    cross = build.object(
        f"{key}/sails", "Windmill Sails", "sails", folder, mesh, parent=shaft or mill
    )
    speed = fitted(TAU * rpm / 60, build.recipe[Timeline]) * build.recipe[Wind].enabled
    turning = f"{_START:.4f} - ({speed:.7f} * {clock(build)} if value > 0 else 0)"
    driver = live(build.root, "wind.strength", turning)
    if (table := _windy_frames(build)) is not None and build.recipe[Timeline].enabled:
        table[:, 1] = _START - speed * table[:, 1] / fps_of(build)
        driver = Driver("frame", table=table)
    drivers: dict[str, list[Driver | None]] = {"rotation_euler": [None, driver]}
    build.drive(cross, drivers)


@fact()
def _windy_frames(build: Build) -> Array | None:
    """Rows of a frame, and of how many frames of wind there have been since frame 1.

    None unless the wind is keyed down to nothing, where the sails would jump to their start.
    """
    action, path = action_of(build.root), f'["{live_property("wind.strength")}"]'
    curves = action_curves(action) if action else ()
    curve = next((c for c in curves if c.data_path == path and not c.mute), None)
    if not curve or all(key.co.y > 0 for key in curve.keyframe_points):
        return None
    scene, coasting = build.scene, _COASTING * fps_of(build)
    first, last = min(scene.frame_start, curve.range()[0]), max(scene.frame_end, curve.range()[1])
    frames = np.linspace(first, last + coasting, min(int(last - first + coasting), _MOST_ROWS))
    step = frames[1] - frames[0]
    blows = np.array([curve.evaluate(frame) > 0 for frame in frames.tolist()], float)
    lag = int(coasting / step)
    pace = np.convolve(np.pad(blows, (lag, 0), "edge"), np.ones(lag + 1) / (lag + 1), "valid")
    windy = np.cumsum(pace) * step
    frames = np.r_[first - _FAR, frames, frames[-1] + _FAR]
    windy = np.r_[windy[0] - pace[0] * _FAR, windy, windy[-1] + pace[-1] * _FAR]
    return np.c_[frames, windy - np.interp(1, frames, windy)]
