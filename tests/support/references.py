"""One small glade with every system: exported once, and rendered in EEVEE once for each shot.

    glade = reference()
    shot = SHOTS[SYSTEMS["pond"].shot]
    ours = draw(glade.folder, shot.camera, shot.frame, SIZE)
    difference(ours, glade.picture(shot), glade.crop("pond"))

Pictures are sRGB from 0 to 1, indexed [row from the top, column]. The hour and the weather are
keyframed, so a renderer needs only a camera and a frame. Each call may replace the open file.
"""

import json
from dataclasses import dataclass

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view
from glades import (
    evaluated,
    grow,
    look_from,
    read_pixels,
    set_draft,
    small_probe,
    with_role,
    world_points,
)
from mathutils import Vector
from once import made_once

from glade.glade_addon import scene as glade
from glade.glade_addon.export import TARGETS, export_glade
from glade.glade_addon.geometry.maths import distance, unit
from glade.glade_addon.recipe import SECTIONS

SIZE = (192, 108)
# These sections are compared in scenes of their own.
ELSEWHERE = ("season", "birds", "fish", "dragonflies")
# Few kinds of tree, since compiling their materials is most of EEVEE's time.
SETTINGS = {
    **{f"{name}__enabled": name not in ELSEWHERE for name in SECTIONS},
    "timeline__shot": "wide",
    "sky__hour": 15.0,
    "grass__blades": 24_000,
    "flowers__count": 400,
    "trees__count": 3,
    "trees__bushes": 0,
    "trees__variants": 1,
    "trees__far_woods": 0,
    "weather__drops": 6000,
    "pond__reeds": 20,
    "dragon__start": 0.8,
    "butterflies__count": 6,
    "butterflies__size": 2.0,
    **{f"trees__{kind}": 0.0 for kind in ("thick", "slender", "conifer", "willow")},
}


@dataclass(frozen=True)
class Shot:
    camera: str
    frame: int


@dataclass(frozen=True)
class System:
    """It shows in `shot`. `roles` are those of its objects and scatters, to switch it off by."""

    shot: str
    roles: tuple[str, ...] = ()
    # Left, top, right and bottom, as shares. Without it, the crop is round the first role.
    box: tuple[float, float, float, float] | None = None


# Each picture costs EEVEE seconds, however small it is, so systems share them.
STEP = 12
DAY, CLOSE, NIGHT, WEATHER = range(1, 48, STEP)
KEYS = {
    CLOSE: {},
    NIGHT: {"sky_hour": 23.0},
    WEATHER: {
        "weather_rain": 1.0,
        "weather_wetness": 1.0,
        "weather_snowfall": 0.7,
        "weather_snow_cover": 0.3,
    },
}
SHOTS = {
    "day": Shot("Glade Wide Camera", DAY),
    "close": Shot("Close", CLOSE),
    "night": Shot("Glade Fairy Camera", NIGHT),
    "weather": Shot("Glade Wide Camera", WEATHER),
}
SYSTEMS = {
    "sky": System("day", box=(0, 0, 0.45, 0.25)),
    "terrain": System("day", ("terrain", "hills"), (0, 0.4, 0.55, 1)),
    "trees": System("day", ("tree",), (0.5, 0.05, 0.95, 0.45)),
    "pond": System("day", ("pond",)),
    "dragon": System("day", ("skin",), (0.24, 0.44, 0.44, 0.74)),
    "windmill": System("day", ("windmill", "sails")),
    "home": System("day", ("home",)),
    "circle": System("day", ("circle", "runes")),
    "grass": System("day", ("grass",), (0, 0.88, 1, 1)),
    "flowers": System("close", ("flowers",), (0.25, 0.74, 0.8, 1)),
    "snake": System("close", ("snake",)),
    "butterflies": System("close", ("butterfly", "wing")),
    "fairy": System("night", ("skin",), (0.36, 0.15, 0.64, 0.85)),
    "fireflies": System("night", ("firefly",), (0, 0, 1, 1)),
    "weather": System("weather", ("precipitation",), (0, 0, 1, 1)),
}


