"""What an export holds, read back from its files."""

import json
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from glades import attribute, change, evaluated, grow, show_designs, with_key, with_role
from glb import Glb, z_up
from mathutils.kdtree import KDTree

from glade.glade_addon import scene as glade
from glade.glade_addon.compat import compositor, shader_tree
from glade.glade_addon.errors import InputError
from glade.glade_addon.export import PROFILES, export_glade
from glade.glade_addon.export.profiles import Profile
from glade.glade_addon.scene.meshes import write_attribute, write_mesh
from glade.glade_addon.shapes.maths import unit
from glade.glade_addon.shapes.mesh import Mesh
from glade.node_groups.shading.inputs import UNIFORMS
from glade.node_groups.translate import shading_groups

TINY = {"trees__count": 1, "trees__bushes": 0, "terrain__enabled": False, "grass__blades": 600}
MEADOW = TINY | {"trees__enabled": False}
BARE = MEADOW | {"grass__enabled": False}


@pytest.fixture
def export(tmp_path):
    def run(scene, profile="desktop"):
        summary = export_glade(scene, tmp_path, profile)
        return read(tmp_path, summary)

    return run


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    return read(folder, export_glade(grow(trees__bushes=3, trees__far_woods=20), folder))


def read(folder, summary):
    return SimpleNamespace(
        path=folder / "glade.glb",
        glb=Glb(folder / "glade.glb"),
        index=json.loads((folder / "glade.json").read_bytes()),
        glsl=(folder / "shaders/glade.glsl").read_text("utf-8"),
        summary=summary,
    )


def problems(report):
    return [issue for issue in report["issues"]["messages"] if issue["severity"] < 2]


def canopy_of(glb, tree):
    return next(part for part in glb.children(tree) if part["name"].endswith("Canopy"))


def grass(glb, name):
    return np.concatenate([glb.attribute(tile, name) for tile in glb.with_role("grass")])


def nearest(points, among):
    tree = KDTree(len(among))
    for index, point in enumerate(among):
        tree.insert(point, index)
    tree.balance()
    _, indices, distances = zip(*map(tree.find, points), strict=True)
    return np.array(indices), max(distances)


def add_quad(scene, name, material=None):
    mesh = bpy.data.meshes.new(name)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    write_mesh(mesh, Mesh(np.pad(corners, ((0, 0), (0, 1))), [np.arange(4)[None]], uvs=corners))
    mesh.materials.append(material)
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    obj.parent = glade.find_root(scene)
    return obj


def fed_by(kind, **properties):
    """A stock material whose base colour comes from one node."""
    material = bpy.data.materials.new(kind)
    tree = shader_tree(material)
    node = tree.nodes.new(kind)
    for name, value in properties.items():
        setattr(node, name, value)
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def test_the_validator_finds_no_error_and_no_warning(whole, validate_glb):
    assert problems(validate_glb(whole.path)) == []
    assert whole.summary.notes == []


def test_grass_cards_are_cut_out(export, validate_glb):
    result = export(grow(**MEADOW, grass__style="cards"), "quest")
    tile = result.glb.with_role("grass")[0]
    assert result.glb.material(tile)["alphaMode"] == "MASK"
    assert np.ptp(result.glb.texture(tile)[..., 3]) == 1
    assert problems(validate_glb(result.path)) == []


def test_a_bare_glade_at_night_is_valid_and_lit_by_the_moon(export, validate_glb):
    result = export(grow("fairy_night", **BARE))
    assert (len(result.glb.with_role("moon")), len(result.glb.with_role("sun"))) == (1, 0)
    assert problems(validate_glb(result.path)) == []


def test_a_scene_that_is_not_the_active_one_exports_as_it_is_now(export):
    scene = grow(**MEADOW)
    bpy.context.window.scene = bpy.data.scenes.new("Other")
    change(scene, wind__strength=2.5)
    index = export(scene).index
    assert (index["counts"]["blades"], index["look"]["wind_strength"]) == (600, 2.5)


