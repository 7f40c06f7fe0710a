"""Keys on Glade's own things, long timelines, spare actions, and what must never be exported."""

import bpy
import numpy as np
import pytest
from artist import _registered, add_box  # noqa: F401
from exports import add_quad, exported, nearest, problems, tiny
from glades import change, with_key, with_role, world_points
from zoo import Zoo
from zoo.pen import Pen, key
from zoo.rigs import bulge

from glade.glade_addon.blender.compat import assign_action
from glade.glade_addon.errors import InputError
from glade.glade_addon.export import export_glade, export_selected


@pytest.mark.quick
def test_a_keyed_swatch_is_a_uniform_of_each_material_that_uses_it(tmp_path):
    scene = tiny("grass")
    swatch = next(n for n in with_key(bpy.data.node_groups, "palette").nodes if n.label == "tips")
    key(swatch.outputs[0], "default_value", (1, 0, 0, 1), (0, 0, 1, 1))
    scene.frame_set(1)
    result = exported(scene, tmp_path)
    (grass,) = result.played.with_role("scatters", "grass")
    material, text = result.played.shader(grass)
    (name,) = (name for name in material["uniforms"] if name.startswith("keyed"))
    for frame, colour in ((1, (1, 0, 0)), (4, (0.5, 0, 0.5)), (7, (0, 0, 1))):
        assert result.played.channel(result.index["uniforms"][name], frame) == pytest.approx(colour)
    assert text.count(f"u_{name}") > 1
    assert "u_keyed" not in (tmp_path / "shaders/glade.glsl").read_text("utf-8")
    (note,) = result.index["report"]
    assert "GLB" in note["text"]
    assert set(note["objects"]) <= {obj.name for obj in with_role(scene, "grass")}


def test_trees_grass_and_lamps_follow_keyed_visibility(tmp_path):
    scene = tiny("grass", "trees")
    bpy.ops.object.light_add(type="POINT")
    tile = max(with_role(scene, "grass"), key=lambda tile: len(tile.data.vertices))
    lamp, (tree,) = bpy.context.object, with_role(scene, "tree")
    for obj in (tile, tree, lamp):
        key(obj, "hide_render", True, False)
    scene.frame_set(1)
    result = exported(scene, tmp_path)
    played, index = result.played, result.index
    (hidden,) = (table for table in index["scatters"] if table["shown"])
    assert 0 < hidden["count"] <= index["counts"]["blades"] == 600
    assert len(played.with_role("objects", "tree")) >= 2
    for entry in (hidden, *played.with_role("objects", "tree")):
        shown = [played.channel(index["uniforms"][entry["shown"]], f)[0] for f in (1, 6, 7)]
        assert shown == pytest.approx([0, 0, 1])
    dark, bright = (played.channel(index["lamps"][0]["colour"], frame).sum() for frame in (6, 7))
    assert dark == pytest.approx(0) != bright


def test_a_parked_object_is_never_exported(tmp_path):
    scene = tiny()
    kept, parked = add_quad(scene, "Kept"), [add_quad(scene, f"Parked {n}") for n in range(3)]
    key(parked[0], "hide_render", True, False)
    parked[1].parent = kept
    shelf = bpy.data.collections.new("Shelf")
    shelf.objects.link(parked[2])
    holder = bpy.data.objects.new("Holder", None)
    holder.instance_type, holder.instance_collection = "COLLECTION", shelf
    scene.collection.objects.link(holder)
    scene.camera.name = "Parked camera"
    for obj in (*parked, scene.camera):
        obj["glade_parked"] = True
    result = exported(scene, tmp_path / "whole")
    assert [entry["name"] for entry in result.index["objects"]] == ["Kept"]
    assert result.index["scatters"] == []
    export_selected(scene, [kept, *parked], tmp_path / "chosen")
    files = [path for path in tmp_path.rglob("*.*") if path.suffix in (".glb", ".json")]
    assert [path.name for path in files if b"Parked" in path.read_bytes()] == []


def test_a_butterfly_beats_as_in_blender_all_through_a_long_timeline(tmp_path):
    scene = tiny("butterflies")
    change(scene, butterflies__count=1)
    scene.frame_end = 7200
    result = exported(scene, tmp_path)
    wing = with_role(scene, "wing")[0]
    for frame in range(7001, 7008):
        scene.frame_set(frame)
        result.glb.play(result.played.time_of(frame))
        wings = result.played.with_role("objects", "wing")
        played = np.vstack([result.played.object_points(entry, frame) for entry in wings])
        for points in (played, result.glb.points(result.glb.named(wing.name))):
            assert nearest(world_points(wing), points)[1] < 2e-3


