"""A drawn place as a level in Godot: its nodes, water, steps, lamps and pushers."""

import shutil
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from artist import _registered, add_plane, add_sphere  # noqa: F401
from engines import pictures_of, play, probe, run_godot
from glades import differing, evaluated, ground_height, with_role, world_points
from layering import grow
from references import difference
from wide_land import PLACES, wide_land

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

RECIPE = """
[[feature]]
kind = "cliff"
id = 5
height = 3
depth = 20
points = [[-25, 10], [0, 10], [25, 10]]
[[feature]]
kind = "path"
id = 1
points = [[15, -20], [15, 20]]
[[feature]]
kind = "stream"
id = 2
width = 3
depth = 0.5
points = [[25, -12], [0, -12], [-25, -12]]
[[feature]]
kind = "cottage"
id = 3
at = [-18, -2]
[[feature]]
kind = "cottage"
id = 4
at = [-6, -2]
[[route]]
creature = "dragon"
points = [[-20, -20, 12], [20, -20, 14], [0, 20, 16]]
loop = true
"""
VALUES = {"grass.enabled": True, "grass.blades": 40_000, "terrain.resolution": 129}
VALUES |= {"grass.width_min": 0.1, "grass.width_max": 0.15, "weather.drops": 0, "sky.clouds": 0.0}
ODD = 'a "b"/c\\ ] %$@:.\n林 [node name="x"]'
PLAIN = "a _b__c\\ ] _$____林 [node name=_x_]"
COTTAGE, BRIDGE = "Glade/Buildings/Cottage 4", "Glade/Bridges/Bridge 1 2-1"
RENDERERS, ADDITIONS = ("gl_compatibility", "forward_plus"), ("Pusher", "Omni", "Spot")
FRAMES = (1, 20, 37)
# What a developer has done in main.tscn, as the editor saves it.
ADDED = """
[node name="Cottage 4" parent="Glade/Buildings"]
process_priority = 2

[node name="Bell" type="Marker3D" parent="Glade/Buildings/Cottage 4"]
position = Vector3(0, 3, 0)

[node name="Crate_001" parent="Glade/Objects"]
position = Vector3(5, 0.5, 20)

[node name="Copy" parent="Glade/Objects"]
position = Vector3(-15, 0.5, 20)

[node name="Bridge 1 2-1" parent="Glade/Bridges"]
visible = false

[node name="Rider" type="Marker3D" parent="Glade/Creatures/Dragon"]

"""
# All that a project of 0.1.0 has of its own.
RELEASED_SCENE = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://addons/glade/glade.tscn" id="glade"]
[ext_resource type="Script" path="res://addons/glade/scripts/viewer.gd" id="viewer"]
[node name="Main" type="Node3D"]
[node name="Glade" parent="." instance=ExtResource("glade")]
[node name="Viewer" type="Camera3D" parent="." node_paths=PackedStringArray("glade")]
script = ExtResource("viewer")
glade = NodePath("../Glade")
"""
RELEASED_PROJECT = """config_version=5
[application]
run/main_scene="res://main.tscn"
[rendering]
renderer/rendering_method="gl_compatibility"
anti_aliasing/quality/msaa_3d=2
"""
LAMPS = """
[node name="Pusher" type="Node3D" parent="." groups=["glade_pushers"]]
position = Vector3(5, 0, 2)
visible = false
metadata/glade_reach = 2.0

[node name="Omni" type="OmniLight3D" parent="."]
position = Vector3(5, 1.5, 2)
visible = false
light_color = Color(1, 0, 0, 1)
light_energy = 3.0
omni_range = 3.0

[node name="Spot" type="SpotLight3D" parent="."]
position = Vector3(5, 3, 2)
rotation = Vector3(-1.57, 0, 0)
visible = false
light_color = Color(1, 0, 0, 1)
light_energy = 6.0
spot_range = 30.0
spot_angle = 30.0

