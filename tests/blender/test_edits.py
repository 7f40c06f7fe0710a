"""Copies, edits and switches: what is the artist's stays, and the rest follows the settings."""

import json

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_collection,
    drawn,
    drivers_of,
    new_image,
    reopened,
    roots,
    select,
    textured,
)
from glades import (
    attribute,
    change,
    evaluated,
    ground_height,
    grown,
    only,
    with_key,
    with_role,
    world_points,
)
from PIL import Image
from studio import census, create, part, root

import glade as addon
from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import modifier_input, set_modifier_input
from glade.glade_addon.rebuild.edits.listing import entries
from glade.glade_addon.rebuild.modifiers import input_identifiers
from glade.glade_addon.systems.look import library
from glade.glade_addon.ui.rebuilds import is_behind
from glade.node_groups.builder import Float
from glade.node_groups.group import shader_group

FEW_TREES = {"trees__count": 4, "trees__bushes": 0, "trees__leaf_density": 0.1}


def woods(*more, **values):
    return only("terrain", "trees", *more, **FEW_TREES | {"terrain__resolution": 33} | values)


def listed(scene):
    found = filter(None, entries(glade.open_build(scene).ledger))
    return {entry.key or entry.name: (entry.state, *entry.parts) for entry in found}


def duplicate(*objects, linked=False):
    select(*objects)
    bpy.ops.object.duplicate(linked=linked)
    return [*bpy.context.selected_objects]


def by_script(obj):
    copy = obj.copy()
    bpy.context.scene.collection.objects.link(copy)
    return [copy]


def appended(obj, folder):
    bpy.data.libraries.write(str(folder / "tree.blend"), {obj})
    with bpy.data.libraries.load(str(folder / "tree.blend")) as (_, found):
        found.objects = [obj.name]
    bpy.context.scene.collection.objects.link(found.objects[0])
    return found.objects


@pytest.mark.parametrize("fate", ["kept", "renamed", "deleted"])
@pytest.mark.parametrize("way", ["duplicate", "linked", "script", "append"])
def test_a_copy_is_the_artists_however_it_was_made_and_whatever_became_of_its_original(
    way, fate, tmp_path
):
    woods(trees__count=1, by=grown)
    addon.unregister()  # On a colleague's machine.
    try:
        tree = part("tree/great")
        name = tree.name
        (copy,) = {
            "duplicate": lambda: duplicate(tree),
            "linked": lambda: duplicate(tree, linked=True),
            "script": lambda: by_script(tree),
            "append": lambda: appended(tree, tmp_path),
        }[way]()
        if fate == "deleted":
            bpy.data.objects.remove(tree)
        elif fate == "renamed":
            tree.name = "Oak"
        copy.name = name if fate != "kept" else "A Copy"
        name, place = copy.name, copy.location.xy[:]
        scene = reopened(tmp_path / "copied.blend")
    finally:
        addon.register()
    change(scene, seed=4)
    assert scene.objects[name].location.xy[:] == place
    assert "glade_id" not in scene.objects[name]
    assert (part("tree/great") is None) == (fate == "deleted")
    assert fate == "deleted" or part("tree/great").location.xy[:] != place
    change(scene, trees__enabled=False)
    assert name in drawn(scene)
    bpy.ops.glade.remove()
    assert name in drawn(scene)


def test_a_copied_camera_is_a_shot_of_the_artists_own():
    scene = only("terrain", terrain__resolution=17)
    (shot,) = duplicate(part("camera/wide"))
    shot.data.lens = 85
    change(scene, timeline__cameras=False)
    change(scene, timeline__cameras=True, seed=2)
    assert glade.cameras(scene)["wide"] not in (None, shot)
    assert glade.edited_parts(scene) == ([], [])
    bpy.ops.glade.remove()
    assert ([*scene.objects], shot.data.lens) == ([shot], 85)