class Reference:
    def __init__(self, home):
        self.folder, self.blend = home / "export", home / "glade.blend"
        scene = _staged()
        self._crops = {name: _crop(scene, system) for name, system in SYSTEMS.items()}
        scene.frame_set(DAY)
        self.summary = export_glade(scene, self.folder, targets=TARGETS)
        self.index = json.loads((self.folder / "glade.json").read_bytes())
        bpy.ops.wm.save_as_mainfile(filepath=str(self.blend), copy=True)

    def open(self):
        """The scene that was exported."""
        bpy.ops.wm.open_mainfile(filepath=str(self.blend))
        return bpy.context.scene

    def crop(self, system):
        """The rows and columns in which a system shows."""
        return self._crops[system]

    def picture(self, shot):
        """EEVEE's."""
        return _pictures()[shot]


@made_once
def reference(folder):
    return Reference(folder)


@made_once
def _pictures(folder):
    """All are rendered as one animation, which compiles each material only once."""
    scene = reference().open()
    set_draft(scene, SIZE)
    scene.timeline_markers.clear()
    for shot in SHOTS.values():
        marker = scene.timeline_markers.new(shot.camera, frame=shot.frame)
        marker.camera = scene.objects[shot.camera]
    scene.frame_end = max(shot.frame for shot in SHOTS.values())
    scene.frame_step, scene.render.filepath = STEP, str(folder / "#")
    with small_probe(scene):
        bpy.ops.render.render(animation=True)
    return {shot: read_pixels(folder / f"{shot.frame}.png") for shot in SHOTS.values()}


def difference(a, b, crop=...):
    """The mean difference of two pictures, in blocks of 2×2 pixels, so that edges count little."""
    apart = (a[..., :3] - b[..., :3])[crop]
    rows, columns = (size // 2 for size in apart.shape[:2])
    return np.abs(
        apart[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2, 3).mean((1, 3))
    ).mean()


def _staged():
    scene = grow("fairy_night", **SETTINGS)
    scene.frame_end = 48
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    root, wide = glade.find_root(scene), scene.camera
    usual = {name: root[name] for values in KEYS.values() for name in values}
    for frame, values in KEYS.items():
        for name, value in (usual | values).items():
            root[name] = value
            root.keyframe_insert(f'["{name}"]', frame=frame)

    # The close shot faces the snake on its trunk, over the thickest drift, which is moved there.
    scene.frame_set(CLOSE)
    snake = world_points(*with_role(scene, "snake")).mean(axis=0)
    foot = min(
        (np.array(t.location) for t in with_role(scene, "tree")), key=lambda at: distance(at, snake)
    )
    outward = unit((snake - foot) * (1, 1, 0))
    look_from(scene, foot + 5 * outward + (0, 0, 1.1), foot + (0, 0, 1.5), 22).name = "Close"
    petals = np.vstack([world_points(patch) for patch in with_role(scene, "flowers")])[::50]
    drift = petals[(distance(petals, petals[:, None]) < 0.8).sum(axis=1).argmax()]
    for patch in with_role(scene, "flowers"):
        patch.location += Vector(foot + 2.8 * outward + (0, 0, 0.45) - drift)
    scene.camera = wide
    return scene


def _take(scene, shot):
    scene.camera = scene.objects[shot.camera]
    scene.frame_set(shot.frame)


def _crop(scene, system):
    box, camera = system.box, scene.camera
    if box is None:
        _take(scene, SHOTS[system.shot])
        found = (evaluated(obj) for role in system.roles for obj in with_role(scene, role))
        points = np.vstack([world_points(obj.original) for obj in found])
        seen = np.array([world_to_camera_view(scene, scene.camera, Vector(p)) for p in points[::7]])
        x, y, _ = seen[(np.abs(seen[:, :2] - 0.5) < 0.5).all(axis=1) & (seen[:, 2] > 0)].T
        box, scene.camera = (x.min(), 1 - y.max(), x.max(), 1 - y.min()), camera
    left, top, right, bottom = np.rint(np.array(box) * (SIZE * 2)).astype(int).tolist()
    return np.s_[top:bottom, left:right]
