"""Planting, moving landmarks, Make Unique, the user's presets, and height maps."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_plane,
    reopened,
    roots,
    select,
    within,
)
from glades import (
    attribute,
    change,
    empty_scene,
    ground_height,
    only,
    planned,
    with_key,
    with_role,
    world_points,
)
from PIL import Image

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError
from glade.glade_addon.rebuild.user_presets import preset_folder


def floor_under(scene, obj):
    bpy.context.view_layer.update()
    return ground_height(scene, *obj.matrix_world.translation.xy)


def instanced_points(obj):
    found = bpy.context.evaluated_depsgraph_get().object_instances
    parts = (each for each in found if each.is_instance and each.parent.original == obj)
    return np.array([p.matrix_world @ v.co for p in parts for v in p.object.data.vertices])


def plant(design, location, **values):
    settings = bpy.context.scene.glade
    settings.planting = design
    for name, value in values.items():
        setattr(getattr(settings, design), name, value)
    bpy.ops.glade.plant(location=location)
    return bpy.context.active_object


def test_planted_moved_and_duplicated_trees_stay_where_they_were_put_and_on_the_ground():
    even = {"grass__blades": 20_000, "grass__blades_per_point": 1, "grass__focus": 0.0}
    scene = only("terrain", "trees", "grass", **even)
    planted = plant("tree", (-8, -9, 0), species="conifer", height=0.5, girth=2.5)
    flower = plant("flower", (3, -12, 0), height=1.0)
    shape = instanced_points(planted) - planted.location
    assert shape[:, 2].max() == pytest.approx(5.75, abs=0.8)
    assert instanced_points(flower)[:, 2].max() - flower.location.z == pytest.approx(1.15, abs=0.1)
    assert not within(roots(scene), planted.location.xy, 0.65).any()

    moved, lifted, keyed = with_key(scene.objects, "tree/great"), planted.copy(), flower.copy()
    for copy in (lifted, keyed):
        scene.collection.objects.link(copy)
    moved.location.xy, lifted.location.z = (14, -3), planted.location.z + 2
    keyed.keyframe_insert("location")
    for values in ({}, {"seed": 7, "terrain__relief": 5.0}):
        change(scene, **values)
        assert moved.location.xy[:] == (14, -3)
        for obj, lift in ((planted, 0), (flower, 0), (moved, 0), (lifted, 2), (keyed, 0)):
            floor = floor_under(scene, obj)
            assert obj.matrix_world.translation.z == pytest.approx(floor + lift, abs=2e-3)
        assert not within(roots(scene), (14, -3), 0.55).any()
        left = planned(scene).great_tree
        assert within(roots(scene), left, 0.6).any(), "grass grows where the great tree would stand"
    assert instanced_points(planted) - planted.location == pytest.approx(shape, abs=1e-3)

    select(moved)
    bpy.ops.glade.apply_design(kind="tree")
    change(scene, seed=8)
    assert moved.instance_collection == planted.instance_collection
    bpy.ops.glade.remove()
    assert len(instanced_points(planted)) == len(shape)


def test_limbs_take_the_colour_of_a_trees_leaves_not_of_its_species():
    empty_scene()
    add_plane()
    for species, leaves, wood in (("thick", "blossom", "blossom"), ("blossom", "oak", "furrowed")):
        parts = plant("tree", (0, 0, 0), species=species, leaves=leaves).instance_collection.objects
        (trunk,) = (part for part in parts if part["glade_role"] == "trunk")
        assert trunk.data.materials[0]["glade_key"] == f"bark_{wood}"
        shelter, heights = attribute(trunk, "shelter"), attribute(trunk, "position")[:, 2]
        assert shelter[heights.argmin()] == 0
        assert shelter[heights.argmax()] == 1


@pytest.mark.quick
def test_a_tree_planted_on_the_artists_mesh_goes_with_it():
    empty_scene()
    floor = add_plane(location=(0, 0, 4), scale=(3, 2, 0.01))
    bush = plant("tree", (1, 1, 5), species="bush")
    floor.location.x += 2
    bpy.ops.glade.rebuild()
    bpy.context.view_layer.update()
    assert bush.matrix_world.translation[:] == pytest.approx((3, 1, 4), abs=1e-4)
    assert bush.matrix_world.to_scale()[:] == pytest.approx((1, 1, 1), abs=1e-4)


def test_the_ground_and_the_plants_adapt_to_a_moved_pond_landing_spot_and_windmill():
    sections = ("terrain", "trees", "grass", "pond", "dragon", "windmill")
    scene = only(*sections, grass__blades=45_000, grass__focus=0.0, trees__count=12)
    pond, landing, mill = (with_role(scene, role)[0] for role in ("pond", "landing", "windmill"))
    was = np.array(pond.location.xy)
    pond.location.xy, landing.location.xy, mill.location.xy = (-9, -9), (3, -6), (-14, 14)
    for values in ({}, {"seed": 4}):
        change(scene, **values)
        assert floor_under(scene, pond) < pond.location.z - 0.5
        assert ground_height(scene, -9, -2.5) > pond.location.z
        assert not within(roots(scene), (-9, -9), 3).any()
        assert not within(roots(scene), (-14, 14), 2.5).any()
        assert within(roots(scene), was, 1.5).any()
        assert mill.location.z == pytest.approx(floor_under(scene, mill), abs=2e-3)
        assert ground_height(scene, -12.5, 14) == pytest.approx(mill.location.z, abs=0.02)
        trees = np.array([tree.location for tree in with_role(scene, "tree")])
        assert not (within(trees, (-14, 14), 5) | within(trees, (-9, -9), 5)).any()
        scene.frame_set(390)
        assert with_role(scene, "dragon")[0].location.xy[:] == pytest.approx((3, -6), abs=0.05)


def test_the_leaves_of_a_unique_tree_follow_its_envelope_and_no_others_do():
    scene = only("terrain", "trees", trees__count=2, trees__bushes=0, trees__leaf_density=0.3)
    tree = with_key(scene.objects, "tree/frame")
    twin = tree.copy()
    scene.collection.objects.link(twin)
    before = instanced_points(twin)
    select(tree)
    bpy.ops.glade.make_unique()
    envelope = bpy.context.active_object
    crown = next(part for part in tree.children if part["glade_role"] == "canopy")
    assert crown.visible_shadow
    roles = sorted(part["glade_role"] for part in tree.children)
    assert roles == ["canopy", "envelope", "shell", "trunk"]
    top = world_points(crown)[:, 2].max()
    assert top == pytest.approx(before[:, 2].max(), abs=1e-3)
    for vertex in envelope.data.vertices:
        vertex.co.z *= 1.5
    envelope.data.update()
    height = world_points(crown)[:, 2].max() - tree.location.z
    assert height > 1.35 * (top - tree.location.z)
    assert instanced_points(twin) == pytest.approx(before)
    change(scene, seed=9)
    assert world_points(crown)[:, 2].max() - tree.location.z == pytest.approx(height, abs=1e-3)
    assert tree.location.z == pytest.approx(floor_under(scene, tree), abs=2e-3)


def test_presets_are_saved_loaded_in_another_file_renamed_and_deleted():
    scene, ops = only("terrain", seed=12, terrain__relief=3.0), bpy.ops.glade
    scene.glade.tree.species, scene.glade.flower.petals = "willow", 11
    for kind in ("scene", "tree", "flower"):
        ops.save_preset(kind=kind, name=" Mōss 林 v1.2 ")
    with pytest.raises(RuntimeError, match="tick Replace"):
        ops.save_preset(kind="tree", name="mōss 林 V1.2")
    with pytest.raises(RuntimeError, match="cannot name a preset"):
        ops.save_preset(kind="tree", name="../elsewhere")

    scene = empty_scene()
    for kind in ("scene", "tree", "flower"):
        ops.rename_preset(kind=kind, name="Mōss 林 v1.2", new_name="Mine")
        ops.load_preset(kind=kind, name="Mine")
    ops.create()
    settings = scene.glade
    assert (settings.seed, settings.terrain.relief, settings.grass.enabled) == (12, 3, False)
    assert (settings.tree.species, settings.flower.petals) == ("willow", 11)

    path = preset_folder("flower").find("Mine")
    path.write_bytes(b"\xef\xbb\xbf[flower]\r\npetals = 4\r\ntilt = 20\r\n")
    ops.load_preset(kind="flower", name="mine")
    assert (settings.flower.petals, settings.flower.tilt) == (4, 20)
    path.write_text("[flower]\npetls = 4\n")
    with pytest.raises(RuntimeError, match="Did you mean 'petals'"):
        ops.load_preset(kind="flower", name="Mine")
    for kind in ("scene", "tree", "flower"):
        ops.delete_preset(kind=kind, name="Mine")
        assert preset_folder(kind).names() == []


def slope(rows, columns):
    """Rises to the north, the image's top, and by a few of its 65,536 steps to the east."""
    return (np.linspace(60_000, 20_000, rows)[:, None] + np.linspace(0, 64, columns)).round()


