"""Features as the artist's curves, and recipes that add to them."""

import itertools
import math

import bpy
import numpy as np
import pytest
from glades import empty_scene

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.keys import keyed_curves
from glade.glade_addon.blender.meshes import read_values
from glade.glade_addon.blender.tracks import push_down
from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.curves import KNOTS, Spline
from glade.glade_addon.geometry.maths import transformed
from glade.glade_addon.rebuild.handles import (
    feature_of,
    handles,
    new_handle,
    read_handle,
    settle_handles,
    write_settings,
)
from glade.glade_addon.rebuild.object_digests import object_digest
from glade.glade_addon.recipe import SECTIONS, Feature, load_recipe, recipe_text
from glade.glade_addon.recipe.lists import MOST_FEATURES
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.systems.paths.settings import PathFeature

pytestmark = pytest.mark.every_blender

BARE = {f"{name}.enabled": False for name in SECTIONS} | {"terrain.resolution": 17}
POINTS = ((0, 0), (4, 3), (4.5, 3.2), (12, -1), (9, -6), (3, -7), (-2, -4), (-3, -1))
PATH = '[[feature]]\nkind = "path"\npoints = [[-9, 0], [0, 3], [9, 0]]\n'
POND = '[[feature]]\nkind = "pond"\nat = [5, -8]\nradius = 3\n'
LAYER = '[[layer]]\nasset = "rock"\ndensity = 0.01\n'


@pytest.fixture
def root():
    """Enough of a glade to hold handles."""
    scene = empty_scene()
    scene.collection.objects.link(root := bpy.data.objects.new("Root", None))
    return root


