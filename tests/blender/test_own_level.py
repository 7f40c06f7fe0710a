"""Dress my level, and the artist's own ground and camera."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_collection,
    add_plane,
    grown,
    imported,
    new_image,
    on_a_farm,
    roots,
    state_of,
    stroke,
    textured,
    within,
)
from glades import (
    change,
    differing,
    empty_scene,
    evaluated,
    gathered,
    look_from,
    only,
    render,
    shared,
    with_role,
)
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError

RED_WEST_BLUE_EAST = [[(1, 0, 0, 1), (0, 0, 1, 1)]] * 2


def build_level():
    add_plane("Floor", 4, location=(100, 0, 0)).data.materials.append(
        textured(new_image(RED_WEST_BLUE_EAST))
    )
    add_box("Bridge", location=(100, 2.5, 3), scale=(8, 2, 0.2))
    add_box("Crate", location=(97, -3, 0.1), scale=(1, 1, 0.4))


def add_sun(scene):
    sun = bpy.data.objects.new("My Sun", bpy.data.lights.new("My Sun", "SUN"))
    scene.collection.objects.link(sun)
    sun.rotation_euler, sun.data.energy, sun.data.color = (0.6, 0, 0.5), np.pi, (1, 0.8, 0.6)
    return sun


def test_an_imported_level_is_dressed_on_every_floor_under_its_own_sun(tmp_path):
    bring = imported(build_level, tmp_path, "glb")
    scene, level, zones = empty_scene(), add_collection("Level"), add_collection("Zones")
    parts = bring()
    add_sun(scene)
    for part in parts.values():
        level.objects.link(part)
    add_box("Zone", collection=zones, location=(102, 2.5, 3.5), scale=(2, 3, 1))
    zones.hide_viewport = zones.hide_render = True
    ball = add_box("Ball", location=(100, -2, 0.2), hide_render=True)
    look_from(scene, (100, -5, 2), (100, -2, 0))
    theirs = [obj.name for obj in scene.objects]
    before = state_of(scene.objects), scene.frame_end, scene.view_settings.view_transform

    bpy.ops.glade.create(preset="foliage_only")
    root = glade.find_root(scene)
    root["own_level"], root["own_keep_out"], root["own_pusher_2"] = level, zones, ball
    change(scene, grass__level_density=120.0, grass__ground_colour=1.0, flowers__level_density=2.0)
    stroke((98, 2.5, 3.1), mode="erase", radius=0.9, falloff=0)
    assert {obj.get("glade_role") for obj in scene.objects} <= {
        *(None, "root", "grass", "blade", "flowers", "flower")
    }

    with on_a_farm(scene, tmp_path) as scene:
        mine = [scene.objects[name] for name in theirs]
        assert (state_of(mine), scene.frame_end, scene.view_settings.view_transform) == before
        feet = roots(scene)
        floor, bridge = feet[feet[:, 2] < 0.1], feet[feet[:, 2] > 3]
        assert len(floor) == pytest.approx(63 * 120, rel=0.05)
        assert not within(floor, (97, -3), 0.3).any(), "buried under the crate"
        assert not ((feet[:, 2] > 0.35) & (feet[:, 2] < 3)).any(), "on a wall or an underside"
        for place in ((102, 2.5), (98, 2.5)):
            assert within(floor, place, 0.6).any()
            assert not within(bridge, place, 0.6).any()
        assert within(bridge, (100, 2.5), 0.6).any()
        assert grown(scene, "flowers")
        colours = gathered(grown(scene), "colour")[::7][feet[:, 2] < 0.1]
        assert (colours[floor[:, 0] < 99.8].mean(axis=0)[:3] > 0.5).tolist() == [True, False, False]
        assert (colours[floor[:, 0] > 100.2].mean(axis=0)[:3] > 0.5).tolist() == [
            False,
            False,
            True,
        ]

        sun = scene.objects["My Sun"]
        sun.rotation_euler.z, sun.data.energy = 2, np.pi / 2
        toward = evaluated(sun).matrix_world.to_3x3() @ Vector((0, 0, 1))
        assert shared(scene, "key_direction")[:] == pytest.approx(toward[:], abs=1e-4)
        assert evaluated(scene)["glade_clear_key_colour"][:] == pytest.approx((0.5, 0.4, 0.3))

        scene.eevee.use_shadows = False
        pressed = render(scene, tmp_path)
        scene.objects["Ball"].location.z += 30
        standing = render(scene, tmp_path)
        scene.frame_set(40)
        assert differing(pressed[25:50, 45:85], standing[25:50, 45:85]) > 0.2
        assert differing(pressed[:, :15], standing[:, :15]) == 0
        assert differing(standing, render(scene, tmp_path)) > 0.05, "the wind blows"


def test_a_large_level_gets_fewer_wider_blades_and_keeps_them_dense_near_the_camera():
    scene, level = empty_scene(), add_collection("Level")
    add_plane(half=500, collection=level)
    bpy.ops.glade.create(preset="foliage_only")
    root = glade.find_root(scene)
    root["own_level"], root["own_camera"] = level, look_from(scene, (300, 0, 2), (300, 9, 1))
    change(scene, grass__level_most=20_000, flowers__enabled=False)
    assert 15_000 < len(roots(scene)) <= 20_000
    assert within(roots(scene), (300, 4), 5).sum() > 3000


@pytest.mark.quick
def test_the_artists_mesh_is_the_ground_of_a_full_glade(tmp_path):
    def build():
        hill = add_plane("Hill", 30, 30)
        for vertex in hill.data.vertices:
            vertex.co.z = 7 + 0.05 * vertex.co.x + 0.5 * np.sin(vertex.co.y / 4)

    bring = imported(build, tmp_path, "fbx")
    scene = only("terrain", "trees", "grass", "pond", terrain__resolution=129)
    hill = bring()["Hill"]
    before = state_of([hill])
    glade.find_root(scene)["own_ground"] = hill
    with on_a_farm(scene, tmp_path) as scene:
        assert state_of([scene.objects["Hill"]]) == before
        pond = with_role(scene, "pond")[0].location
        trees = np.array([tree.location for tree in with_role(scene, "tree")])
        for points in (roots(scene), trees):
            x, y, z = points[~within(points, pond.xy, 11)].T
            assert z == pytest.approx(7 + 0.05 * x + 0.5 * np.sin(y / 4), abs=0.07)
        assert pond.z > 7 + 0.05 * pond.x + 0.5 * np.sin(pond.y / 4), "the water shows"
        bank = np.array([vertex.co for vertex in with_role(scene, "terrain")[0].data.vertices])
        assert within(bank, pond.xy, 11).all(), "elsewhere only the artist's mesh shows"


def test_a_sixty_second_shot_has_dense_grass_all_the_way_and_does_not_loop():
    scene = only("terrain", "grass", timeline__looping=False, grass__blades=60_000)
    scene.frame_end, camera = 1440, look_from(scene, (-60, -14, 3), (0, -14, 2))
    for frame, x in ((1, -60), (1440, 60)):
        camera.location.x = x
        camera.keyframe_insert("location", frame=frame)
    scene.frame_set(77)
    glade.find_root(scene)["own_camera"] = camera
    glade.rebuild(scene)
    assert (scene.frame_current, scene.frame_end) == (77, 1440)
    feet = roots(scene)
    assert len(feet) == 60_000
    counts = [within(feet, (x, -14), 3).sum() for x in range(-55, 65, 10)]
    assert min(counts) > 0.5 * max(counts) > 2 * within(feet, (0, 15), 3).sum()
    scene.frame_set(1201)
    assert evaluated(scene)["glade_time"] == pytest.approx(50)
    assert glade.rebuild(scene) == [], "the frame is no input"


def test_a_link_of_the_wrong_kind_is_named():
    scene = only("terrain")
    glade.find_root(scene)["own_camera"] = add_box("Crate")
    with pytest.raises(InputError, match="Camera is 'Crate', which is no camera"):
        glade.rebuild(scene)
