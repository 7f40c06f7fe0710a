"""Rebuilds, Reset and Remove, with an artist at work."""

import bpy
import numpy as np
import pytest
from artist import reopened
from glades import (
    change,
    empty_scene,
    evaluated,
    grow,
    grown,
    only,
    small_recipe,
    with_key,
    with_role,
    world_points,
)
from studio import census

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError
from glade.glade_addon.recipe import FORMAT


def emission(material):
    return next(node for node in material.node_tree.nodes if node.type == "EMISSION")


@pytest.mark.quick
def test_a_change_rebuilds_only_what_depends_on_it():
    scene = grow()
    assert change(scene) == []
    assert change(scene, sky__hour=9.0, wind__strength=2.0) == []
    assert evaluated(scene)["glade_wind_strength"] == 2
    assert change(scene, grass__bend=1.0) == ["blades"]
    assert change(scene, look__tips="#102030") == ["palette", "pond"], "reeds have pale tips"
    assert change(scene, trees__leaf_density=0.5) == ["trees"]


@pytest.mark.every_blender
def test_a_fresh_glade_counts_as_unedited_at_any_frame_and_after_reopening(tmp_path):
    scene = grow(trees__far_woods=10)
    change(scene, sky__hour=3.0)
    scene.frame_set(77)
    assert glade.edited_parts(scene) == ([], [])
    assert glade.edited_parts(reopened(tmp_path / "saved.blend")) == ([], [])


def test_edits_outlast_a_rebuild_until_they_are_reset(tmp_path):
    scene = grown()
    moved = with_key(scene.objects, "tree/great")
    moved.name, moved.location = "Mine", (1, 2, 3)
    bpy.data.objects.remove(with_key(scene.objects, "tree/frame"))
    emission(with_key(bpy.data.materials, "ground")).inputs["Strength"].default_value = 3
    with_key(bpy.data.meshes, "design/great blossom/envelope").vertices[0].co = (0, 0, 20)

    scene = reopened(tmp_path / "saved.blend")
    change(scene, seed=8, look__meadow="#ff0000")
    glade.reset(scene, [])
    assert scene.objects["Mine"].location.xy[:] == (1, 2)
    assert with_key(scene.objects, "tree/frame") is None
    assert emission(with_key(bpy.data.materials, "ground")).inputs["Strength"].default_value == 3
    assert with_key(bpy.data.meshes, "design/great blossom/envelope").vertices[0].co.z == 20

    changed, deleted = glade.edited_parts(scene)
    assert (len(changed), deleted) == (3, ["tree/frame"])
    glade.reset(scene, changed, deleted)
    assert glade.edited_parts(scene) == ([], [])
    assert scene.objects["Mine"].location.xy[:] != (1, 2)
    assert with_key(scene.objects, "tree/frame")
    assert emission(with_key(bpy.data.materials, "ground")).inputs["Strength"].default_value == 1


def test_a_restored_object_gets_back_its_children_with_their_edits():
    scene = only("fairy")
    light = with_key(scene.objects, "fairy/0/light")
    bpy.data.objects.remove(light.parent)
    light.location.z = 9
    glade.rebuild(scene)
    glade.reset(scene, [], ["fairy/0"])
    rig = with_key(scene.objects, "fairy/0/rig")
    assert rig.parent == light.parent == with_key(scene.objects, "fairy/0")
    assert light.location.z == 9
    assert glade.edited_parts(scene) == ([light], [])


@pytest.mark.every_blender
def test_restored_objects_go_back_into_the_modifiers_that_lost_them():
    scene = only("terrain", "grass", "fairy", "snake")
    keys = ["blade", "snake/track", "fairy/0/rig"]

    def corners():
        shown = (*with_role(scene, "grass"), *with_role(scene, "skin"), *with_role(scene, "snake"))
        return np.vstack([world_points(obj) for obj in shown])

    before, snake = corners(), with_key(scene.objects, "snake")
    snake.modifiers[0].show_render = False
    bpy.data.batch_remove([with_key(scene.objects, key) for key in keys])
    glade.rebuild(scene)
    assert len(corners()) < len(before)
    glade.reset(scene, [], keys)
    assert np.allclose(corners(), before, atol=1e-4)
    assert glade.edited_parts(scene) == ([snake], [])
    assert not snake.modifiers[0].show_render


@pytest.mark.every_blender
def test_a_keyed_live_value_is_not_overwritten():
    scene = only("sky")
    root = glade.find_root(scene)
    for frame, hour in ((1, 6.0), (11, 18.0)):
        root["sky_hour"] = hour
        root.keyframe_insert('["sky_hour"]', frame=frame)
    change(scene, seed=2)
    scene.frame_set(6)
    assert evaluated(scene)["glade_sun_direction"][2] == pytest.approx(0.883, abs=0.01)


