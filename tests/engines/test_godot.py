"""The Godot kit, in Godot."""

import shutil

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from engines import FIXTURES, pictures_of, probe, run_godot
from exports import painted
from glades import differing, ground_height, with_key, with_role
from played import Played
from references import SHOTS, SYSTEMS, difference, reference

from glade.glade_addon.export import export_glade

DROPS = [(-14, 9), (3, -17), (19, 12)]
# Of `difference`.
TOLERANCE = 0.05


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The reference as it was exported, in one run, since compiling shaders is most of the cost."""
    index, folder = reference().index, tmp_path_factory.mktemp("played")
    project = shutil.copytree(reference().folder / "godot", folder / "project")
    cameras = [camera["name"] for camera in index["cameras"]]
    roles = {entry["role"] for entry in (*index["objects"], *index["scatters"], index["land"])}
    timeline = index["timeline"]
    shots = {
        name: {
            "camera": cameras.index(shot.camera),
            "time": (shot.frame - timeline["first_frame"]) / timeline["fps"],
        }
        for name, shot in SHOTS.items()
    }
    for name, system in SYSTEMS.items():
        if system.roles:
            others = sorted(roles - set(system.roles))
            shots[f"no {name}"] = shots[system.shot] | {"roles": others}
    grass = shots["day"] | {"roles": ["grass"]}
    for name, strength in (("calm", 0), ("windy", 1)):
        for time in (0, 0.4):
            controls = {"wind_strength": strength, "dragon_gust_reach": 0, "sky_clouds": 0}
            shots[f"{name} {time}"] = grass | {"time": time, "controls": controls}
    for detail in (0.5, 4.0):
        shots[f"detail {detail}"] = grass | {"set": {"Glade:detail": str(detail)}}
    shots["keys"] = shots["day"] | {"keys": ["R", "N", "N"], "set": {"Glade:detail": "1.0"}}
    return probe(project, folder, shots, drops=DROPS)


def test_it_loads_every_plant_that_the_index_counts_in_its_place(played):
    glade = reference()
    groups = {group["name"]: group for group in played["groups"]}
    for kind in ("blades", "flowers", "trees"):
        loaded = sum(group["instances"] for group in groups.values() if group["counted_as"] == kind)
        assert loaded == glade.index["counts"][kind] > 0
    for scatter in glade.index["scatters"]:
        x, y, z = Played(glade.folder).origins(scatter).mean(axis=0)
        assert groups[scatter["name"]]["centre"] == pytest.approx([x, z, -y], abs=0.01)


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_system_looks_as_in_eevee(played, name):
    system, pictures = SYSTEMS[name], pictures_of(played)
    eevee, crop = reference().picture(SHOTS[system.shot]), reference().crop(name)
    apart = difference(pictures[system.shot], eevee, crop)
    assert apart < TOLERANCE
    if system.roles:
        assert apart < difference(pictures[f"no {name}"], eevee, crop)


def test_the_grass_moves_with_the_wind(played):
    pictures = pictures_of(played)
    calm, windy = (differing(pictures[f"{w} 0"], pictures[f"{w} 0.4"]) for w in ("calm", "windy"))
    assert windy > 0.02
    assert calm < windy / 3


def test_less_detail_draws_less_grass(played):
    few, many = (played["shots"][f"detail {detail}"]["triangles"] for detail in (0.5, 4.0))
    assert 0 < few < many / 3


def test_a_key_takes_the_weather_over_and_gives_it_back(played):
    shots = played["shots"]
    assert shots["keys"]["controls"] == {"weather_rain": 1, "weather_wetness": 1}
    assert differing(shots["keys"]["picture"], shots["day"]["picture"]) > 0.5


def test_the_ground_can_be_stood_on(played):
    scene = reference().open()
    assert played["floors"] == pytest.approx([ground_height(scene, *at) for at in DROPS], abs=0.05)


def test_the_foliage_works_anywhere_in_another_project_under_its_lights(tmp_path):
    project = tmp_path / "game"
    shutil.copytree(reference().folder / "godot/addons/glade", project / "third party/мой лес")
    shutil.copy(FIXTURES / "host.tscn", project)
    (project / "project.godot").write_text('rendering/renderer/rendering_method="gl_compatibility"')
    # Each change holds for the shots after it.
    changes = {
        "white": {},
        "moved": {"Island:position": "Vector3(40, 7, -9)", "Island:rotation": "Vector3(0, 2, 0)"},
        "red": {"Island/Sun:light_color": "Color(1, 0, 0, 1)"},
        "from below": {"Island/Sun:rotation": "Vector3(1.5, 0, 0)"},
        "lamp": {"Island/Lamp:visible": "true"},
        "no sun": {"Island/Lamp:visible": "false", "Island/Sun:visible": "false"},
    }
    shots = {name: {"set": change, "roles": ["grass", "tree"]} for name, change in changes.items()}
    shots["nothing"] = {"roles": []}
    pictures = pictures_of(probe(project, tmp_path, shots, "res://host.tscn", "Island/Foliage"))

    plants = np.abs(pictures["white"] - pictures["nothing"]).max(axis=-1) > 0.04
    colours = {name: picture[plants].mean(axis=0) for name, picture in pictures.items()}
    red, green, blue = range(3)
    assert plants.mean() > 0.05
    assert differing(pictures["moved"], pictures["white"]) < 0.02
    assert colours["red"][green] < 0.85 * colours["white"][green]
    assert colours["from below"][red] < 0.9 * colours["red"][red]
    assert colours["lamp"][blue] > 1.05 * colours["from below"][blue]
    assert colours["no sun"][green] > 1.15 * colours["from below"][green]


def test_painted_plants_and_odd_names_arrive_and_the_users_files_outlast_an_export(tmp_path):
    odd = 'a "b"/c\\ ] %$@:.\n林 🌲 */ #include "x"'
    scene, feet = painted()
    [terrain] = with_role(scene, "terrain")
    terrain.name = terrain.active_material.name = scene.camera.name = odd
    with_key(bpy.data.images, "noise").name = odd
    with_key(bpy.data.node_groups, "cel_bands").description = odd
    with_key(bpy.data.node_groups, "fog").name = "kit eye"
    folder = tmp_path / 'моя "поляна"'
    project = folder / "godot"

    export_glade(scene, folder, "quest", ["godot"])
    mine = {project / name: b"" for name in ("main.tscn", "project.godot", "addons/glade/notes")}
    for path in mine:
        with path.open("ab") as file:
            file.write(b"\n; Mine\n")
        mine[path] = path.read_bytes()
    terrain.active_material.name = f"{odd} again"
    summary = export_glade(scene, folder, "quest", ["godot"])
    assert {path: path.read_bytes() for path in mine} == mine
    assert not list(project.rglob("*.kept-*"))

    report = probe(project, tmp_path, {"land": {}, "nothing": {"roles": []}})
    assert odd in [group["name"] for group in report["groups"]]
    assert differing(*pictures_of(report).values()) > 0.3
    loaded, counts = {g["counted_as"]: g for g in report["groups"]}, summary.counts
    x, y, z = feet.mean(axis=0)
    assert loaded["blades"]["instances"] == counts["blades"] == len(feet) > 600
    assert loaded["blades"]["centre"] == pytest.approx([x, z, -y], abs=0.01)
    assert loaded["flowers"]["instances"] == counts["flowers"] > 0
    # On a busy machine the editor is told to quit while it still scans the project.
    editing = "--editor", "res://main.tscn", "--quit-after", 20
    run_godot(project, *editing, window=False, expected="Scan thread aborted")