@pytest.mark.quick
def test_a_copy_of_the_whole_glade_and_of_a_material_outlast_the_glade():
    scene = woods("grass", trees__count=1, grass__blades=200)
    material = with_key(bpy.data.materials, "ground").copy()
    copies = duplicate(*(obj for obj in scene.objects if obj.visible_get()))
    land = next(obj for obj in copies if obj.name.startswith("Glade Terrain"))
    heights = attribute(land, "position")
    change(scene, seed=3)
    assert glade.edited_parts(scene) == ([], [])
    assert np.array_equal(attribute(land, "position"), heights)
    bpy.ops.glade.remove()
    assert set(scene.objects) == set(copies)
    assert material.node_tree.nodes


def nla_track(obj):
    obj.keyframe_insert("color")
    animation = obj.animation_data
    animation.nla_tracks.new().strips.new("Strip", 1, animation.action)
    animation.action = None


def keyed_focus(obj):
    obj.data.dof.use_dof = True
    obj.data.keyframe_insert("dof.focus_distance")


EDITS = {
    "nla": ("tree/frame", nla_track, "Animation"),
    "focus": ("camera/meadow", keyed_focus, "Depth Of Field"),
    "property": ("tree/frame", lambda obj: obj.__setitem__("lod", 2), "Custom Properties"),
    "collection": ("tree/frame", lambda o: add_collection("Hero").objects.link(o), "Collections"),
    "name": ("tree/frame", lambda obj: setattr(obj, "name", "Oak"), "Name"),
    "cycles": (
        "tree/frame",
        lambda o: setattr(o.cycles, "motion_steps", 3),
        "Cycles Object Settings",
    ),
    "constraint": ("tree/frame", lambda obj: obj.constraints.new("TRACK_TO"), "Constraints"),
    "driver": ("tree/frame", lambda obj: obj.driver_add("pass_index"), "Drivers"),
    "asset": ("tree/frame", lambda obj: obj.asset_mark(), "Asset Data"),
    "shape key": ("windmill", lambda obj: obj.shape_key_add(), "Shape keys"),
    "vertex group": ("windmill", lambda obj: obj.vertex_groups.new(), "Vertex groups"),
    "modifier": ("windmill", lambda obj: obj.modifiers.new("Soft", "BEVEL"), "Modifiers"),
}


@pytest.mark.every_blender
def test_an_edit_of_any_kind_is_listed_parked_brought_back_and_reset():
    scene = woods("windmill", trees__count=2)
    for name, (key, edit, label) in EDITS.items():
        edit(obj := part(key))
        homes, parts = {*obj.users_collection}, listed(scene)[key][1:]
        assert label.lower() in map(str.lower, parts), name
        change(scene, trees__count=1, timeline__cameras=False, windmill__enabled=False)
        assert (listed(scene), obj.name in drawn(scene)) == ({key: ("parked", *parts)}, False), name
        change(scene, trees__count=2, timeline__cameras=True, windmill__enabled=True)
        assert listed(scene) == {key: ("edited", *parts)}, name
        assert (part(key), {*obj.users_collection}) == (obj, homes), name
        assert obj.name in drawn(scene), name
        select(obj)
        bpy.ops.glade.reset_selected()
        assert listed(scene) == {}, name
    assert not with_key(bpy.data.collections, "parked")


@pytest.mark.every_blender
def test_looking_selecting_and_exporting_are_no_edits(tmp_path):
    scene = only("terrain", "grass", "fairy", "snake", terrain__resolution=17, grass__blades=60)
    meshes = (part("terrain"), with_role(scene, "grass")[0], part("fairy/0/master"), part("snake"))
    visits = [(obj, mode) for obj in meshes for mode in ("EDIT", "SCULPT", "WEIGHT_PAINT")]
    visits += [(part("fairy/0/rig"), "EDIT"), (part("fairy/0/rig"), "POSE")]
    for obj, mode in [*visits, (part("fairy/0/path"), "EDIT"), (part("terrain"), "VERTEX_PAINT")]:
        select(obj)
        bpy.ops.object.mode_set(mode=mode)
        if obj.type == "MESH" and mode == "EDIT":
            bpy.ops.mesh.select_all(action="SELECT")
        bpy.ops.object.mode_set(mode="OBJECT")
    part("snake").hide_set(True)
    scene.frame_end = 2
    bpy.ops.glade.export(directory=str(tmp_path), targets={"gltf"})
    scene.frame_set(50)
    assert not listed(scene), str(listed(scene))


