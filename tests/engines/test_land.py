"""The land as a quadtree: its numbers, and its picture in the player and both kits."""

from types import SimpleNamespace

import bpy
import numpy as np
import player_runs
import pytest
from browser import chromium, served
from engines import pictures_of, probe
from glades import ground_height, look_from, render
from large_lands import wide_land
from played import Played
from played_land import heights_under, land_triangles, open_sides, quarters
from references import difference

from glade.glade_addon.export import export_glade

SIZE, EYE = (160, 120), (52, 8, 14)
SPOTS = np.random.default_rng(0).uniform((35, 10), (55, 50), (200, 2))


@pytest.fixture(scope="module")
def land(tmp_path_factory):
    scene, folder = wide_land(look__bloom=0.0), tmp_path_factory.mktemp("land")
    for obj in (o for o in scene.objects if o.get("glade_role") not in ("terrain", "hills")):
        obj.hide_render = obj.type == "MESH"
    scene.frame_end, scene.eevee.use_shadows = 2, False
    look_from(scene, EYE, (35, 40, 0), 24).name = "Land"
    eevee = render(scene, folder, SIZE, 1)
    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    bpy.context.view_layer.update()
    heights = np.array([ground_height(scene, *spot) for spot in SPOTS])
    played = Played(folder / "export")
    return SimpleNamespace(folder=played.folder, played=played, eevee=eevee, heights=heights)


@pytest.mark.parametrize("eye", [EYE, (-79, -33, 4), (300, 200, 60)])
def test_it_has_no_crack_from_anywhere(land, eye):
    triangles = land_triangles(land.played, eye)
    assert np.abs(open_sides(triangles)[:, :2]).max(axis=1).min() > 879
    assert len(triangles) < len(land.played.pieces("land")) * 2 * 32**2 * 0.75


def test_it_is_blenders_near_the_eye_and_no_further_from_that_than_shows(land):
    for spot, height in zip(SPOTS[:3], land.heights, strict=False):
        triangles = land_triangles(land.played, (*spot, height + 1))
        misses = np.abs(heights_under(triangles, SPOTS) - land.heights)
        assert (misses < 0.002 + np.hypot(*(SPOTS - spot).T) / 256).all()
    far = land_triangles(land.played, (45, 30, 400))
    assert 0.05 < np.abs(heights_under(far, SPOTS) - land.heights).max() < 400 / 256


def test_nothing_pops_as_one_patch_takes_anothers_place(land):
    def drawn(height):
        return {
            (p["table"][0], *at) for p, *at in quarters(land.played, np.array((45, 30, height)))
        }

    for low, high in ((20, 80), (80, 300)):
        assert drawn(low) != drawn(high)
        while high - low > 1e-4:
            middle = (low + high) / 2
            low, high = (middle, high) if drawn(middle) == drawn(low) else (low, middle)
        before, after = (land_triangles(land.played, (45, 30, z)) for z in (low, high))
        assert len(before) == pytest.approx(len(after), abs=200)
        for each in (before, after):
            each[..., 3] = 0
        assert np.abs(before.mean(axis=(0, 1)) - after.mean(axis=(0, 1)))[2:].max() < 1e-3
        assert np.abs(heights_under(before, SPOTS) - heights_under(after, SPOTS)).max() < 1e-3


def in_player(land, _):
    return player_runs.run(player_runs.from_camera, land.folder, "Land", SIZE)


def in_godot(land, folder):
    shots = {"land": {"camera": land.played.index["camera"]}}
    return pictures_of(probe(land.folder / "godot", folder, shots, size=SIZE))["land"]


def on_the_web(land, _):
    with served(land.folder) as server, chromium() as page:
        assert page.open(server.url, SIZE, frame=1, camera="Land") == ""
        return page.picture()


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_it_looks_as_in_eevee(land, runtime, tmp_path):
    assert land.eevee.std() > 0.05
    assert difference(runtime(land, tmp_path), land.eevee) < 0.02
