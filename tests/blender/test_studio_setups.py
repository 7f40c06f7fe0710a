"""Blender as people have it: their language, units, engine, mode, names and hidden collections."""

import bpy
import pytest
from artist import (
    FINISHED,
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    select,
)
from glades import empty_scene, evaluated, with_key
from studio import TOOLS, add_props, census, create, part, root, shapes

from glade.glade_addon import scene as glade
from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.recipe import SECTIONS


@pytest.fixture(scope="module")
def usual():
    """What Create and then a new seed give in an empty file, and the names that they use."""
    scene = empty_scene()
    return grown_twice(scene), census()


def grown_twice(scene, between=lambda: None):
    create("terrain", "grass", "dragon", "sky")
    between()
    scene.glade.seed = 2
    assert bpy.ops.glade.rebuild() == FINISHED
    assert glade.edited_parts(scene) == ([], [])
    for layer in scene.view_layers[0].layer_collection.children:
        layer.exclude = layer.hide_viewport = layer.collection.hide_viewport = False
    scene.frame_set(1)
    found = shapes(scene)
    return {obj["glade_key"]: found[obj.name] for obj in scene.objects if "glade_key" in obj}


@pytest.fixture
def _in_japanese():
    view = bpy.context.preferences.view
    before = view.language
    empty_scene()
    view.language, view.use_translate_new_dataname = "ja_JP", True
    yield
    view.language = before


@pytest.mark.usefixtures("_in_japanese")
def test_all_works_with_translated_names_and_from_edit_mode(tmp_path):
    add_props()
    scene = create(*SECTIONS)
    assert not any(
        node.name.isascii() for node in scene.world.node_tree.nodes if node.type == "MATH"
    )
    assert not any(node.name.isascii() for node in bpy.data.materials["Textured"].node_tree.nodes)
    bpy.context.preferences.view.use_translate_new_dataname = False
    assert glade.edited_parts(scene) == ([], [])
    bpy.context.preferences.view.use_translate_new_dataname = True
    for name, use in TOOLS.items():
        assert use(mode="EDIT") == FINISHED, name
    scene.frame_end = 2
    assert bpy.ops.glade.export(directory=str(tmp_path / "森 の 輸出")) == FINISHED
    assert (tmp_path / "森 の 輸出" / "glade.glb").is_file()


def test_units_engine_rate_and_range_change_no_shape_and_are_kept_if_declined(usual):
    scene = empty_scene()
    scene.unit_settings.system, scene.unit_settings.scale_length = "IMPERIAL", 0.01
    scene.render.engine, scene.render.fps, scene.render.fps_base = "CYCLES", 30, 1.001
    scene.frame_start, scene.frame_end, scene.frame_current = 1001, 1100, 1050
    scene.tool_settings.use_keyframe_insert_auto = True
    scene.glade.use.frames = scene.glade.use.engine = False
    assert grown_twice(scene) == usual[0]
    assert (scene.render.engine, scene.frame_start, scene.frame_end) == ("CYCLES", 1001, 1100)
    for frame in (1001, -30):
        scene.frame_set(frame)
        assert evaluated(scene)["glade_time"] == pytest.approx(
            (frame - 1) * 1.001 / 30 % 20, abs=1e-3
        )


def test_the_artists_data_of_the_same_names_is_left_alone(usual):
    scene = empty_scene()
    arguments = {
        "objects": [None],
        "curves": ["CURVE"],
        "lights": ["POINT"],
        "lightprobes": ["PLANE"],
        "node_groups": ["ShaderNodeTree"],
        "images": [1, 1],
    }
    for kind in KINDS:
        for name in usual[1][kind]:
            getattr(bpy.data, kind).new(name, *arguments.get(kind, ())).use_fake_user = True
    for obj in bpy.data.objects:
        scene.collection.objects.link(obj)
    assert grown_twice(scene) == usual[0]
    bpy.ops.glade.remove()
    assert census() == usual[1]
    assert not any(block.keys() for kind in KINDS for block in getattr(bpy.data, kind))


@pytest.mark.parametrize("how", ["exclude", "disable"])
def test_a_hidden_or_excluded_glade_is_rebuilt_and_stays_so(usual, how):
    scene = empty_scene()

    def hide():
        (layer,) = scene.view_layers[0].layer_collection.children
        owner, name = (layer.collection, "hide_viewport") if how == "disable" else (layer, how)
        setattr(owner, name, True)
        floor = add_box("Floor", location=(0, 0, 40))
        assert TOOLS["fill"]() == TOOLS["plant"]() == FINISHED
        bpy.data.batch_remove([*floor.children])
        assert getattr(owner, name)

    assert grown_twice(scene, hide) == usual[0]
    scene.view_layers[0].layer_collection.children[0].exclude = True
    bpy.ops.glade.remove()
    assert scene.objects.keys() == ["Floor"]


@pytest.mark.parametrize("mode", ["POSE", "EDIT"])
def test_a_rebuild_leaves_the_artist_in_the_mode_of_their_rig(mode):
    scene = empty_scene()
    rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
    scene.collection.objects.link(rig)
    create("wind")
    select(rig)
    bpy.ops.object.mode_set(mode=mode)
    scene.glade.dragon.enabled = True
    glade.rebuild(scene)  # As the timer does.
    assert (rig.mode, bpy.context.view_layer.objects.active) == (mode, rig)
    assert len(part("dragon/rig").pose.bones) > 10
    rig.hide_viewport = True
    assert bpy.ops.glade.remove() == FINISHED
    assert root() is None
    assert with_key(bpy.data.armatures, "dragon") is None