"""


def y_up(point):
    return np.array([point[0], point[2], -point[1]])


def add_to_scene(project, text):
    main = project / "main.tscn"
    main.write_text(main.read_text().replace("[editable", text + "[editable"))


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Exported, added to in Godot, changed in Blender, and exported again."""
    scene, folder = grow(RECIPE, values=VALUES), tmp_path_factory.mktemp("place")
    scene.frame_end = 40
    crate = add_sphere("Crate.001", 0.8, location=(-12, 2, 0.5))
    add_plane("Lid", 0.3, location=(0, 0, 1)).parent = crate
    add_plane("Sign", 0.3, location=(1, 0, 1)).parent = add_plane(ODD, 1, location=(5, 5, 0.3))
    stock = bpy.data.collections.new("Stock")
    barrel = add_sphere("Barrel", 0.8)
    barrel.users_collection[0].objects.unlink(barrel)
    stock.objects.link(barrel)
    scene.collection.objects.link(copy := bpy.data.objects.new("Copy", None))
    copy.instance_type, copy.instance_collection, copy.location = (
        "COLLECTION",
        stock,
        (-5, -20, 0.5),
    )
    add_plane("Twin.1", 0.5, location=(0, 20, 8))
    add_plane("Twin_1", 0.5, location=(2, 20, 8))
    export_glade(scene, folder, targets=["godot"])
    add_to_scene(project := folder / "godot", ADDED)
    first, second = sorted(with_role(scene, "cottage"), key=lambda obj: obj["glade_feature"])
    bpy.data.objects.remove(first)
    second.name, second.location.x = "Inn", -4
    glade.find_root(scene)["own_pusher_1"] = copy
    glade.rebuild(scene)
    add_plane("Crate_001", 0.3, location=(-20, 20, 8))
    # Every picture of the grass then needs a shader that still compiles.
    parted = bpy.data.node_groups["Glade Parted"].interface
    parted.remove(parted.items_tree["Push 4"])
    parted.items_tree["Rise"].name = "Lift"
    parted.new_socket("Mine", in_out="INPUT", socket_type="NodeSocketColor")
    export_glade(scene, folder, targets=["godot"])

    [dragon], flown = with_role(scene, "dragon"), []
    for frame in FRAMES:
        scene.frame_set(frame)
        flown.append(y_up(evaluated(dragon).matrix_world.translation))
    skin = next(obj.name for obj in with_role(scene, "skin"))
    stairs = world_points(*with_role(scene, "steps"))
    points = [(5, 0, 2), (15, 0, 2), (0, 0, 12), (15, 3, 12), (5, 1, -5), (0, 9, -12), (90, 0, 0)]
    steps = {
        "nodes": ["nodes"],
        "asked": ["ask", points],
        "rest": ["walk", [(5, 0, 2)]],
        "jump": ["press", ["Space"], 1],
        "climb": ["follow", "Glade/Paths/Path 1"],
        "ledge": ["walk", [(5, 0, -2), (5, 0, -5)]],
        "wade": ["walk", [(0, 0, 7), (0, 0, 12.3), (0, 0, 17)]],
        "cliff": ["bump", (2, 0, -5), (2, 0, -15), 3],
        "crate": ["bump", (8, 0, 20), (5, 0, 20), 2],
        "copy": ["bump", (-8, 0, 20), (-5, 0, 20), 2],
        "drawn crate": ["drawn", "Crate.001"],
        "drawn lid": ["drawn", "Lid"],
        "drawn bridge": ["drawn", "Bridge"],
        "shut": ["bump", (-12, 0, 2), (2, 0, 2), 3],
        "open": ["change", COTTAGE, "process_mode", "4"],
        "through": ["walk", [(-10, 0, 2), (2, 0, 2)]],
        "dragon": ["watch", "Glade/Creatures/Dragon/Rider", skin, [(f - 1) / 24 for f in FRAMES]],
        "fly": ["press", ["Tab"], 0.1],
        "back": ["press", ["Tab"], 0.1],
    }
    assert scene.render.fps == 24
    return SimpleNamespace(
        report=play(project, folder, steps),
        project=project,
        flown=np.array(flown),
        stairs=stairs,
        house=y_up(second.matrix_world.translation),
        water=np.median(world_points(*with_role(scene, "water"))[:, 2]),
        top=ground_height(scene, 15, 20),
        bed=ground_height(scene, 0, -12),
    )