def test_objects_are_updated_in_place_and_those_in_use_stay():
    scene = grown()
    frame, great = (with_key(scene.objects, f"tree/{key}") for key in ("frame", "great"))
    swing = bpy.data.objects.new("Swing", None)
    scene.collection.objects.link(swing)
    swing.parent, great.location.x = frame, 9
    change(scene, seed=2, trees__count=0)
    assert swing.parent == frame
    assert set(with_role(scene, "tree")) == {frame, great}
    assert len(great.instance_collection.objects) == 3


def test_what_is_switched_off_leaves_nothing_behind_and_comes_back():
    scene = grow(trees__far_woods=10)
    before = {kind: len(names) for kind, names in census().items()}
    change(scene, trees__enabled=False, grass__enabled=False, sky__enabled=False)
    assert not any(with_role(scene, role) for role in ("tree", "canopy", "grass", "sun", "woods"))
    assert not bpy.data.worlds
    assert not with_key(bpy.data.materials, "leaves_blossom")
    change(scene, trees__enabled=True, grass__enabled=True, sky__enabled=True)
    assert {kind: len(names) for kind, names in census().items()} == before
    assert scene.world == with_key(bpy.data.worlds, "sky")


@pytest.mark.quick
@pytest.mark.every_blender
def test_create_and_remove_leave_an_artists_file_as_it_was():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    bpy.data.materials.new("Glade Ground").use_fake_user = True
    scene.render.engine, scene.frame_end = "BLENDER_WORKBENCH", 99
    scene.view_settings.look = "AgX - Punchy"

    def state():
        view = scene.view_settings
        own = scene.render.engine, scene.world, scene.camera, scene.frame_end, sorted(scene.keys())
        return census(), view.view_transform, view.look, scene.animation_data, own

    before = state()
    glade.create(scene, small_recipe(trees__far_woods=10), set(glade.SCENE_SETTINGS) - {"frames"})
    assert (scene.view_settings.view_transform, scene.frame_end) == ("Standard", 99)
    change(scene, seed=3)
    glade.remove(scene)
    assert state() == before


def test_remove_keeps_the_artists_copies_guests_and_children():
    scene = grown()
    tree = with_key(scene.objects, "tree/great")
    twin, child = tree.copy(), bpy.data.objects.new("Swing", None)
    for obj in (twin, child):
        tree.users_collection[0].objects.link(obj)
    child.parent, child.location = tree, (1, 0, 2)
    bpy.context.view_layer.update()
    place = child.matrix_world.translation.copy()
    glade.remove(scene)
    bpy.context.view_layer.update()
    assert set(scene.objects) == {twin, child}
    assert (child.matrix_world.translation - place).length < 1e-5
    parts = bpy.context.evaluated_depsgraph_get().object_instances
    assert sum(len(p.object.data.polygons) > 100 for p in parts if p.is_instance) == 3


@pytest.mark.every_blender
def test_a_copied_scene_gets_a_glade_of_its_own():
    first = grow()
    bpy.ops.scene.new(type="FULL_COPY")
    second = next(scene for scene in bpy.data.scenes if scene != first)

    def state(scene):
        (terrain,) = with_role(scene, "terrain")
        groups = [
            getattr(node, "node_tree", None) for node in terrain.active_material.node_tree.nodes
        ]
        swatches = with_key(filter(None, groups), "palette").nodes
        colours = [tuple(n.outputs[0].default_value) for n in swatches if n.type == "RGB"]
        return terrain.data.vertices[0].co.z, colours

    before = state(first)
    change(second, seed=9, look__path="#000000")
    assert state(first) == before
    assert all(a != b for a, b in zip(state(second), before, strict=True))
    assert glade.edited_parts(second) == ([], [])
    glade.remove(second)
    assert not second.objects
    assert state(first) == before


@pytest.mark.every_blender
def test_an_appended_glade_is_reconnected(tmp_path):
    grow(wind__strength=3.0)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "source.blend"))
    scene = empty_scene()
    with bpy.data.libraries.load(str(tmp_path / "source.blend")) as (_, appended):
        appended.collections = ["Glade"]
    scene.collection.children.link(appended.collections[0])
    glade.reconnect(scene)
    assert len(bpy.data.scenes) == 1
    assert evaluated(scene)["glade_wind_strength"] == 3


def test_a_newer_glade_is_refused_untouched():
    scene = grown()
    glade.find_root(scene)["glade_format"] = FORMAT + 1
    before = census()
    for action in (glade.rebuild, glade.remove, lambda s: glade.create(s, small_recipe())):
        with pytest.raises(InputError, match=f"has format {FORMAT + 1}"):
            action(scene)
    assert census() == before


@pytest.mark.every_blender
def test_a_group_that_lost_an_input_still_serves_new_materials():
    scene = grown()
    interface = with_key(bpy.data.node_groups, "cel_bands").interface
    interface.remove(interface.items_tree["Softness"])
    change(scene, trees__great_tree="willow")
    assert "Softness" not in interface.items_tree
    assert with_key(bpy.data.materials, "leaves_willow").users