@pytest.mark.quick
def test_what_is_parked_is_not_exported_and_can_be_discarded(tmp_path):
    scene = only("windmill", "pond", "terrain", terrain__resolution=17)
    for key in ("windmill", "pond"):
        part(key).location.x += 3
    change(scene, windmill__enabled=False, pond__enabled=False)
    scene = reopened(tmp_path / "parked.blend")
    assert {key: entry[0] for key, entry in listed(scene).items()} == dict.fromkeys(
        ("pond", "windmill"), "parked"
    )
    scene.frame_end = 2
    bpy.ops.glade.export(directory=str(tmp_path / "export"), targets={"player"})
    index = json.dumps(json.loads((tmp_path / "export/glade.json").read_text("utf-8")))
    assert "Glade Terrain" in index
    assert '"Windmill"' not in index
    assert '"Pond"' not in index
    bpy.ops.glade.reset_part(kind="objects", key="windmill")
    assert (part("windmill"), [*listed(scene)]) == (None, ["pond"])


@pytest.mark.quick
@pytest.mark.every_blender
def test_an_edit_takes_over_only_what_was_edited():
    scene = woods("windmill", "grass", "fairy", grass__blades=200)
    mill, tree, camera = map(part, ("windmill", "tree/frame", "camera/wide"))
    tile, lamp = with_role(scene, "grass")[0], part("fairy/0/light").data
    scatter = tile.modifiers[0]
    sockets = input_identifiers(scatter.node_group)
    mill.location.xy, tree.scale, camera.data.lens, lamp.color = (5, 5), (3, 3, 3), 99, (0, 1, 0)
    mill.data.vertices[0].co.z = 30
    set_modifier_input(scatter, sockets["Bend"], 0.125)
    tile.modifiers.new("Mine", "WELD")
    before = tree.location.copy(), camera.location.copy(), attribute(mill, "colour")

    change(scene, seed=2, windmill__size=2.0, windmill__roof="#0000ff", fairy__light=7.0)
    change(scene, grass__bend=1.0, grass__clumping=0.25)
    assert (mill.location.xy[:], mill.scale.x, mill.data.vertices[0].co.z) == ((5, 5), 2, 30)
    assert not np.array_equal(attribute(mill, "colour"), before[2])
    assert (tree.scale.x, camera.data.lens, lamp.color[:], lamp.energy) == (3, 99, (0, 1, 0), 7)
    assert before[0] != tree.location
    assert before[1] != camera.location
    assert [modifier_input(scatter, sockets[n]) for n in ("Bend", "Clumping")] == [0.125, 0.25]
    assert tile.modifiers[-1].name == "Mine"


def test_a_driver_or_an_action_that_the_artist_took_away_stays_away():
    scene = only("dragon", "terrain", terrain__resolution=17)
    dragon = part("dragon")
    dragon.driver_remove("location")
    dragon.animation_data.action = None
    turning = dragon.animation_data.drivers[-1].driver.expression
    for values in ({"look__tips": "#000000"}, {"seed": 2}):
        change(scene, **values)
    assert {curve.data_path for curve in dragon.animation_data.drivers} == {"rotation_euler"}
    assert dragon.animation_data.action is None
    assert dragon.animation_data.drivers[-1].driver.expression != turning


def test_an_edited_tile_follows_the_ground_and_its_switch():
    scene = only("terrain", "grass", grass__blades=600)
    tile = max(with_role(scene, "grass"), key=lambda obj: len(obj.data.vertices))
    select(tile)
    tile.data.vertices[0].co.z += 2
    tile.data.vertices.foreach_set("select", np.arange(len(tile.data.vertices)) == 1)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.delete()
    bpy.ops.object.mode_set(mode="OBJECT")
    count = len(tile.data.vertices)
    change(scene, terrain__relief=6.0)
    lifts = [v.co.z - ground_height(scene, *v.co.xy) for v in tile.data.vertices]
    assert lifts == pytest.approx([2] + [0] * (count - 1), abs=2e-3)
    change(scene, grass__enabled=False)
    assert not len(roots(scene))
    change(scene, grass__enabled=True)
    assert tile.name in drawn(scene)