def test_the_index_describes_the_files(whole):
    index, glb = whole.index, whole.glb
    drawn = sum(len(part) for n in glb.nodes if "mesh" in n for part in glb.triangles(n))
    expected = {"triangles": drawn, "trees": 4, "bushes": 3, "far_trees": 20, "blades": 3000}
    assert index["counts"].items() >= expected.items()
    assert (index["format"], index["units"]["length"]) == (1, "metre")
    assert index["files"]["glade.glb"]["bytes"] == whole.path.stat().st_size
    assert list(index["look"]) == list(UNIFORMS)
    assert np.linalg.norm(index["look"]["key_direction"]) == pytest.approx(1, abs=0.01)
    assert list(index["shaders"]["functions"]) == [group.key for group in shading_groups()]
    assert all(f" {name}(" in whole.glsl for name in index["shaders"]["functions"].values())
    assert "4 trees" in str(whole.summary)
    assert "MB" in str(whole.summary)


def test_foliage_is_under_one_node_and_trees_share_their_designs(whole):
    glb = whole.glb
    foliage = glb.children(glb.nodes[whole.index["still_foliage_node"]])
    assert {node["extras"]["glade_role"] for node in foliage} >= {"grass", "tree", "bush", "woods"}
    far = glb.children(*glb.with_role("woods"))
    assert len(far) == 40
    assert len({part["mesh"] for part in far}) <= 6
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
    assert texture[..., :3].min() > 0.5


def test_crowns_and_blades_lighten_toward_the_top(whole):
    glb = whole.glb
    canopy = canopy_of(glb, glb.with_role("tree")[0])
    brightness = glb.attribute(canopy, "COLOR_0")[:, 1]
    assert np.corrcoef(glb.points(canopy)[:, 2], brightness)[0, 1] > 0.5
    height, brightness = grass(glb, "TEXCOORD_2")[:, 0], grass(glb, "COLOR_0")[:, 1]
    assert brightness[height > 0.15].mean() > 1.1 * brightness[height == 0].mean()


def test_canopies_keep_their_envelopes_normals_and_their_face_normals(export):
    scene = grow(**TINY)
    glb = export(scene).glb
    node = canopy_of(glb, *glb.with_role("tree"))
    show_designs()
    (canopy,) = with_role(scene, "canopy")
    positions = glb.attribute(node, "POSITION")
    same, miss = nearest(z_up(positions), attribute(canopy, "position"))
    assert miss < 1e-5
    cosines = (
        z_up(glb.attribute(node, "NORMAL")) * attribute(canopy, "envelope_normal")[same]
    ).sum(1)
    assert cosines.min() > 0.999

    x, y = (glb.attribute(node, "TEXCOORD_3") * 2 - 1).T
    z = 1 - abs(x) - abs(y)
    decoded = unit(
        np.stack(
            [x + np.copysign(1, x) * z.clip(None, 0), y + np.copysign(1, y) * z.clip(None, 0), z], 1
        )
    )
    a, b, c = glb.triangles(node)[0].T
    faces = unit(np.cross(positions[b] - positions[a], positions[c] - positions[a]))
    assert (decoded[a] * faces).sum(1).min() > 0.999


def test_cameras_and_the_key_light_aim_as_in_blender(export):
    scene = grow(**BARE)
    result = export(scene)
    glb, camera = result.glb, glade.cameras(scene)["wide"]
    node, expected = glb.named(camera.name), np.array(evaluated(camera).matrix_world)
    assert z_up(node["world"][:3].T) == pytest.approx(expected[:3].T, abs=1e-4)
    lens = glb.json["cameras"][node["camera"]]["perspective"]
    assert np.tan(lens["yfov"] / 2) * lens["aspectRatio"] == pytest.approx(
        np.tan(camera.data.angle / 2)
    )
    (sun,) = glb.with_role("sun")
    assert z_up(sun["world"][:3, 2]) == pytest.approx(
        result.index["look"]["key_direction"], abs=0.01
    )
    assert not glb.with_role("moon")


