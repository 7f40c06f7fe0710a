"""What users stored with a released Glade opens whole, and an update moves nothing in it."""

import json
from pathlib import Path

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    drawn,
    reopened,
    roots,
    within,
)
from facts import facts
from glades import (
    SMALL,
    attribute,
    change,
    empty_scene,
    evaluated,
    show_designs,
    with_key,
    with_role,
    world_points,
)

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.recipe import load_preset

FIRST, SECOND = (Path(__file__).parent / release for release in ("0.1.0", "0.2.0"))
WORKED = [f"worked-{v[0]}.{v[1]}" for v in ((4, 3), (5, 2)) if v <= bpy.app.version[:2]]


def stored(name, release=FIRST):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def opened(name, release=FIRST):
    bpy.ops.wm.open_mainfile(filepath=str(release / f"{name}.blend"))
    return bpy.context.scene


def assert_unmoved(scene, expected):
    found = facts(scene)
    assert found["ground"] == pytest.approx(expected["ground"], abs=1e-3)
    for group in ("standing", "painted"):
        assert found[group].keys() == expected[group].keys()
        for name, row in expected[group].items():
            assert found[group][name] == pytest.approx(row, abs=1e-3), name


def part(key, kind="objects"):
    return with_key(getattr(bpy.data, kind), key)


def ground_links():
    links = part("ground", "materials").node_tree.links
    return sorted((link.from_node.name, link.from_socket.name, link.to_node.name) for link in links)


def assert_every_edit(scene):
    assert len(roots(scene, painted=True)) > 500
    tiles = [read_points(obj.data) for obj in with_role(scene, "grass")]
    thinned = [
        t.positions[t.attributes["paint"][:, 0] < 0] for t in tiles if "paint" in t.attributes
    ]
    assert set(within(np.vstack(thinned), (0, -14), 3.2)) == {True}
    assert part("rocks").data.vertices[0].co.z == 9
    assert len(glade.edited_parts(scene)[1]) == 1 + (not part("hills"))
    assert len(part("tree/great").children) == 4
    assert scene.objects["My Copy"].instance_collection.objects
    nodes = part("ground", "materials").node_tree.nodes
    assert next(n for n in nodes if n.type == "EMISSION").inputs["Strength"].default_value == 1.25
    swatch = next(n for n in part("palette", "node_groups").nodes if n.label == "tips")
    assert swatch.outputs[0].default_value[:] == (1, 0, 0.5, 1)
    assert part("camera/wide").data.dof.use_dof
    assert part("sun")["note"] == "mine"
    kite, places = scene.objects["Kite"], []
    for frame, hour in ((49, 17), (1, 9)):
        scene.frame_set(frame)
        assert evaluated(part("root"))["sky_hour"] == hour
        places.append(evaluated(kite).matrix_world.translation.copy())
    assert (places[0] - places[1]).length > 1
    assert "glade_original" in kite.active_material


@pytest.mark.quick
@pytest.mark.every_blender
@pytest.mark.parametrize("name", WORKED)
def test_a_worked_glade_keeps_its_ground_its_landmarks_and_every_edit(name, tmp_path):
    scene = opened(name)
    links, groups = ground_links(), {tree.get("glade_key") for tree in bpy.data.node_groups}
    bpy.ops.glade.rebuild()
    assert_unmoved(scene, stored(name))
    scene.glade.grass.bend, scene.glade.look.rock = 0.9, (1, 0, 0)
    bpy.ops.glade.rebuild()
    scene = reopened(tmp_path / "updated.blend")
    assert_unmoved(scene, stored(name))
    assert_every_edit(scene)
    assert ground_links() == links
    # A group whose key had changed would leave the artist's edit of it unused.
    assert groups <= {tree.get("glade_key") for tree in bpy.data.node_groups}


@pytest.mark.every_blender
@pytest.mark.parametrize("name", WORKED)
def test_what_the_release_did_not_watch_is_kept_and_all_else_is_glades(name):
    scene = opened(name)
    edited = {block["glade_key"] for block in glade.edited_parts(scene)[0]}
    moved = {"pond", "landing", "windmill", "home", "circle", "tree/frame"}
    assert edited == moved | {"tree/great", "rocks", "ground", "palette", "camera/wide", "sun"}
    for is_on in (False, True):
        change(scene, timeline__cameras=is_on, sky__enabled=is_on, dressing__enabled=is_on)
        assert ({"Rocks", "Glade Sun", "Glade Wide Camera"} <= drawn(scene)) == is_on
    assert_every_edit(scene)
    change(scene, look__rock="#000000")
    swatch = next(n for n in part("palette", "node_groups").nodes if n.label == "rock")
    assert swatch.outputs[0].default_value[0] == 0


@pytest.mark.every_blender
def test_land_that_had_stopped_following_stays_as_it_was_and_follows_again():
    scene, expected = opened("land"), stored("land")["ground"]
    change(scene, look__tips="#000000")
    assert facts(scene)["ground"] == pytest.approx(expected, abs=1e-3)
    change(scene, seed=2)
    assert facts(scene)["ground"] != pytest.approx(expected, abs=0.1)
    change(scene, seed=1)
    assert facts(scene)["ground"] == pytest.approx(expected, abs=1e-3)
    assert "Mine" in part("terrain").data.uv_layers