def test_things_have_named_nodes_and_the_artists_names_stay_text(place):
    nodes = place.report["nodes"]
    assert {COTTAGE, BRIDGE, "Glade/Bridges/Steps 1 5-1", "Glade/Creatures/Dragon"} <= nodes.keys()
    assert nodes[f"Glade/Objects/{PLAIN}"]["at"] == pytest.approx([5, 0.3, -5])
    twins = {name: node["at"][0] for name, node in nodes.items() if "Twin" in name}
    assert twins.pop("Glade/Objects/Twin_1") == 2
    assert [*twins.values()] == [0]
    assert nodes[BRIDGE]["at"][::2] == pytest.approx([15, 12], abs=0.5)
    assert nodes["Glade/Paths/Path 1"]["type"] == "Path3D"
    route = np.array(nodes["Glade/Routes/Dragon Route"]["points"])
    assert np.linalg.norm(route - (20, 14, 20), axis=1).min() < 0.01


def test_what_a_developer_adds_and_overrides_outlasts_a_new_export(place):
    report, nodes = place.report, place.report["nodes"]
    assert "Glade/Buildings/Cottage 3" not in nodes
    assert nodes[f"{COTTAGE}/Bell"]["at"] == pytest.approx(place.house + (0, 3, 0), abs=1e-3)
    assert place.house[0] == -4
    assert report["drawn bridge"] is None
    assert report["drawn crate"] == pytest.approx([5, 0.5, 20], abs=1e-3)
    assert "Crate_001" in report["crate"]["met"]


def test_an_object_is_under_its_parent_and_moves_with_it(place):
    nodes = place.report["nodes"]
    assert nodes[f"Glade/Objects/{PLAIN}/Sign"]["at"] == pytest.approx([6, 1.3, -5])
    assert nodes["Glade/Objects/Crate_001/Lid"]["at"] == pytest.approx([5, 1.5, 20])
    assert place.report["drawn lid"] == pytest.approx([5, 1.5, 20], abs=1e-3)


def test_an_instance_stays_solid_where_it_is_drawn_even_if_its_node_is_moved(place):
    assert "Objects/Copy" in place.report["copy"]["met"]


def test_a_thing_that_is_disabled_is_not_solid(place):
    assert "Cottage 4" in place.report["shut"]["met"]
    assert place.report["through"][-1]["at"][0] > 1.6


def test_a_creature_flies_its_route_and_carries_what_is_added_to_it(place):
    nodes, drawn = (
        np.array([at[key] for at in place.report["dragon"]]) for key in ("node", "drawn")
    )
    assert np.linalg.norm(np.diff(place.flown, axis=0), axis=1).min() > 3
    assert nodes == pytest.approx(place.flown, abs=0.02)
    assert np.linalg.norm(drawn - place.flown, axis=1).max() < 2


def test_a_script_can_ask_about_the_ground_and_the_water(place):
    meadow, path, stream, bridge, plane, cliff, outside = place.report["asked"]
    assert (meadow["material"], path["material"], plane["material"]) == ("grass", "dirt", "other")
    assert [each["ground"] for each in (meadow, plane)] == pytest.approx([0, 0.3], abs=0.02)
    assert cliff["ground"] == pytest.approx(3, abs=0.25)
    assert stream["ground"] == pytest.approx(place.bed, abs=0.05)
    assert stream["level"] == pytest.approx(place.water, abs=0.05)
    assert stream["flow"][0] < -0.1 < abs(stream["flow"][2]) < -0.3 * stream["flow"][0]
    assert bridge["ground"] > bridge["level"] + 0.3
    assert bridge["material"] == "stone"
    assert (meadow["level"], meadow["flow"]) == (None, [0, 0, 0])
    assert (outside["ground"], outside["material"]) == (None, "")


def test_the_walker_jumps_and_lands(place):
    track = place.report["jump"]["track"]
    assert max(each["at"][1] for each in track) == pytest.approx(0.9, abs=0.1)
    assert track[-1]["stands"]


def test_the_walker_climbs_steps_and_a_ledge_but_no_cliff(place):
    report = place.report
    assert np.ptp(place.stairs[:, 2]) > 2.5
    assert report["climb"][-1]["at"] == pytest.approx([15, place.top, -20], abs=0.35)
    assert max(each["at"][1] for each in report["climb"]) > 2.8
    assert report["ledge"][-1]["at"] == pytest.approx([5, 0.3, -4.8], abs=0.15)
    assert report["cliff"]["at"][1] < 1.5
    assert report["cliff"]["at"][2] > -10.5


