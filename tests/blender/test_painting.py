"""The brush, Fill and Clear, as a script drives them."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_plane,
    add_sphere,
    blades,
    grown,
    reopened,
    roots,
    select,
    stroke,
    within,
)
from glades import (
    change,
    empty_scene,
    evaluated,
    gathered,
    ground_height,
    only,
    with_role,
    world_points,
)

import glade as addon
from glade.glade_addon import scene as glade

SPOT = np.array([-8.0, -10.0])


def meadow(*more, **values):
    values = {"grass__blades": 12_000, "grass__focus": 0.0, "terrain__size": 26.0} | values
    return only("terrain", "grass", *more, **values)


def on_ground(scene, x, y):
    bpy.context.view_layer.update()
    return x, y, ground_height(scene, x, y)


def assert_seated(scene, points):
    assert len(points) > 20
    for x, y, z in points[:: len(points) // 20]:
        assert z == pytest.approx(ground_height(scene, x, y), abs=0.08)


@pytest.mark.every_blender
def test_a_stroke_grows_upright_grass_on_a_turned_stretched_and_modified_mesh_with_no_glade():
    scene = empty_scene()
    floor = add_plane(half=1, location=(5, 0, 2), rotation_euler=(0.3, 0, 1), scale=(4, 1.5, 9))
    floor.modifiers.new("Thick", "SOLIDIFY").offset = 1
    floor.modifiers[0].thickness = 0.05
    view = scene.view_settings.view_transform
    stroke((5, 0, 3), (5.5, 1, 3), radius=0.6)
    feet, tips = blades(scene)
    local = (feet - floor.location) @ np.array(floor.matrix_world.inverted().to_3x3()).T
    assert len(feet) > 200
    assert np.abs(local[:, 2] - 0.05).max() < 0.01, "on the modifier's top face"
    assert 0.15 < np.median(tips[:, 2] - feet[:, 2]) < 0.65, "not stretched nine times"
    assert not with_role(scene, "terrain")
    assert (scene.camera, scene.view_settings.view_transform) == (None, view)

    floor.location.z += 3
    assert roots(scene) == pytest.approx(feet + (0, 0, 3), abs=1e-3)
    floor.modifiers[0].thickness = 0.1
    bpy.ops.glade.rebuild()
    assert np.linalg.norm(roots(scene) - feet - (0, 0, 3), axis=1) == pytest.approx(0.45, abs=0.01)


def test_strokes_fill_up_to_the_density_and_follow_pressure_slope_and_ctrl():
    scene = empty_scene()
    add_plane(half=6)
    for _ in range(5):
        stroke((0, 0, 0), radius=1.5, density=200, falloff=0)
    assert within(roots(scene), (0, 0), 1).sum() / np.pi == pytest.approx(200, rel=0.15)
    stroke((4, 0, 0), pressure=0.1)
    assert 0 < within(roots(scene), (4, 0), 1).sum() / np.pi < 60
    stroke((0, 0, 0), invert=True, radius=0.8)
    assert not within(roots(scene), (0, 0), 0.6).any()
    assert within(roots(scene), (0, 0), 1.4).any()

    add_sphere(location=(20, 0, 0))
    stroke((20, 0, 1), radius=1.5, slope=30)
    on_ball = roots(scene)[roots(scene)[:, 0] > 10]
    assert len(on_ball) > 20
    assert on_ball[:, 2].min() > 0.7


@pytest.mark.quick
@pytest.mark.parametrize("painted", [True, False])
def test_density_height_width_and_colour_change_only_what_is_under_the_brush(painted):
    scene = meadow(**{"grass__blades": 0} if painted else {})
    place = on_ground(scene, *SPOT)
    if painted:
        stroke(place, radius=4, density=40)

    def measured():
        feet, tips = blades(scene)
        points = np.vstack([world_points(obj) for obj in grown(scene)]).reshape(-1, 7, 3)
        widths = np.linalg.norm(points[:, 0] - points[:, 1], axis=1)
        red = gathered(grown(scene), "colour")[::7, 0]
        near, far = within(feet, SPOT, 1.2), ~within(feet, SPOT, 2.5)
        sizes = [part[near].mean() for part in ((tips - feet)[:, 2], widths, red)]
        return np.array([near.sum(), *sizes]), np.sort(tips[far, 2])

    for index, mode in enumerate(("density", "height", "width", "colour")):
        (before, rest), _ = measured(), stroke(place, mode=mode, radius=2, falloff=0.1)
        after, rest_after = measured()
        assert after[index] > 1.15 * before[index], mode
        assert np.delete(after, index) == pytest.approx(np.delete(before, index), rel=0.08)
        assert rest_after == pytest.approx(rest)


@pytest.mark.every_blender
def test_painting_erasing_and_sculpting_outlast_every_change(tmp_path):
    scene = meadow("flowers", flowers__count=600)
    flat = ground_height(scene, -9, 6)
    stroke(on_ground(scene, *SPOT), mode="erase", radius=3, falloff=0)
    stroke(on_ground(scene, *SPOT), layer="flowers", mode="erase")
    stroke(on_ground(scene, 6, -11), radius=1)
    stroke(on_ground(scene, 6, -11), layer="flowers")
    for _ in range(3):
        stroke(on_ground(scene, -9, 6), layer="terrain", sculpt="raise", radius=3, falloff=1)
    assert ground_height(scene, -9, 6) == pytest.approx(flat + 3 * 0.21, abs=0.03)
    assert glade.edited_parts(scene) == ([], [])
    count, petals = (
        len(roots(scene, True)),
        len(gathered(grown(scene, "flowers", True), "position")),
    )

    def check(scene):
        assert len(roots(scene, True)) == count
        assert len(gathered(grown(scene, "flowers", True), "position")) == petals
        assert not within(roots(scene), SPOT, 2.6).any()
        assert within(roots(scene), SPOT, 4).any()
        assert not within(gathered(grown(scene, "flowers"), "position"), SPOT, 2.5).any()
        assert_seated(scene, roots(scene, True))
        assert_seated(scene, roots(scene)[within(roots(scene), (-9, 6), 3)])
        around = np.mean([ground_height(scene, -9 + x, 6 + y) for x, y in ((2, 0), (-2, 0))])
        assert ground_height(scene, -9, 6) > around + 0.3

    check(scene)
    change(scene, seed=3, terrain__resolution=129, terrain__relief=2.2)
    check(scene)
    addon.unregister()
    scene = reopened(tmp_path / "painted.blend")
    check(scene)
    addon.register()
    change(scene, grass__enabled=False, flowers__enabled=False, terrain__size=30.0)
    assert not grown(scene)
    change(scene, grass__enabled=True, flowers__enabled=True)
    check(scene)


def test_lowering_undoes_raising_and_smoothing_evens_out():
    scene = meadow(grass__blades=0, terrain__resolution=129)
    place = on_ground(scene, *SPOT)
    stroke(place, layer="terrain", sculpt="raise", radius=1, falloff=1)
    peak = ground_height(scene, *SPOT) - place[2]
    stroke(place, layer="terrain", sculpt="raise", invert=True)
    assert ground_height(scene, *SPOT) == pytest.approx(place[2], abs=2e-3)
    stroke(place, layer="terrain", sculpt="lower")
    stroke(place, layer="terrain", sculpt="smooth", radius=2)
    assert -0.7 * peak < ground_height(scene, *SPOT) - place[2] < 0


def test_fill_and_clear_take_a_surface_or_a_vertex_group():
    scene = empty_scene()
    floor = add_plane(half=3, cuts=12)
    east = [vertex.index for vertex in floor.data.vertices if vertex.co.x > 0.9]
    floor.vertex_groups.new(name="East").add(east, 1, "REPLACE")
    select(floor)
    scene.glade.brush.density = 100
    bpy.ops.glade.fill(vertex_group="East")
    assert roots(scene)[:, 0].min() > 0.3
    bpy.ops.glade.fill()
    assert len(roots(scene)) == pytest.approx(36 * 100, rel=0.15)
    bpy.ops.glade.clear(vertex_group="East")
    assert 0.5 < roots(scene)[:, 0].max() < 1.2
    bpy.ops.glade.clear()
    assert not with_role(scene, "grass")

    with pytest.raises(RuntimeError, match="no vertex group 'West'"):
        bpy.ops.glade.fill(vertex_group="West")
    floor.scale = (200, 200, 1)
    with pytest.raises(RuntimeError, match="Lower the density"):
        bpy.ops.glade.fill()


def test_clear_erases_the_generated_meadow_and_density_brings_it_back():
    scene = meadow()
    select(with_role(scene, "terrain")[0])
    bpy.ops.glade.clear()
    assert not len(roots(scene))
    stroke(on_ground(scene, *SPOT), mode="density", radius=2)
    assert len(roots(scene)) == within(roots(scene), SPOT, 2.4).sum() > 0


def test_the_viewport_is_thinned_by_share_and_distance_but_a_render_is_not():
    scene = meadow(grass__viewport_share=0.5, grass__viewport_distance=6.0)
    with_role(scene, "focus")[0].location.xy = SPOT
    bpy.ops.glade.rebuild()
    assert within(roots(scene), SPOT, 6.1).all()
    shown, counted = len(roots(scene)), []

    class Counter(bpy.types.RenderEngine):
        bl_idname = bl_label = "COUNTER"

        def render(self, depsgraph):
            tiles = (o for o in depsgraph.objects if o.get("glade_role") == "grass")
            counted.append(sum(len(tile.data.vertices) for tile in tiles) // 7)

    bpy.utils.register_class(Counter)
    scene.render.engine, scene.render.resolution_percentage = "COUNTER", 1
    bpy.ops.render.render()
    scene.render.engine = "BLENDER_WORKBENCH"
    bpy.utils.unregister_class(Counter)
    assert 100 < shown < 1200
    assert counted == [12_000]


def test_a_copied_scene_paints_its_own_glade_and_remove_keeps_what_was_painted():
    first = meadow()
    stroke(on_ground(first, 6, -11))
    stroke(on_ground(first, *SPOT), mode="erase", radius=2, falloff=0)
    before = roots(first)
    bpy.ops.scene.new(type="FULL_COPY")
    second = bpy.context.scene
    stroke(on_ground(second, 6, -11), mode="erase", radius=3)
    change(second, seed=5, grass__height_max=1.5)
    assert not len(roots(second, True))
    bpy.ops.glade.remove()
    bpy.context.window.scene = first
    bpy.ops.glade.rebuild()
    assert np.sort(roots(first), axis=0) == pytest.approx(np.sort(before, axis=0))

    count = len(roots(first, True))
    bpy.ops.glade.remove()
    assert sum(len(evaluated(obj).data.vertices) for obj in first.objects) == 7 * count
    assert not any(key.startswith("glade") for obj in first.objects for key in obj.keys())  # noqa: SIM118


def test_renaming_duplicating_and_deleting_patches_and_their_surface_is_harmless():
    scene = empty_scene()
    floor = add_plane()
    stroke((0, 0, 0))
    patch, count = with_role(scene, "grass")[0], len(roots(scene))
    twin = patch.copy()
    scene.collection.objects.link(twin)
    patch.name, twin.location.x = "Mine", 1.5
    stroke((-0.5, 0, 0), mode="erase", radius=0.4)
    assert len(world_points(twin)) == 7 * count > len(world_points(patch))
    bpy.data.objects.remove(floor)
    bpy.data.objects.remove(patch)
    change(scene, seed=2, grass__bend=0.1)
    assert (len(roots(scene)), 4 * len(twin.data.vertices)) == (0, count), "hidden, and kept"
    with pytest.raises(RuntimeError, match="no visible mesh"):
        stroke((0, 0, 0))
