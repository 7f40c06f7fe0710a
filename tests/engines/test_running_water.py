"""A stream, its fall and a lake's waves, in EEVEE, the player and both kits."""

from types import SimpleNamespace

import numpy as np
import player_runs
import pytest
from artist import _registered  # noqa: F401
from drawing import blank, draw, draw_pond
from exports import without_shadows
from glades import look_from, pixel_of, render
from references import difference
from runtimes import in_godot, on_the_web

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

SIZE, LAST_FRAME = (192, 144), 96
# A point on each thing that moves.
PARTS = {"fall": (0, 6.8, 1.5), "stream": (0, 0, -0.2), "waves": (4, -6, -0.16)}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    few = {f"{name}__enabled": False for name in ("grass", "weather")} | {"timeline__loop": 4.0}
    scene, folder = blank(look__bloom=0.0, sky__clouds=0.0, **few), tmp_path_factory.mktemp("water")
    draw("cliff", [(-20, 8), (20, 8)])
    lake = scene.glade.features[draw_pond((0, -20), 11).name]
    lake.mirror, lake.reeds, lake.lilies = "off", 0, 0
    scene.glade.features[draw("stream", [(0, 16), (0, -8)]).name].reeds = 0
    scene.frame_end, scene.eevee.use_shadows = LAST_FRAME, False
    glade.rebuild(scene)
    look_from(scene, (3, -14, 7), (0.5, 0, 0), 40).name = "water"
    eevee = render(scene, folder, SIZE, 4)
    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    without_shadows(folder / "export")
    shots = {frame: ("water", frame) for frame in (1, 2, 12, LAST_FRAME)}
    played = player_runs.run(player_runs.pictures, folder / "export", shots, SIZE, {})["whole"]
    pixels = {name: pixel_of(scene, point) for name, point in PARTS.items()}
    crops = {name: np.s_[y - 8 : y + 8, x - 8 : x + 8] for name, (y, x) in pixels.items()}
    return SimpleNamespace(
        folder=folder / "export", eevee=eevee, played=played, crops=crops, camera="water", size=SIZE
    )


def in_player(place, _):
    return place.played[1]


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_it_looks_as_in_eevee(place, runtime, tmp_path):
    picture = runtime(place, tmp_path)
    for name, crop in place.crops.items():
        assert difference(picture, place.eevee, crop) < 0.04, name


@pytest.mark.parametrize("part", PARTS)
def test_it_moves_and_loops_with_no_jump(place, part):
    def change(frame):
        return difference(place.played[1], place.played[frame], place.crops[part])

    assert change(12) > 0.005
    assert change(LAST_FRAME) < min(2 * change(2), 0.7 * change(12))
