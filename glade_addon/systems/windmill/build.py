"""The windmill on the far rise."""

import numpy as np
from bpy.types import Collection, Object

from ...geometry.maths import TAU
from ...rebuild.drivers import Driver, live
from ...rebuild.reads import Stage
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
from .calms import windy_frames
from .settings import Windmill
from .shapes import HUB, sails, tower

# The cross leans back with the tower's wall.
TILT = -0.1
_START = np.pi / 5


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
    if build.recipe[Timeline].enabled and (windy := windy_frames(build)) is not None:
        angles = _START - speed * windy[:, 1] / fps_of(build)
        driver = Driver("frame", table=np.c_[windy[:, 0], angles])
    drivers: dict[str, list[Driver | None]] = {"rotation_euler": [None, driver]}
    build.drive(cross, drivers)