@pytest.mark.parametrize("kind", ["empty", "mesh"])
def test_a_tree_under_the_artists_own_parent_follows_the_ground(kind):
    scene, tree = woods(), part("tree/frame")
    holder = add_box() if kind == "mesh" else bpy.data.objects.new("Holder", None)
    if kind == "empty":
        scene.collection.objects.link(holder)
    holder.location, holder.rotation_euler, holder.scale = (3, 4, 5), (0.3, 0, 1), (2, 2, 2)
    place = tree.location.xy[:]
    select(tree, holder)
    bpy.ops.object.parent_set()
    change(scene, terrain__relief=6.0)
    x, y, z = evaluated(tree).matrix_world.translation
    assert (x, y, z) == pytest.approx((*place, ground_height(scene, *place)), abs=2e-3)
    assert glade.rebuild(scene) == []


def test_an_edited_tree_outlasts_the_loss_of_its_site_but_not_a_lower_count():
    scene = woods(trees__count=8)
    trees = with_role(scene, "tree")
    for index, tree in enumerate(trees):
        if index % 2:
            tree.location.x += 0.5
        else:
            tree.color = (1, 0, 0, 1)
    for seed in (2, 3):
        change(scene, seed=seed)
        assert {tree.name for tree in trees} <= drawn(scene)
        for tree in trees:
            assert tree.location.z == pytest.approx(
                ground_height(scene, *tree.location.xy), abs=2e-3
            )
    assert len(with_role(scene, "tree")) > 8
    assert {entry[1:] for entry in listed(scene).values()} == {("Color",), ("Location",)}
    assert glade.rebuild(scene) == []
    change(scene, trees__count=2)
    assert sum(tree.name in drawn(scene) for tree in trees) == 2


@pytest.mark.parametrize("key", ["windmill", "pond"])
def test_a_new_origin_or_an_applied_transform_moves_no_landmark(key):
    scene = only("terrain", "windmill", "pond", terrain__resolution=33)
    landmark = part(key)
    landmark.location.x += 1
    glade.rebuild(scene)
    before, scene.cursor.location = world_points(landmark), (3, 4, 5)
    select(landmark)
    for change_origin in (
        lambda: bpy.ops.object.origin_set(type="ORIGIN_CURSOR"),
        bpy.ops.object.transform_apply,
    ):
        change_origin()
        glade.rebuild(scene)
        assert world_points(landmark) == pytest.approx(before, abs=2e-3)


def test_remove_keeps_what_the_artists_work_points_to_and_the_parts_of_what_stays():
    scene = only("terrain", "windmill", "dragon", terrain__resolution=17)
    scene.timeline_markers.new("Cut").camera = part("camera/tree")
    decal = add_box("Decal")
    decal.modifiers.new("Wrap", "SHRINKWRAP").target = part("terrain")
    decal.constraints.new("TRACK_TO").target = part("landing")
    part("windmill").location.x += 2
    keys = ("camera/tree", "terrain", "landing", "windmill", "windmill/shaft", "windmill/sails")
    expected = {decal, *map(part, keys)}
    bpy.ops.glade.remove()
    assert set(scene.objects) == expected
    assert not any(drivers_of(obj) for obj in expected)


def test_the_ground_lightens_where_the_trees_are_gone():
    scene = woods(trees__count=12, terrain__resolution=65)
    land = part("terrain")
    before, places = attribute(land, "colour")[:, 1], attribute(land, "position")
    bpy.data.batch_remove([tree for tree in with_role(scene, "tree") if tree.location.x > 0])
    glade.rebuild(scene)
    gain = attribute(land, "colour")[:, 1] - before
    assert gain[places[:, 0] > 18].mean() > 0.03
    assert np.abs(gain[places[:, 0] < -18]).max() < 1e-3