def test_the_artists_edits_carry_over(export):
    scene = grow(**TINY | {"trees__count": 3})
    great, moved, deleted = sorted(
        with_role(scene, "tree"), key=lambda tree: "Great" not in tree.instance_collection.name
    )
    before = export(scene).glb
    moved.location, moved.name = (3, 4, 5), 'Böe "林间"/1'
    bpy.data.objects.remove(deleted)
    envelope = next(o for o in with_role(scene, "envelope") if o.name.startswith("Great"))
    for vertex in envelope.data.vertices:
        vertex.co.z += 10
    step = next(n for n in with_key(bpy.data.node_groups, "cycles").nodes if n.type == "MATH")
    step.label = "Artist was here"
    for swatch in with_key(bpy.data.node_groups, "palette").nodes:
        if swatch.type == "RGB":
            swatch.outputs[0].default_value = (0, 0, 1, 1)

    result = export(scene)
    glb = result.glb
    assert len(glb.with_role("tree")) == 2
    assert z_up(glb.named(moved.name)["world"][:3, 3]) == pytest.approx((3, 4, 5))
    old, new = (canopy_of(each, each.named(great.name)) for each in (before, glb))
    assert glb.points(new)[:, 2].mean() > before.points(old)[:, 2].mean() + 5
    assert glb.attribute(new, "COLOR_0")[:, :2].max() < 0.05
    assert "artist_was_here" in result.glsl


def test_moving_the_root_or_hiding_in_the_viewport_changes_nothing(export):
    scene = grow(**TINY)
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


def test_what_a_render_hides_and_other_work_are_left_out(export):
    scene = grow(**TINY)
    with_role(scene, "tree")[0].hide_render = True
    with_key(bpy.data.collections, "grass").hide_render = True
    add_quad(scene, "Other work").parent = None
    add_quad(scene, "Shrunk").scale = (0, 0, 0)
    add_quad(scene, "Mine")
    glb = export(scene).glb
    assert glb.named("Mine")
    assert glb.with_role("tree") == glb.with_role("grass") == []
    assert glb.named("Other work") is glb.named("Shrunk") is None


def test_a_budget_thins_and_widens_the_grass_and_drops_whole_far_trees(export, monkeypatch):
    scene = grow(**TINY | {"trees__far_woods": 20})
    monkeypatch.setitem(PROFILES, "tight", Profile(grass_triangles=1505, woods_triangles=5000))
    full, thin = export(scene), export(scene, "tight")
    tiles = thin.glb.with_role("grass")
    assert sum(len(side) for tile in tiles for side in thin.glb.triangles(tile)) == 1500
    assert (thin.index["counts"]["blades"], thin.index["counts"]["blades_in_scene"]) == (150, 600)

    every, kept = (grass(each.glb, "POSITION").reshape(-1, 7, 3) for each in (full, thin))
    same, miss = nearest(kept[:, -1], every[:, -1])
    widths = [np.linalg.norm(blades[:, 0] - blades[:, 1], axis=1) for blades in (kept, every[same])]
    assert miss < 1e-4
    assert widths[0] == pytest.approx(2 * widths[1], rel=0.01)

    far = thin.glb.children(*thin.glb.with_role("woods"))
    assert 0 < len(far) == 2 * thin.index["counts"]["far_trees"]
    assert sum(len(side) for part in far for side in thin.glb.triangles(part)) <= 5000


