"""The player and both kits grow a large land's grass and flowers as Blender does."""

from types import SimpleNamespace

import bpy
import numpy as np
import player_runs
import pytest
from artist import _registered, stroke, within  # noqa: F401
from browser import chromium, served
from drawing import draw
from engines import pictures_of, probe
from exports import nearest, without_shadows
from glades import attribute, look_from, only, render, with_role
from played import ROW, Played
from references import difference

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.export import export_glade

SIZE = 160, 96
# Near the corner of four cells, and far from the viewport's focus.
EYE, SUBJECT = (-66.0, 62.0, 2.0), (-58.0, 66.0, 0.0)
MEADOW = {
    "terrain__size": 200.0,
    "terrain__compose": False,
    "timeline__cameras": False,
    "grass__density": 60.0,
    "grass__budget": 1_000_000,
    "look__bloom": 0.0,
    "sky__clouds": 0.0,
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sward")
    scene = only("terrain", "grass", "flowers", "sky", flowers__count=2000, **MEADOW)
    scene.frame_end, scene.eevee.use_shadows = 4, False
    draw("path", [(-70, 50), (-56, 72)])
    depsgraph = bpy.context.evaluated_depsgraph_get()
    floor = scene.ray_cast(depsgraph, (*EYE[:2], 99), (0, 0, -1))[1].z
    eye, subject = ((x, y, round(z + floor, 3)) for x, y, z in (EYE, SUBJECT))
    look_from(scene, (0, 0, 2), (9, 0, 1), 24).name = "start"
    look_from(scene, eye, subject, 24).name = "walk"
    glade.rebuild(scene)
    stroke((-61, 66, floor), mode="colour", colour=(1, 0.3, 0), radius=1.5)
    stroke((-63, 61, floor), mode="erase", radius=1)
    eevee = render(scene, folder, SIZE, 4)
    export_glade(scene, folder / "export", targets=["gltf", "player", "godot", "web"])
    index = without_shadows(folder / "export")
    tiles = {
        role: [read_points(o.data) for o in with_role(scene, role) if "sward" in o["glade_key"]]
        for role in ("grass", "flowers")
    }
    return SimpleNamespace(
        folder=folder / "export",
        index=index,
        eevee=eevee,
        view=(eye, subject),
        feet={role: np.vstack([each.positions for each in found]) for role, found in tiles.items()},
        blades=np.vstack([attribute(o, "position") for o in with_role(scene, "grass")]).reshape(
            -1, 7, 3
        ),
    )


def test_the_shaders_grow_the_plants_that_blender_has(place):
    sown = player_runs.run(player_runs.sown, place.folder, *place.view)
    for role, radius in (("grass", 6), ("flowers", 18)):
        ours, blenders = (
            p[within(p, place.view[0], radius)] for p in (sown[role][:, 0], place.feet[role])
        )
        assert len(ours) == pytest.approx(len(blenders), rel=0.01), role
        assert len(blenders) > 500, role
        assert nearest(blenders, sown[role][:, 0])[1] < 0.005, role
    # Further off, fewer and wider blades stand, and still the same ones.
    blades = place.blades[within(place.blades[:, 0], place.view[0], 40)][::7]
    near = sown["grass"][nearest(blades[:, :2].mean(axis=1), sown["grass"][:, 0])[0]]
    origin, x, y, z = near.swapaxes(0, 1)
    assert np.quantile(np.linalg.norm(origin + y + z - blades[:, -1], axis=1), 0.95) < 0.02
    across = np.linalg.norm(0.75 * x - (blades[:, 1] - blades[:, 0]), axis=1)
    assert np.quantile(across, 0.95) < 0.003


def test_the_runtime_has_no_row_for_a_blade_and_gltf_has_one_for_each_of_blenders(place):
    # A path brings a few flowers of its own.
    assert sum(s["count"] for s in place.index["scatters"] if s["table"] is not None) < 200
    assert len(Played(place.folder).pieces("sward")) == 16
    (grass,) = (entry for entry in place.index["scatters"] if entry["role"] == "grass")
    rows = np.fromfile(place.folder / grass["file"], ROW)
    assert len(rows) == place.index["counts"]["blades"] == len(place.feet["grass"])
    # The pattern is one tile's worth, and only the painted cells have fine maps.
    assert place.index["swards"][0]["count"] == 60 * 4**2
    finest = [
        piece["low"] for piece in Played(place.folder).pieces("sward") if piece["samples"] > 129
    ]
    assert 0 < len(finest) <= 4
    assert all(np.abs(np.add(low, 32) - EYE[:2]).max() < 40 for low in finest)


def in_player(place, _):
    shots = {"walk": ("walk", 1)}
    return player_runs.run(player_runs.pictures, place.folder, shots, SIZE, {})["whole"]["walk"]


def in_godot(place, folder):
    """After a look from elsewhere, whose tiles it must give up."""
    names = [each["name"] for each in place.index["cameras"]]
    shots = {name: {"camera": names.index(name)} for name in ("start", "walk")}
    return pictures_of(probe(place.folder / "godot", folder, shots, size=SIZE))["walk"]


def on_the_web(place, _):
    with served(place.folder) as server, chromium() as page:
        assert page.open(server.url, SIZE, frame=1) == ""
        return page.show("walk", 1)


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_it_looks_as_in_eevee(place, runtime, tmp_path):
    picture = runtime(place, tmp_path)
    assert difference(picture, place.eevee) < 0.03
    # Bare ground has much the same colour, but none of the blades' grain.
    grains = [np.abs(np.diff(each[SIZE[1] // 2 :, :, 1])).mean() for each in (picture, place.eevee)]
    assert grains[0] > 0.7 * grains[1] > 0.005