def test_a_unique_tree_and_the_artists_model_are_parked_with_what_carries_them():
    scene = woods("dragon", trees__count=1)
    select(part("tree/great"))
    bpy.ops.glade.make_unique()
    select(bird := add_box("Bird"))
    bpy.ops.glade.use_my_model()
    riders = {"Bird", *(p.name for p in part("tree/great").children if not p.hide_render)}
    assert riders <= drawn(scene)
    change(scene, trees__enabled=False, dragon__enabled=False)
    assert not riders & drawn(scene)
    assert listed(scene)["Bird"][0] == "parked"
    change(scene, trees__enabled=True, dragon__enabled=True)
    assert riders <= drawn(scene)
    change(scene, dragon__enabled=False)
    bpy.ops.glade.remove()
    assert ("Bird" in drawn(scene), bird.parent) == (True, None)


def test_the_tracks_and_drivers_on_a_mounted_model_can_be_taken_over():
    scene = only("fairy")
    select(bird := add_box("Bird"))
    bird.keyframe_insert("scale")
    bpy.ops.glade.use_my_model(creature="fairy", circling=bird.animation_data.action.name)
    (bob,) = bird.parent.animation_data.drivers
    before = bob.driver.expression
    change(scene, timeline__loop=10.0)
    (bob,), (track,) = bird.parent.animation_data.drivers, bird.animation_data.nla_tracks
    assert bob.driver.expression != before
    bob.driver.expression, track.strips[0].use_reverse = "1", True
    change(scene, timeline__loop=12.0)
    assert bird.parent.animation_data.drivers[0].driver.expression == "1"
    assert bird.animation_data.nla_tracks[0].strips[0].use_reverse


def test_a_lamp_of_another_type_and_a_converted_curve_are_kept_until_they_are_reset():
    scene = only("fairy")
    part("fairy/0/light").data.type = "SPOT"
    select(part("fairy/0/path"))
    bpy.ops.object.convert(target="MESH")

    def types():
        return part("fairy/0/light").data.type, part("fairy/0/path").type

    change(scene, seed=2, fairy__light=3.0)
    assert types() == ("SPOT", "MESH")
    select(part("fairy/0/light"), part("fairy/0/path"))
    bpy.ops.glade.reset_selected()
    assert (types(), listed(scene)) == (("POINT", "CURVE"), {})
    assert part("fairy/0").parent == part("fairy/0/path")


def test_a_section_that_a_saved_glade_lacks_stays_off():
    scene = only("windmill")
    del root()["glade_settings"]["windmill.enabled"]
    glade.rebuild(scene)
    assert not part("windmill")


def test_remove_keeps_a_mesh_joined_into_the_home_an_edited_material_and_the_keys():
    scene = only("magic", "terrain", terrain__resolution=17, magic__mushrooms=0)
    home = part("home")
    select(add_box(location=(0, 0, 20)), home)
    bpy.ops.object.join()
    ground = with_key(bpy.data.materials, "ground")
    ground.node_tree.nodes[0].label = "Mine"
    root().keyframe_insert('["sky_hour"]')
    action = root().animation_data.action
    bpy.ops.glade.remove()
    assert {*scene.objects} == {home, *home.children}
    assert home.name in drawn(scene)
    assert ground.use_fake_user
    assert action.use_fake_user


def test_a_camera_that_a_marker_uses_is_kept():
    scene = only("terrain", terrain__resolution=17)
    marker = scene.timeline_markers.new("Cut")
    marker.camera = camera = part("camera/tree")
    change(scene, timeline__cameras=False)
    change(scene, timeline__cameras=True)
    assert marker.camera == camera == part("camera/tree")


def test_an_edited_look_is_kept_by_revert_and_comes_back():
    only("wind")
    edited, plain = (add_box(name) for name in "AB")
    for box in (edited, plain):
        box.data.materials.append(textured(new_image([[[1] * 4]]), box.name))
    select(edited, plain)
    bpy.ops.glade.apply_look()
    copy = edited.active_material
    copy.node_tree.nodes.new("ShaderNodeValue")
    bpy.ops.glade.revert_look()
    assert edited.active_material.name == "A"
    assert sorted(bpy.data.materials.keys()) == ["A", "A (Glade)", "B"]
    bpy.ops.glade.apply_look()
    assert (edited.active_material, copy.use_fake_user) == (copy, False)