def test_any_mesh_is_posed_at_the_current_frame(export, validate_glb):
    scene = grow(**BARE)
    rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
    scene.collection.objects.link(rig)
    rig.parent, rig.scale = glade.find_root(scene), (1, 3, 1)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones.new("Bone").tail = (0, 1, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.pose.bones[0].driver_add("location", 2).driver.expression = "frame / 10"
    body = add_quad(scene, "Body", fed_by("ShaderNodeAttribute", attribute_name="colour"))
    # Turned under a stretched parent, it is sheared.
    body.parent, body.rotation_euler, body.scale = rig, (0, 0, 0.5), (-1, 1, 1)
    body.vertex_groups.new(name="Bone").add(range(4), 1, "REPLACE")
    body.modifiers.new("Armature", "ARMATURE").object = rig
    write_attribute(body.data, "colour", np.tile((0.2, 0.4, 0.6, 1), (4, 1)))
    scene.frame_set(30)

    result = export(scene)
    node, posed = result.glb.named("Body"), evaluated(body)
    expected = np.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])
    assert expected[:, 2] == pytest.approx(3)
    assert nearest(expected, result.glb.points(node))[1] < 1e-4
    assert result.glb.attribute(node, "COLOR_0")[0] == pytest.approx((0.2, 0.4, 0.6, 1), abs=1e-4)
    assert problems(validate_glb(result.path)) == []


def test_the_artists_own_materials_keep_their_colours(export):
    scene = grow(**BARE)
    image = bpy.data.images.new("Red below blue", 1, 2)
    image.pixels = (0.6, 0, 0, 1, 0, 0.2, 1, 1)
    add_quad(scene, "Textured", fed_by("ShaderNodeTexImage", image=image))
    noisy = fed_by("ShaderNodeTexNoise")
    noisy.diffuse_color = (0.1, 0.2, 0.3, 1)
    add_quad(scene, "Noisy", noisy)

    result = export(scene)
    glb, node = result.glb, result.glb.named("Textured")
    top, bottom = glb.texture(node)[:, 0, :3] * glb.attribute(node, "COLOR_0")[0, :3]
    assert (*top, *bottom) == pytest.approx((0, 0.033, 1, 0.319, 0, 0), abs=0.005)
    assert glb.attribute(node, "TEXCOORD_0")[:, 1] == pytest.approx(1 - glb.points(node)[:, 1])
    assert glb.attribute(glb.named("Noisy"), "COLOR_0")[0] == pytest.approx(
        noisy.diffuse_color, abs=1e-4
    )
    assert "'Noise Texture'" in str(result.summary)


def test_hard_edges_and_material_slots_split_a_mesh(export):
    scene = grow(**BARE)
    bpy.ops.mesh.primitive_cube_add()
    cube = bpy.context.object
    cube.parent = glade.find_root(scene)
    for name in ("Sides", "Lid"):
        cube.data.materials.append(bpy.data.materials.new(name))
    next(face for face in cube.data.polygons if face.normal.z > 0.5).material_index = 1
    glb = export(scene).glb
    sides, lid = (z_up(glb.attribute(glb.named("Cube"), "NORMAL", part)) for part in (0, 1))
    assert len(sides) == 20
    assert lid.tolist() == [[0, 0, 1]] * 4


def test_blender_imports_every_triangle(export):
    result = export(grow(**TINY))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.import_scene.gltf(filepath=str(result.path))
    faces = sum(len(obj.data.polygons) for obj in bpy.data.objects if obj.type == "MESH")
    assert faces == result.index["counts"]["triangles"]


def state():
    blocks = {(type(b), b.name, b.users) for b in bpy.data.user_map()}
    objects = [
        (o.name, o.mode, o.select_get(), o.hide_viewport, o.location[:], o.modifiers.keys())
        for o in bpy.context.view_layer.objects
    ]
    context = bpy.context
    return blocks, objects, context.scene, context.object, context.scene.frame_current


def test_the_open_file_is_left_as_it_was_even_by_a_failure(export):
    scene = grow(**TINY)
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


def test_export_of_a_glade_with_bloom_prints_no_errors(tmp_path, capfd):
    scene = grow("fairy_night")
    export_glade(scene, tmp_path)
    assert "Failed" not in capfd.readouterr().err
    assert compositor(scene)