def test_a_drawn_place_keeps_its_features_its_picked_rock_and_its_paint():
    scene = opened("drawn", SECOND)
    bpy.ops.glade.rebuild()
    assert_unmoved(scene, stored("drawn", SECOND))
    features = scene.glade.features
    assert sorted(each.kind for each in features) == ["fence", "jetty", "path", "pond", "stream"]
    assert features["My path"].width == 2
    assert scene.glade.layers.keys() == ["Rock"]
    assert scene.objects["My rock"].location[:2] == (-9, 9)
    ground = part("terrain")
    sand = world_points(ground)[attribute(ground, "ground_sand").ravel() > 0.5]
    assert within(sand, (8, 12), 1).any()


def run_from_the_manual(page):
    exec((FIRST / "manual" / f"{page}.txt").read_text(encoding="utf-8"), {"bpy": bpy})


def test_the_scripts_of_the_manual_still_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    empty_scene().frame_end = 2
    for key, value in SMALL.items():
        setattr(getattr(bpy.context.scene.glade, key.split(".")[0]), key.split(".")[1], value)
    run_from_the_manual("panel")
    assert (tmp_path / "export/glade.glb").is_file()
    run_from_the_manual("painting")
    assert len(roots(bpy.context.scene, painted=True))
    assert bpy.context.active_object["glade_design"]["tree"]["species"] == "willow"

    bpy.ops.object.armature_add()
    bpy.ops.object.mode_set(mode="EDIT")
    for name, side in (("Wing.L", -1), ("Wing.R", 1)):
        bpy.context.object.data.edit_bones.new(name).tail = (side, 0, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.data.actions.new("Flutter")
    run_from_the_manual("own-creature")
    assert bpy.context.object.parent is None

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    run_from_the_manual("own-level")
    assert len(roots(bpy.context.scene)) > 100


@pytest.mark.parametrize("name", stored("presets"))
def test_a_preset_grows_the_same_land_landmarks_and_trees(name):
    expected, scene = stored("presets")[name], empty_scene()
    quick = {"grass.enabled": False, "flowers.enabled": False, "trees.leaf_density": 0.1}
    glade.create(scene, load_preset(name).changed(quick | {"seed": expected["seed"]}))
    assert_unmoved(scene, expected)


def props(scene, layer):
    return [obj for obj in with_role(scene, "prop") if obj["glade_layer"] == layer]


def plant_on(merged):
    child = bpy.data.objects.new("Snail", None)
    child.parent = merged
    bpy.context.scene.collection.objects.link(child)


def delete(merged):
    bpy.data.objects.remove(merged)


@pytest.mark.parametrize("work", [None, plant_on, delete])
def test_merged_dressing_gives_way_to_copies_unless_it_is_the_artists(work):
    scene = opened(WORKED[-1])
    fern = world_points(part("ferns"))[:, :2].mean(axis=0)
    if work:
        work(part("ferns"))
    bpy.ops.glade.rebuild()
    assert not props(scene, "Rocks")
    assert bool(part("ferns")) == (work is plant_on) == ("Ferns" in drawn(scene))
    assert [obj.location[:2] for obj in props(scene, "Ferns")] == [pytest.approx(fern, abs=0.1)] * (
        not work
    )
    if not work:
        glade.reset(scene, [part("rocks"), part("rocks", "meshes")])
        assert (part("rocks"), len(props(scene, "Rocks"))) == (None, 3)


def test_an_edited_tile_is_neither_parked_nor_doubled_by_another_split():
    scene = opened(WORKED[-1])
    generated = (obj for obj in with_role(scene, "grass") if "glade_patch" not in obj)
    tile = max(generated, key=lambda obj: len(obj.data.vertices))
    tile.data.vertices[0].co.z += 1
    own = read_points(tile.data).positions[:, :2]
    change(scene, grass__blades=200_000)
    tiles = [o for o in with_role(scene, "grass") if o.name in drawn(scene) and "glade_key" in o]
    points = np.vstack([read_points(obj.data).positions[:, :2] for obj in tiles])
    is_within = (points >= own.min(axis=0)) & (points <= own.max(axis=0))
    assert (tile in tiles, is_within.all(axis=1).sum()) == (True, len(own))


def test_an_edited_envelope_and_an_edited_trunk_stay_and_get_leaves():
    for role, other in (("envelope", "trunk"), ("trunk", "envelope")):
        opened(WORKED[-1])
        name = part("tree/frame").instance_collection["glade_key"]
        edited = part(f"{name}/{role}")
        edited.data.vertices[0].co.x += 0.2
        kept = read_points(edited.data).positions
        bpy.ops.glade.rebuild()
        show_designs()
        assert np.array_equal(attribute(edited, "position"), kept)
        assert {"grown_at", "pith"} & {*part(f"{name}/{other}").data.attributes.keys()}
        leaves, wood = (attribute(part(f"{name}/{r}"), "position") for r in ("canopy", "trunk"))
        assert len(leaves) > 600
        assert (np.abs(wood).max(axis=0) < np.abs(leaves).max(axis=0)).all()