@pytest.mark.parametrize("key", ["terrain.heightmap", "sky.panorama"])
def test_a_packed_image_whose_file_is_gone_outlasts_another_preset(key, tmp_path):
    scene, path = only("terrain", "sky", terrain__resolution=17), tmp_path / "map.png"
    Image.fromarray(np.full((8, 16), 200, np.uint8)).save(path)
    change(scene, **{key: str(path)})
    height = ground_height(scene, 3, 3)
    assert glade.edited_parts(scene) == ([], [])
    path.unlink()
    change(scene, **{key: ""})
    scene = reopened(tmp_path / "other.blend")
    change(scene, **{key: str(path)})
    assert ground_height(scene, 3, 3) == height
    assert not bpy.data.images["map.png"].use_fake_user


def links_of(tree):
    return {(link.from_socket.name, link.to_node.name, link.to_socket.name) for link in tree.links}


@pytest.mark.parametrize("is_palette_edited", [False, True])
def test_a_new_swatch_cuts_no_link_and_an_edited_one_leaves_the_rest_to_the_panel(
    is_palette_edited, monkeypatch
):
    scene = only("terrain", "grass", terrain__resolution=17, grass__blades=60)
    ground, palette = (
        with_key(bpy.data.materials, "ground"),
        with_key(bpy.data.node_groups, "palette"),
    )
    ground.node_tree.nodes.new("ShaderNodeValue")
    links, usual = links_of(ground.node_tree), library.swatches

    def swatch(name):
        return next(node for node in palette.nodes if node.label == name).outputs[0]

    if is_palette_edited:
        swatch("tips").default_value = (1, 0, 1, 1)
    monkeypatch.setattr(library, "swatches", lambda look: {"lichen": (0, 1, 0)} | usual(look))
    change(scene, look__path="#000000", look__tips="#ffffff")
    assert links_of(ground.node_tree) == links
    assert (swatch("lichen").is_linked, swatch("path").default_value[0]) == (True, 0)
    assert swatch("tips").default_value[1] == (0 if is_palette_edited else 1)
    assert {*glade.edited_parts(scene)[0]} == {ground, *[palette] * is_palette_edited}


@pytest.mark.every_blender
def test_a_group_that_gains_and_loses_sockets_keeps_the_links_to_it():
    scene = only("wind")

    @shader_group
    def blend(first: Float, unused: Float, second: Float) -> Float:
        return first + second

    tree = glade.open_build(scene).library.group(blend)
    user = bpy.data.node_groups.new("Mine", "ShaderNodeTree")
    call, value = user.nodes.new("ShaderNodeGroup"), user.nodes.new("ShaderNodeValue")
    call.node_tree = tree
    for name in ("First", "Second"):
        user.links.new(value.outputs[0], call.inputs[name])
    links = links_of(user)

    @shader_group
    def blend(share: Float, first: Float) -> Float:
        return first * share

    blend.write(tree, None)
    assert links_of(user) == links
    assert [socket.name for socket in call.inputs] == ["Share", "First", "Second"]


def test_a_file_that_was_saved_with_a_rebuild_due_catches_up(run_build, tmp_path):
    bpy.ops.wm.read_homefile(use_empty=True)
    create("grass", "terrain").glade.grass.blades = 240
    scene = reopened(tmp_path / "due.blend")
    assert is_behind(scene)
    done = run_build("build", tmp_path / "due.blend", "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out/glade.blend"))
    assert (len(roots(bpy.context.scene)), is_behind(bpy.context.scene)) == (240, False)


def test_a_whole_number_outside_its_limits_is_clamped():
    scene = only("wind")
    scene.glade.grass.blades, scene.glade.grass.segments = -5, 1000
    assert scene.glade.grass.blades == 0
    assert 3 < scene.glade.grass.segments < 1000


@pytest.mark.quick
def test_switching_everything_off_and_on_leaves_no_more_data_than_before():
    scene = woods("pond", "windmill")
    before = census()
    part("windmill").location.x += 1
    change(scene, windmill__enabled=False, pond__enabled=False)
    change(scene, windmill__enabled=True, pond__enabled=True)
    assert census() == before