def save_exr(path, values):
    image = bpy.data.images.new("Heights", *values.shape[::-1], float_buffer=True, is_data=True)
    image.pixels.foreach_set(
        np.float32(values[::-1, :, None] * (1, 1, 1, 0) + (0, 0, 0, 1)).ravel()
    )
    image.file_format, image.use_half_precision = "OPEN_EXR", False
    image.save(filepath=str(path))


@pytest.mark.every_blender
@pytest.mark.parametrize(
    ("name", "shape", "steps"),
    [
        ("grey16.png", (33, 33), 1),
        ("wide.TIF", (17, 65), 1),
        ("tall.exr", (51, 33), 1),
        ("plain.r16", (65, 65), 1),
        ("rgb8.png", (41, 41), 300),
        ("grey8.jpg", (64, 64), 600),
    ],
)
def test_a_height_map_keeps_its_precision_and_lies_the_right_way_up(tmp_path, name, shape, steps):
    scene, path, values = only("terrain"), tmp_path / name, slope(*shape)
    if name.endswith("r16"):
        values.astype("<u2").tofile(path)
    elif name.endswith("exr"):
        save_exr(path, values / 65535)
    elif steps == 1:
        Image.fromarray(values.astype(np.uint16)).save(path)
    else:
        grey = Image.fromarray((values / 257).round().astype(np.uint8))
        grey.convert("RGB" if "rgb" in name else "L").save(path, quality=98)
    change(scene, terrain__heightmap=str(path), terrain__heightmap_height=65.535)
    path.unlink()
    scene = reopened(tmp_path / "mapped.blend")
    change(scene, seed=2)
    north, east = 50 * (np.array(shape) - 1) / (max(shape) - 1)
    for x, y in ((0, 0), (6.25, 3.125), (-12.5, -3.125)):
        wanted = 40 + 40 * y / north + 0.032 + 0.064 * x / east
        assert ground_height(scene, x, y) == pytest.approx(wanted, abs=1e-3 * steps)
    assert ground_height(scene, 26, 0) == pytest.approx(40, abs=3), "the land beyond meets it"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.png", b"\x89PNG\r\n", "not a whole PNG, JPEG"),
        ("oblong.raw", bytes(2 * 12), "not a square"),
        ("notes.txt", b"", "must end in"),
    ],
)
def test_a_bad_height_map_is_refused_and_changes_nothing(tmp_path, name, content, cause):
    scene = only("terrain")
    before = ground_height(scene, 3, 3)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        change(scene, terrain__heightmap=str(tmp_path / name))
    assert ground_height(scene, 3, 3) == before
    assert glade.edited_parts(scene) == ([], [])
