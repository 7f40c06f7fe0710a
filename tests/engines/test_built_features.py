"""Cliffs, ways, fences and buildings, in EEVEE, the player and both kits."""

from types import SimpleNamespace

import numpy as np
import pytest
from artist import _registered  # noqa: F401
from drawing import blank, draw, draw_pond
from exports import without_shadows
from glades import look_from, pixel_of, render, world_points
from references import difference
from runtimes import in_godot, in_player, on_the_web

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

# All draw larger pictures, which are shrunk alike. Each one's own smoothing would give a glow that
# is thinner than a pixel another brightness.
SIZE, LARGER = (384, 216), (768, 432)
SPOTS = {
    "cottage": (-17, 6),
    "water_mill": (-4.5, 4),
    "windmill": (19, 8),
    "home": (-18, -9),
    "circle": (16, -13),
    "jetty": (6, -13),
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    few = {f"{name}__enabled": False for name in ("grass", "weather")} | {"timeline__loop": 4.0}
    scene, folder = blank(look__bloom=0.0, sky__clouds=0.0, **few), tmp_path_factory.mktemp("built")
    features = scene.glade.features
    draw("cliff", [(-14, 14), (14, 14)])
    features[draw_pond((0, -15), 3).name].mirror = "off"
    draw("stream", [(0, 9), (0, -13)])
    features[draw("path", [(-24, -4), (24, -4)]).name].surface = "flagstones"
    draw("path", [(7, -4), (7, 20)])
    draw("wall", [(3, 3), (13, 3)])
    draw("fence", [(-12, -10), (-12, 1)])
    buildings = [draw(kind, [spot]) for kind, spot in SPOTS.items()]
    # At its own size, its runes would be too fine for this picture.
    buildings[[*SPOTS].index("circle")].scale = (1.7, 1.7, 1.7)
    scene.frame_end, scene.eevee.use_shadows = 2, False
    glade.rebuild(scene)
    for obj in scene.objects:
        obj.visible_shadow = False
    look_from(scene, (0, -44, 24), (0, 0, 3), 32).name = "built"
    eevee = shrunk(render(scene, folder, LARGER, 1))
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    without_shadows(folder / "export")

    made = [obj for obj in scene.objects if "glade_made_by" in obj and obj.type == "MESH"]
    crops = {}
    for obj in (*buildings, *made):
        points = world_points(obj)
        nearest = np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()
        row, column = pixel_of(scene, points[nearest])
        crops[obj["glade_role"], obj.name] = np.s_[row - 8 : row + 8, column - 8 : column + 8]
    return SimpleNamespace(
        folder=folder / "export", eevee=eevee, crops=crops, camera="built", size=LARGER
    )


def shrunk(picture):
    return picture.reshape(SIZE[1], 2, SIZE[0], 2, -1).mean(axis=(1, 3))


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_each_part_looks_as_in_eevee(place, runtime, tmp_path):
    assert {role for role, _ in place.crops} >= {"bridge", "steps", "gate", *SPOTS}
    picture = shrunk(runtime(place, tmp_path))
    found = {part: difference(picture, place.eevee, crop) for part, crop in place.crops.items()}
    assert {part: amount for part, amount in found.items() if not amount < 0.03} == {}