@pytest.fixture
def load(tmp_path):
    empty_scene()

    def load(text, name="my.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return glade.create(bpy.context.scene, load_recipe(tmp_path / name).changed(BARE), ())

    return load


def new_path(root, *splines, number=1):
    feature = Feature("path", PathFeature(), splines or (Spline(POINTS),), id=number)
    return new_handle(root, bpy.context.scene.collection, feature)


def duplicate(obj):
    bpy.context.scene.collection.objects.link(copy := obj.copy())
    return copy


def of_kind(kind):
    return [obj for obj in handles(bpy.context.scene) if obj["glade_role"] == kind]


def farthest(points, lines):
    """Of the points from the nearest of the lines."""
    start = np.vstack([line[:-1, :2] for line in lines])
    span = np.vstack([np.diff(line[:, :2], axis=0) for line in lines])
    away = points[:, None, :2] - start
    along = ((away * span).sum(axis=2) / (span * span).sum(axis=1)).clip(0, 1)
    return np.linalg.norm(away - along[..., None] * span, axis=2).min(axis=1).max()


def assert_reads_as_blender_draws(root, obj):
    lines = read_handle(root, obj).lines
    for spline in obj.data.splines:
        spline.resolution_u = 200
    for point in (point for spline in obj.data.splines for point in spline.bezier_points[:1]):
        point.co = point.co  # Blender works out its own automatic handles.
    shown = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    drawn = transformed(shown.matrix_world, read_values(shown.to_mesh().vertices, "co", 3))
    assert farthest(drawn[::5], lines) < 0.03
    ring = np.vstack([drawn, drawn[:1]]) if obj.data.splines[0].use_cyclic_u else drawn
    assert farthest(np.vstack(lines), [ring]) < 0.03


@pytest.mark.quick
@pytest.mark.parametrize("closed", [False, True])
def test_a_curve_is_read_as_blender_draws_it(root, closed):
    handles_given = ((), (-1, 0, 2, 1), *[()] * 6)
    splines = [Spline(POINTS, closed), Spline(POINTS, closed, handles=handles_given)]
    splines += [
        Spline(POINTS[:count], closed, "nurbs", (), (), (1, 2, 0.5, *[1] * (count - 3)), *rest)
        for count, *rest in itertools.product((6, 7), (2, 3, 4), KNOTS)
        # Blender draws no ring of Bézier knots that has points left over.
        if not (closed and "bezier" in rest[1] and count == 7)
    ]
    for spline in splines:
        obj = new_path(root, spline)
        assert read_handle(root, obj).splines == (spline.tidied(),)
        assert_reads_as_blender_draws(root, obj)
        obj.scale, obj.rotation_euler.z = (1.5, 0.6, 1), 1
        assert_reads_as_blender_draws(root, obj)
        bpy.data.objects.remove(obj)


def test_any_drawn_curve_comes_back_from_a_saved_recipe(load):
    root, scene = load(PATH + POND + LAYER), bpy.context.scene
    (path,), (pond,) = of_kind("path"), of_kind("pond")
    path.name = 'A "lane"\\ [[x]] 道'
    point = path.data.splines[0].bezier_points[1]
    point.handle_left_type, point.radius = "VECTOR", 2.5
    poly = path.data.splines.new("POLY")
    poly.points.add(2)
    poly.points.foreach_set("co", [1, 1, 0, 1, 5, 9, 3, 1, 8, 1, 0, 1])
    poly.use_cyclic_u = True
    path.data.splines.new("BEZIER")
    pond.scale, pond.rotation_euler.z = (2, -1, 1), 0.7
    bpy.ops.curve.primitive_nurbs_circle_add(radius=2)
    duplicate(pond).data = bpy.context.object.data
    duplicate(path).data = bpy.data.curves.new("Empty", "CURVE")
    glade.rebuild(scene)
    saved = whole_recipe(scene, root)
    before = [drawn for obj in handles(scene) if (drawn := read_handle(root, obj)).lines]
    assert len(before) == 3

    scene = empty_scene()
    root = load(recipe_text(saved))
    assert [read_handle(root, obj) for obj in handles(scene)] == before
    assert whole_recipe(scene, root) == saved


def test_heights_and_the_roots_place_do_not_matter_and_scale_leaves_the_width(root):
    obj = new_path(root)
    flat = read_handle(root, obj)
    for index, point in enumerate(obj.data.splines[0].bezier_points):
        point.co.z = 7 * math.sin(index)
    root.location, root.scale, root.rotation_euler = (5, 6, 7), (2, 2, 2), (0.2, 0, 1)
    assert read_handle(root, obj) == flat
    obj.scale = (3, 3, 3)
    (line,), (larger,) = flat.lines, read_handle(root, obj).lines
    assert np.ptp(larger[:, :2], axis=0) == pytest.approx(3 * np.ptp(line[:, :2], axis=0), abs=0.05)
    assert np.all(larger[:, 2] == 1)
    assert np.hypot(*np.diff(larger[:, :2], axis=0).T).max() <= 0.3


@pytest.mark.parametrize("is_pushed_down", [False, True])
def test_a_keyed_handle_stays_at_its_first_key(root, is_pushed_down):
    obj = new_path(root)
    before = read_handle(root, obj)
    obj.keyframe_insert("location", frame=1)
    obj.location.x += 9
    obj.keyframe_insert("location", frame=10)
    if is_pushed_down:
        push_down(obj)
    bpy.context.scene.frame_set(3)
    early = obj.location.x, object_digest(obj)
    bpy.context.scene.frame_set(8)
    assert read_handle(root, obj) == before
    assert obj.location.x > early[0]
    assert object_digest(obj) == early[1]
    keyed_curves(obj)[0].keyframe_points[1].co.y += 1
    assert object_digest(obj) != early[1]


def test_a_mesh_with_an_outline_is_a_handle(root):
    obj = bpy.data.objects.new("Pond", bpy.data.meshes.new("Pond"))
    bpy.context.scene.collection.objects.link(obj)
    obj["glade_role"], obj["glade_feature"] = "pond", 0
    obj["glade_outline"], obj.location, obj.scale = [0, 0, 2, 0, 0, 1], (10, 0, 0), (2, 2, 2)
    settle_handles(bpy.context.scene, root)
    drawn = read_handle(root, obj)
    assert drawn.id > 0
    assert drawn.closed
    assert drawn.splines[0].points == ((10, 0), (14, 0), (10, 2))


@pytest.mark.quick
@pytest.mark.parametrize("name", ["Path", "Zigzag.005"])
def test_duplicates_get_ids_and_the_original_keeps_its_own(root, name):
    obj = new_path(root, number=5)
    obj.name = name
    copies = [duplicate(obj) for _ in range(3)]
    settle_handles(bpy.context.scene, root)
    assert obj["glade_feature"] == 5
    assert len({each["glade_feature"] for each in (obj, *copies)}) == 4


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"glade_feature_settings": {"width": -1}}, ", width: must be a number"),
        ({"glade_feature_settings": {"wdth": 1}}, ", wdth: unknown key"),
        ({"glade_feature_settings": 3}, ".* must be a dictionary"),
        ({"glade_role": "moat"}, ", kind: must be one of"),
        ({"scale": (900, 900, 1)}, ": the curves are .* m long"),
        ({"location": (2e4, 0, 0)}, " reaches more than 10,000 m"),
    ],
)
def test_a_fault_names_its_handle(root, fault, message):
    obj = new_path(root)
    for key, value in fault.items():
        obj.__setitem__(key, value) if key.startswith("glade") else setattr(obj, key, value)
    with pytest.raises(InputError, match=f"The feature 'Path'{message}"):
        read_handle(root, obj)