def test_a_timeline_too_long_to_sample_is_refused(tmp_path):
    scene = tiny()
    scene.frame_end = 500_000
    with pytest.raises(InputError, match=r"500,000 frames.*Shorten the frame range"):
        export_glade(scene, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("way", ["stashed", "loose"])
def test_a_spare_action_is_a_clip_of_its_own(tmp_path, validate_glb, way):
    zoo = Zoo(glows=False, only=[])
    pen = Pen(zoo, "skin")
    sheet, rig = pen.sheet(), pen.rig(2)
    pen.skin(sheet, rig)
    sheet.parent, sheet.location = rig, (0, 0, 0)
    sword = pen.box(parent=rig, parent_type="BONE", parent_bone="Bone1.L", location=(0, 0, 0))
    key(rig, "rotation_euler", (0, 0, 0), (0, 0, 1))
    animation = rig.animation_data
    wave, animation.action = animation.action, None
    wave.name, wave.use_fake_user = "Wave", True
    if way == "stashed":
        track = animation.nla_tracks.new()
        track.strips.new("Wave", 1, wave)
        track.mute = True
    key(rig.pose.bones[0], "location", (0, 0, 0), (0, 0, 1))
    result = exported(zoo.scene, tmp_path)
    assert problems(validate_glb(result.path)) == []
    clips = {clip["name"]: clip.get("extras") for clip in result.glb.json["animations"]}
    assert (clips["Wave"], clips[rig.name]) == ({"glade_spare": True}, None)

    assign_action(rig, wave)
    rig.pose.bones[0].location = (0, 0, 0)
    zoo.scene.frame_set(5)
    result.glb.play(4 / zoo.scene.render.fps, "Wave")
    assert nearest(world_points(sheet), result.glb.points(result.glb.named("skin Skin")))[1] < 1e-4
    assert nearest(world_points(sword), result.glb.points(result.glb.named(sword.name)))[1] < 1e-4


def test_stashed_shape_keys_are_a_clip_of_their_own(tmp_path, validate_glb):
    zoo = Zoo(glows=False, only=[])
    sheet = Pen(zoo, "skin").sheet()
    bulge(sheet, 0).value = 0.25
    key(bulge(sheet), "value", 0, 1)
    animation = sheet.data.shape_keys.animation_data
    smile, animation.action, track = animation.action, None, animation.nla_tracks.new()
    track.strips.new("Smile", 1, smile)
    track.mute = True
    result = exported(zoo.scene, tmp_path)
    assert problems(validate_glb(result.path)) == []
    result.glb.play(3 / zoo.scene.render.fps, smile.name)
    assert result.glb.named("skin")["weights"] == pytest.approx([0.25, 0.5])


def test_a_value_that_is_keyed_inside_a_shading_group_is_followed(tmp_path):
    scene = tiny("grass")
    tree = with_key(bpy.data.node_groups, "grass_surface")
    end = next(node for node in tree.nodes if node.type == "GROUP_OUTPUT")
    tree.links.new(colour := tree.nodes.new("ShaderNodeRGB").outputs[0], end.inputs["Albedo"])
    tree.links.new(colour, end.inputs["Colour"])
    key(colour, "default_value", (1, 0, 0, 1), (0, 0, 1, 1))
    scene.frame_set(7)
    result = exported(scene, tmp_path)
    material, _ = result.played.shader(result.played.with_role("scatters", "grass")[0])
    (name,) = (name for name in material["uniforms"] if name.startswith("keyed"))
    assert result.played.channel(result.index["uniforms"][name], 1) == pytest.approx((1, 0, 0))
    colours = result.glb.attribute(result.glb.with_role("grass")[0], "COLOR_0")
    assert colours[0] == pytest.approx((0, 0, 1, 1))


def test_the_operator_and_the_command_line_show_the_report(tmp_path, capfd, run_build):
    scene = tiny()
    add_box("Rag").modifiers.new("Wave", "WAVE")
    scene.render.use_motion_blur = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "rag.blend"))
    bpy.ops.glade.export(directory=str(tmp_path / "panel"), targets={"gltf"})
    done = run_build("export", tmp_path / "rag.blend", "--out", tmp_path / "line")
    for said in (capfd.readouterr().out, done.stdout):
        assert "'Rag': It changes shape" in said
        assert "left out: motion blur" in said