def test_the_walker_wades_through_the_waters_area(place):
    before, within, after = place.report["wade"]
    assert within["depth"] == pytest.approx(place.water - place.bed, abs=0.1)
    assert [each["is_in_area"] for each in (before, within, after)] == [False, True, False]
    assert after["at"][2] > 16.6


def test_tab_changes_between_walking_and_flying(place):
    cameras = [place.report[name]["camera"] for name in ("fly", "back")]
    assert cameras == ["Viewer", "Walker/Orbit/Camera"]


@pytest.fixture(scope="module")
def pictures(place, tmp_path_factory):
    """By renderer: the whole place, and then the meadow from above with each of LAMPS."""
    project = shutil.copytree(place.project, tmp_path_factory.mktemp("lamps") / "godot")
    add_to_scene(project, LAMPS)
    view = {"Viewer:camera": "-1", "Viewer:fov": "50.0", "Viewer:far": "500.0"}
    whole = {"Viewer:position": "Vector3(0, 9, 26)", "Viewer:rotation": "Vector3(-0.3, 0, 0)"}
    above = {"Viewer:position": "Vector3(5, 9, 2)", "Viewer:rotation": "Vector3(-1.57, 0, 0)"}
    shots = {"whole": {"set": view | whole}}
    for name in ("plain", *ADDITIONS):
        shown = {f"{each}:visible": str(each == name).lower() for each in ADDITIONS}
        shots[name] = {"roles": ["grass", "terrain"], "set": above | shown}
    found = {}
    for renderer in RENDERERS:
        folder = tmp_path_factory.mktemp(renderer)
        report = probe(project, folder, shots, size=(64, 64), renderer=renderer)
        assert report["renderer"] == renderer
        found[renderer] = pictures_of(report)
    return found


def test_both_renderers_draw_the_place_alike(pictures):
    compatible, forward = (pictures[renderer]["whole"] for renderer in RENDERERS)
    assert forward.std() > 0.1
    assert difference(forward, compatible) < 0.03


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize("name", ADDITIONS)
def test_a_pusher_or_an_ordinary_lamp_acts_on_the_meadow_round_it(pictures, renderer, name):
    plain, changed = (pictures[renderer][each] for each in ("plain", name))
    middle = np.s_[22:42, 22:42]
    assert differing(changed[middle], plain[middle]) > 0.1
    assert differing(changed[:6], plain[:6]) == 0
    if name != "Pusher":
        red, green, _ = (changed - plain)[middle].mean(axis=(0, 1))
        assert red > 0.05 + abs(green)


def test_the_project_and_the_scene_of_the_first_release_still_run(place, tmp_path):
    project = shutil.copytree(place.project, tmp_path / "godot")
    (project / "main.tscn").write_text(RELEASED_SCENE)
    (project / "project.godot").write_text(RELEASED_PROJECT)
    run_godot(project, "--quit-after", 5, window=False)
    [plane] = play(project, tmp_path, {"asked": ["ask", [(5, 1, -5)]]})["asked"]
    assert plane["ground"] == pytest.approx(0.3, abs=0.02)


def test_with_no_land_the_game_opens_flying_unless_there_is_a_floor_to_stand_on(tmp_path):
    scene, cameras = grow(preset="foliage_only"), []
    scene.frame_end = 2
    for has_floor in (False, True):
        if has_floor:
            add_plane("Floor", 10, location=(0, 0, 2))
        export_glade(scene, tmp_path, targets=["godot"])
        cameras.append(play(tmp_path / "godot", tmp_path, {"camera": ["camera"]})["camera"])
    assert cameras == ["Viewer", "Walker/Orbit/Camera"]


def test_a_large_lands_solids_come_and_go_with_their_cells(tmp_path):
    land, steps = wide_land(), {}
    project = shutil.copytree(land.folder / "godot", tmp_path / "godot")
    for name, place in PLACES.items():
        foot = y_up(min(land.trees, key=lambda tree: np.linalg.norm(tree[:2] - place)))
        steps |= {name: ["bump", foot + (2, 0.5, 0), foot, 2], f"{name} shapes": ["shapes"]}
    report = play(project, tmp_path, steps)
    for name in PLACES:
        assert report[name]["met"]
        assert 0 < report[f"{name} shapes"] < len(land.trees) / 2
