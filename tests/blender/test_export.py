"""What glade.glb holds, and what an export leaves of the open file."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from exports import add_quad, exported, fed_by, nearest, problems, read, state, tiny
from glades import attribute, change, evaluated, show_designs, with_key, with_role, world_points
from glb import z_up
from references import reference

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import compositor
from glade.glade_addon.blender.meshes import write_attribute
from glade.glade_addon.errors import InputError
from glade.glade_addon.export import PROFILES
from glade.glade_addon.geometry.maths import unit
from glade.node_groups.inputs import UNIFORMS
from glade.node_groups.translate import shading_groups


@pytest.fixture
def export(tmp_path):
    return lambda scene, profile="desktop": exported(scene, tmp_path, profile)


@pytest.fixture
def whole():
    return read(reference().folder, reference().summary)


def canopy_of(glb, tree):
    return next(part for part in glb.children(tree) if part["name"].endswith("Canopy"))


def grass(glb, name):
    return np.concatenate([glb.attribute(tile, name) for tile in glb.with_role("grass")])


@pytest.mark.quick
@pytest.mark.every_blender
def test_the_validator_finds_no_error_and_no_warning(whole, validate_glb):
    paths = [whole.path, *(whole.folder / asset["file"] for asset in whole.index["assets"])]
    assert {path.name: problems(validate_glb(path)) for path in paths} == {
        p.name: [] for p in paths
    }
    assert whole.summary.notes == []


@pytest.mark.quick
def test_the_index_describes_the_files(whole):
    index, glb = whole.index, whole.glb
    drawn = [len(part) for n in glb.nodes if "mesh" in n for part in glb.triangles(n)]
    assert (index["glb"]["triangles"], index["glb"]["draw_calls"]) == (sum(drawn), len(drawn))
    assert index["counts"].items() >= {"trees": 3, "flowers": 400}.items()
    assert index["glb"]["blades"] == index["counts"]["blades"] > 23_000
    assert glb.with_role("precipitation") == glb.with_role("motes") == []
    assert (index["format"], index["units"]["length"]) == (2, "metre")
    assert all((whole.folder / n).stat().st_size == f["bytes"] for n, f in index["files"].items())
    assert index["look"].keys() >= UNIFORMS.keys()
    for path, library in index["shaders"].items():
        text = (whole.folder / path).read_text("utf-8")
        assert list(library["functions"]) == [group.key for group in shading_groups()]
        assert all(f" {name}(" in text for name in library["functions"].values())
    assert "3 trees" in str(whole.summary)
    assert "MB" in str(whole.summary)


def test_foliage_is_under_one_node_and_trees_share_their_designs(whole):
    glb = whole.glb
    foliage = glb.children(glb.nodes[whole.index["glb"]["still_foliage_node"]])
    assert {node["extras"]["glade_role"] for node in foliage} == {"grass", "flowers", "tree"}
    assert len({canopy_of(glb, tree)["mesh"] for tree in glb.with_role("tree")}) == 2
    assert not any("Envelope" in node["name"] or "Shell" in node["name"] for node in glb.nodes)


def test_cards_are_cut_out_and_doubled_not_two_sided(whole):
    glb = whole.glb
    canopy = canopy_of(glb, glb.with_role("tree")[0])
    for node in (canopy, glb.with_role("grass")[0]):
        front, back = glb.triangles(node)
        assert np.array_equal(front, back[:, ::-1])
        assert not glb.material(node)["doubleSided"]
    assert glb.material(canopy)["alphaMode"] == "MASK"
    texture = glb.texture(canopy)
    assert 0.1 < (texture[..., 3] > 0.5).mean() < 0.9
    assert texture[..., :3].min() > 0.3


def test_crowns_and_blades_lighten_toward_the_top(whole):
    glb = whole.glb
    canopy = canopy_of(glb, glb.with_role("tree")[0])
    brightness = glb.attribute(canopy, "COLOR_0")[:, 1]
    assert np.corrcoef(glb.points(canopy)[:, 2], brightness)[0, 1] > 0.5
    height, brightness = grass(glb, "TEXCOORD_2")[:, 0], grass(glb, "COLOR_0")[:, 1]
    assert brightness[height > 0.15].mean() > 1.1 * brightness[height == 0].mean()


def test_cameras_and_the_key_light_aim_as_in_blender(whole):
    glb, camera = whole.glb, glade.cameras(reference().open())["wide"]
    node, expected = glb.named(camera.name), np.array(evaluated(camera).matrix_world)
    assert z_up(node["world"][:3].T) == pytest.approx(expected[:3].T, abs=1e-4)
    lens = glb.json["cameras"][node["camera"]]["perspective"]
    assert np.tan(lens["yfov"] / 2) * lens["aspectRatio"] == pytest.approx(
        np.tan(camera.data.angle / 2)
    )
    (sun,) = glb.with_role("sun")
    assert z_up(sun["world"][:3, 2]) == pytest.approx(
        whole.index["look"]["key_direction"], abs=0.01
    )
    assert not glb.with_role("moon")


@pytest.mark.quick
def test_the_clips_pose_every_creature_as_blender_does(whole):
    glb, scene = whole.glb, reference().open()
    clips = {clip["name"] for clip in glb.json["animations"]}
    assert clips >= {"Dragon", "Fairy", "Snake", "Butterfly Flock", "Firefly Swarm", "Windmill"}
    for frame in (4, 30):
        scene.frame_set(frame)
        glb.play(whole.played.time_of(frame))
        for role, within in (("skin", 0.01), ("wing", 1e-3), ("sails", 1e-3), ("snake", 0.03)):
            for obj in with_role(scene, role):
                node = glb.named(f"{obj.name} Skin") or glb.named(obj.name)
                assert nearest(glb.points(node)[::9], world_points(obj))[1] < within, obj.name


def test_canopies_keep_their_envelopes_normals_and_their_face_normals(whole):
    glb, scene = whole.glb, reference().open()
    node = canopy_of(glb, glb.with_role("tree")[0])
    show_designs()
    canopy, positions = scene.objects[node["name"]], glb.attribute(node, "POSITION")
    same, miss = nearest(z_up(positions), attribute(canopy, "position"))
    assert miss < 1e-5
    expected = attribute(canopy, "envelope_normal")[same]
    assert (z_up(glb.attribute(node, "NORMAL")) * expected).sum(1).min() > 0.999

    folded = glb.attribute(node, "TEXCOORD_3") * 2 - 1
    z = 1 - abs(folded).sum(1, keepdims=True)
    decoded = unit(np.hstack([folded + np.copysign(1, folded) * z.clip(None, 0), z]))
    a, b, c = glb.triangles(node)[0].T
    faces = unit(np.cross(positions[b] - positions[a], positions[c] - positions[a]))
    assert (decoded[a] * faces).sum(1).min() > 0.999


def test_a_scene_that_is_not_the_active_one_exports_as_it_is_now(export, validate_glb):
    scene = tiny("grass", "wind", "sky", grass__style="cards", sky__hour=23.0)
    bpy.context.window.scene = bpy.data.scenes.new("Other")
    change(scene, wind__strength=2.5)
    result = export(scene, "quest")
    glb, index = result.glb, result.index
    assert (index["counts"]["blades"], index["look"]["wind_strength"]) == (600, 2.5)
    assert (len(glb.with_role("moon")), len(glb.with_role("sun"))) == (1, 0)
    assert glb.material(glb.with_role("grass")[0])["alphaMode"] == "MASK"
    assert np.ptp(glb.texture(glb.with_role("grass")[0])[..., 3]) == 1
    assert problems(validate_glb(result.path)) == []


def test_the_artists_edits_carry_over(export):
    scene = tiny("trees", trees__count=3)
    great, moved, deleted = sorted(
        with_role(scene, "tree"), key=lambda tree: "Great" not in tree.instance_collection.name
    )
    moved.location, moved.name = (3, 4, 5), 'Böe "林间"/1'
    bpy.data.objects.remove(deleted)
    envelope = next(o for o in with_role(scene, "envelope") if o.name.startswith("Great"))
    for vertex in envelope.data.vertices:
        vertex.co.z += 30
    step = next(n for n in with_key(bpy.data.node_groups, "cycles").nodes if n.type == "MATH")
    step.label = "Artist was here"
    for swatch in with_key(bpy.data.node_groups, "palette").nodes:
        if swatch.type == "RGB":
            swatch.outputs[0].default_value = (0, 0, 1, 1)

    result = export(scene)
    glb = result.glb
    assert len(glb.with_role("tree")) == result.index["counts"]["trees"] == 2
    assert z_up(glb.named(moved.name)["world"][:3, 3]) == pytest.approx((3, 4, 5))
    crown = canopy_of(glb, glb.named(great.name))
    assert glb.points(crown)[:, 2].min() > 25
    assert glb.attribute(crown, "COLOR_0")[:, :2].max() < 0.05
    material, shader = result.played.shader(result.index["scatters"][0])
    assert [0, 0, 1] in material["settings"].values()
    for text in (
        shader,
        *((result.folder / path).read_text("utf-8") for path in result.index["shaders"]),
    ):
        assert "artist_was_here" in text


def test_moving_the_root_or_hiding_in_the_viewport_changes_nothing(export):
    scene = tiny("trees", "grass")
    before = export(scene).glb
    root, (tree,) = glade.find_root(scene), with_role(scene, "tree")
    root.location, root.rotation_euler, root.scale = (30, -8, 2), (0.2, 0, 1), (2, 2, 2)
    change(scene, grass__viewport_share=0.1)
    tree.hide_viewport = True
    with_key(bpy.data.collections, "grass").hide_viewport = True
    after = export(scene).glb
    for name in ("POSITION", "COLOR_0"):
        assert grass(after, name) == pytest.approx(grass(before, name), abs=2e-3)
    old, new = (canopy_of(glb, glb.named(tree.name)) for glb in (before, after))
    assert after.points(new) == pytest.approx(before.points(old), abs=1e-3)


def test_it_holds_what_a_render_shows(export):
    scene = tiny("grass")
    with_key(bpy.data.collections, "grass").hide_render = True
    add_quad(scene, "Beside the glade").parent = None
    add_quad(scene, "Shrunk").scale = (0, 0, 0)
    add_quad(scene, "Hidden").hide_render = True
    bpy.ops.object.text_add()
    bpy.ops.mesh.primitive_cube_add()
    cube = bpy.context.object
    for name in ("Sides", "Lid"):
        cube.data.materials.append(bpy.data.materials.new(name))
    next(face for face in cube.data.polygons if face.normal.z > 0.5).material_index = 1

    result = export(scene)
    glb = result.glb
    assert {entry["name"] for entry in result.index["objects"]} == {
        "Beside the glade",
        "Cube",
        "Text",
    }
    assert glb.with_role("grass") == []
    assert glb.named("Hidden") is glb.named("Shrunk") is None
    sides, lid = (z_up(glb.attribute(glb.named("Cube"), "NORMAL", part)) for part in (0, 1))
    assert len(sides) == 20
    assert lid.tolist() == [[0, 0, 1]] * 4


def test_a_budget_thins_and_widens_the_grass_and_drops_whole_far_trees(export, monkeypatch):
    scene, usual = tiny("trees", "grass", trees__far_woods=20), PROFILES["desktop"]
    budgets = {
        "grass": replace(usual.grass, still_triangles=300),
        "woods": replace(usual.woods, still_triangles=1000),
    }
    monkeypatch.setitem(PROFILES, "tight", replace(usual, **budgets))
    result = export(scene, "tight")
    glb, index = result.glb, result.index
    assert sum(len(side) for tile in glb.with_role("grass") for side in glb.triangles(tile)) == 300
    assert (index["glb"]["blades"], index["counts"]["blades"]) == (150, 600)

    (table,) = result.played.with_role("scatters", "grass")
    rows, kept = result.played.rows(table), z_up(grass(glb, "POSITION")).reshape(-1, 3, 3)
    same, miss = nearest(kept[:, :2].mean(1), result.played.origins(table))
    base = np.ptp(result.played.vertices(result.played.parts(table, -1)[0])[:, 0])
    assert miss < 1e-3
    widths = np.linalg.norm(kept[:, 0] - kept[:, 1], axis=1)
    assert widths == pytest.approx(2 * base * rows["scale"][same, 0], rel=0.01)

    assert 0 < index["glb"]["far_trees"] < index["counts"]["far_trees"] == 20
    assert sum(map(len, glb.triangles(*glb.with_role("woods")))) <= 1000


def test_the_artists_own_rig_and_shape_keys_move_as_in_blender(export, validate_glb):
    scene = tiny()
    rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
    scene.collection.objects.link(rig)
    rig.parent, rig.scale = glade.find_root(scene), (1, 3, 1)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones.new("Bone").tail = (0, 1, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    for frame in (1, 9):
        rig.pose.bones[0].location.z = frame
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
    animation = rig.animation_data
    animation.nla_tracks.new().strips.new("Rise", 1, animation.action)
    animation.action = None
    body = add_quad(scene, "Body", fed_by("ShaderNodeAttribute", attribute_name="colour"))
    # Turned under a stretched parent, it is sheared. One corner has no weight.
    body.parent, body.rotation_euler, body.scale = rig, (0, 0, 0.5), (-1, 1, 1)
    body.vertex_groups.new(name="Bone").add(range(3), 1, "REPLACE")
    body.modifiers.new("Armature", "ARMATURE").object = rig
    write_attribute(body.data, "colour", np.tile((0.2, 0.4, 0.6, 1), (4, 1)))
    flag = add_quad(scene, "Flag")
    flag.parent, flag.rotation_euler = rig, (0, 0, 0.5)
    flag.shape_key_add()
    wave = flag.shape_key_add()
    wave.data[0].co.z = 2
    wave.driver_add("value").driver.expression = "frame / 10"
    scene.frame_set(3)

    result = export(scene)
    glb, (entry,) = result.glb, (e for e in result.index["objects"] if e["skinned"])
    for frame in (3, 7):
        scene.frame_set(frame)
        assert np.ptp(world_points(body)[:, 2]) > 1
        assert nearest(world_points(body), glb.points(glb.named("Body Skin")))[1] < 1e-4
        # The runtime's poses are rounded to half a millimetre.
        assert nearest(world_points(body), result.played.object_points(entry, frame))[1] < 5e-4
        assert nearest(world_points(flag), glb.points(glb.named("Flag")))[1] < 1e-4
        glb.play(result.played.time_of(7))
    assert glb.attribute(glb.named("Body Skin"), "COLOR_0")[0] == pytest.approx(
        (0.2, 0.4, 0.6, 1), abs=1e-4
    )
    assert problems(validate_glb(result.path)) == []


def test_blender_imports_every_triangle(export):
    result = export(tiny("trees", "grass"))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.import_scene.gltf(filepath=str(result.path))
    faces = sum(len(obj.data.polygons) for obj in bpy.data.objects if obj.type == "MESH")
    assert faces == result.index["glb"]["triangles"]


@pytest.mark.every_blender
def test_the_open_file_is_left_as_it_was_even_by_a_failure(export):
    scene = tiny("grass", "snake", "fairy")
    quad = add_quad(scene, "Quad")
    quad.keyframe_insert("location")
    scene.frame_set(7)
    quad.location.x = 5  # Not keyed, so that evaluating the animation would undo it.
    quad.select_set(True)
    bpy.context.view_layer.objects.active = quad
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.primitive_cube_add()
    before = state()
    result = export(scene)
    assert state() == before
    assert len(result.glb.triangles(result.glb.named("Quad"))[0]) == 2 + 12

    tree = with_key(bpy.data.node_groups, "wind_gust")
    end = next(node for node in tree.nodes if node.type == "GROUP_OUTPUT")
    tree.links.new(tree.nodes.new("ShaderNodeTexNoise").outputs[0], end.inputs[0])
    written = result.path.read_bytes()
    with pytest.raises(InputError, match="'Noise Texture' in the group 'Glade Wind Gust'"):
        export(scene)
    assert state() == before
    assert result.path.read_bytes() == written


@pytest.mark.every_blender
def test_export_of_a_glade_with_bloom_prints_no_errors(export, capfd):
    scene = tiny("grass", "trees", trees__far_woods=3)
    index = export(scene).index
    assert (index["bloom"]["strength"], index["counts"]["blades"]) == (1.7, 600)
    assert "Failed" not in capfd.readouterr().err
    assert compositor(scene)
