"""The sea and small life, in EEVEE, the player and both kits."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import player_runs
import pytest
from exports import without_shadows
from glades import empty_scene, look_from, pixel_of, render
from references import difference
from runtimes import in_godot, on_the_web
from studio import evaluations

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.recipe.lists import checked_features

SIZE, LAST_FRAME = (320, 240), 96
SEA = [[-13, 2], [40, 2], [40, -40], [-13, -40]]
# Each one's outline, and about how high it is.
HAUNTS = {
    "doves": (-7, 9, 5),
    "dragonflies": (1, 7, 1),
    "butterflies": (8, 7, 1),
    "fish": (3, -7, 0),
}
PARTS = HAUNTS | {"surf": (-8, -1, 0)}
PLAIN = {f"{name}.enabled": False for name in ("grass", "weather", "terrain")} | {
    "terrain.resolution": 61,
    "timeline.loop": 4.0,
    "look.bloom": 0.0,
    "sky.clouds": 0.0,
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    scene, folder = empty_scene(), tmp_path_factory.mktemp("sea")
    tables = [{"kind": "pond", "points": SEA, "curve": "poly", "sea": True, "depth": 2.5}]
    for name, (x, y, _) in HAUNTS.items():
        large = {"size": 3, "height": 0.1, "tint": "#804040"} if name == "doves" else {"size": 5}
        tables += [{"kind": "wildlife", "creature": name, "at": [x, y], "radius": 1.5, **large}]
    recipe = load_preset("blank").changed(PLAIN)
    glade.create(scene, replace(recipe, features=checked_features(tables, "the test")))
    scene.frame_end, scene.eevee.use_shadows = LAST_FRAME, False
    look_from(scene, (0, -11, 27), (0, 2, 0), 32).name = "sea"
    eevee = render(scene, folder, SIZE, 4)
    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    without_shadows(folder / "export")
    shots = {frame: ("sea", frame) for frame in (1, 2, 40, LAST_FRAME)}
    pixels = {name: pixel_of(scene, point) for name, point in PARTS.items()}
    return SimpleNamespace(
        folder=folder / "export",
        eevee=eevee,
        played=player_runs.run(player_runs.pictures, folder / "export", shots, SIZE, {})["whole"],
        crops={name: np.s_[y - 25 : y + 25, x - 25 : x + 25] for name, (y, x) in pixels.items()},
        camera="sea",
        size=SIZE,
        evaluated=evaluations(lambda: scene.frame_set(37)),
    )


def in_player(place, _):
    return place.played[1]


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_each_is_where_eevee_has_it_at_that_moment(place, runtime, tmp_path):
    picture = runtime(place, tmp_path)
    for name, crop in place.crops.items():
        later = difference(place.played[40], place.eevee, crop)
        assert difference(picture, place.eevee, crop) < min(0.04, 0.6 * later), name


@pytest.mark.parametrize("part", PARTS)
def test_it_moves_and_loops_with_no_jump(place, part):
    def change(frame):
        return difference(place.played[1], place.played[frame], place.crops[part])

    assert change(40) > 0.004
    assert change(LAST_FRAME) < min(2 * change(2), change(40))


def test_a_frame_change_evaluates_no_geometry(place):
    assert place.evaluated == set()