def test_a_second_load_doubles_nothing_and_another_recipe_adds(load):
    text = PATH + PATH + POND + LAYER
    root, scene = load(text), bpy.context.scene
    first = whole_recipe(scene, root)
    assert (len(first.features), len(first.layers)) == (3, 1)
    for again, name in ((text, "my.toml"), (text, "copy.toml"), (recipe_text(first), "saved.toml")):
        load(again, name)
        assert whole_recipe(scene, root) == first
    of_kind("pond")[0].location.x += 4
    load(text)
    load("seed = 9")
    assert len(handles(scene)) == 3
    load(POND.replace("5, -8", "-5, 9") + LAYER.replace("0.01", "0.02"), "other.toml")
    assert len(handles(scene)) == 4
    assert [layer.name for layer in glade.read_recipe(root).layers] == ["Rock", "Rock 2"]


def test_an_edited_recipe_updates_only_what_the_artist_has_left_alone(load):
    root = load(PATH + POND + LAYER)
    (path,), (pond,), (layer,) = of_kind("path"), of_kind("pond"), glade.read_recipe(root).layers
    path.location.y += 2
    moved, number = feature_of(root, path).splines, pond["glade_feature"]
    write_settings(pond, {"depth": 2})
    for width in (3, 4):
        edited = f"{POND}depth = {width}\n".replace("-8", f"-{width}")
        edited += f"{PATH}width = {width}\n".replace("[0, 3]", "[0, 7]")
        load(edited + LAYER.replace("0.01", f"0.0{width}"))
        assert {*handles(bpy.context.scene)} == {path, pond}
        assert (feature_of(root, path).splines, read_handle(root, path).settings.width) == (
            moved,
            width,
        )
        assert (pond.location.y, read_handle(root, pond).settings.depth) == (-width, 2)
        assert pond["glade_feature"] == number
        (now,) = glade.read_recipe(root).layers
        assert (now.id, now.density) == (layer.id, width / 100)


def test_a_refused_recipe_leaves_nothing_behind(load):
    def contents():
        return [len(blocks) for blocks in (bpy.data.objects, bpy.data.curves, bpy.data.collections)]

    refused = f"terrain.heightmap = 'missing.png'\n{POND}{LAYER}"
    with pytest.raises(InputError, match=r"missing\.png"):
        load(refused)
    assert contents() == [0, 0, 0]
    root = load(PATH)
    before = contents()
    for text, message in {refused: r"missing\.png", POND * MOST_FEATURES: "too many"}.items():
        with pytest.raises(InputError, match=message):
            load(text, "other.toml")
        assert (contents(), glade.read_recipe(root).layers) == (before, ())


def test_remove_leaves_handles_as_plain_curves_where_they_were(load):
    root, scene = load(PATH + POND), bpy.context.scene
    root.location.x = 3
    bpy.context.view_layer.update()
    places = {obj: obj.matrix_world.copy() for obj in handles(scene)}
    glade.remove(scene)
    bpy.context.view_layer.update()
    assert {obj: obj.matrix_world for obj in scene.objects} == places
    assert not any(obj.keys() for obj in places)
