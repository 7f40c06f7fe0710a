"""Dragons and fairies on routes: what plays, what reacts, and what an edit leaves alone."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, on_a_farm, select  # noqa: F401
from drawing import differences_from_fresh, draw, duplicate
from glades import change, evaluated, ground_height, only, shared, with_key, with_role, world_points
from mathutils import Vector
from own_models import action, build_bird

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import assign_action
from glade.glade_addon.geometry.maths import distance, transformed, unit
from glade.glade_addon.rebuild.route_handles import read_route
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.systems.creatures.rigs import ROUTED
from glade.glade_addon.systems.features.notices import notices

RING = [(-16, 0, 16), (0, 16, 12), (12, 0, 0), (0, -16, 12)]


def add_route(points, *stops, creature="dragon", loop=True):
    stroke = [{"name": "", "location": point, "pressure": 1} for point in points]
    bpy.ops.glade.add_route(creature=creature, points=stroke, loop=loop)
    for at, name in stops:
        bpy.ops.glade.add_stop(at=at, action=name, seconds=3)
    return bpy.context.active_object


def flat(*sections, **values):
    return only("terrain", *sections, terrain__landform="flat", terrain__compose=False, **values)


def marked(scene):
    return {marker.name: marker.frame for marker in scene.timeline_markers}


def matrix_at(scene, key, frame):
    scene.frame_set(frame)
    return np.array(evaluated(with_key(scene.objects, key)).matrix_world)


def control_at(scene, key, name, frame):
    scene.frame_set(frame)
    return evaluated(with_key(scene.objects, key))[name]


def soles(scene, key, frame):
    """The lowest point of the skin round each foot."""
    scene.frame_set(frame)
    rig = evaluated(with_key(scene.objects, f"{key}/rig"))
    skin, size = (
        world_points(with_key(scene.objects, f"{key}/master")),
        rig.matrix_world.median_scale,
    )
    feet = np.array(
        [rig.matrix_world @ bone.tail for bone in rig.pose.bones if "foot" in bone.name]
    )
    around = (
        skin[distance(skin, foot) < (0.3 if len(feet) == 4 else 0.08) * size] for foot in feet
    )
    return feet, np.array([points[points[:, 2].argmin()] for points in around])


def height_under(scene, point):
    """How far a point is above the land, or the top of a cliff."""
    things = [
        *with_role(scene, "terrain"),
        *with_role(scene, "home"),
        *with_role(scene, "cliff_face"),
        *(o for o in scene.objects if "glade_made_by" in o),
    ]
    tops = []
    for thing in map(evaluated, (each for each in things if each.type == "MESH")):
        back = thing.matrix_world.inverted()
        hit, place, *_ = thing.ray_cast(back @ Vector(point + (0, 0, 0.2)), (0, 0, -1))
        tops += [(thing.matrix_world @ place).z] * hit
    return point[2] - max(tops)


@pytest.mark.quick
@pytest.mark.every_blender
def test_two_dragons_fly_two_routes_and_one_lands_on_a_cliff(tmp_path, capfd):
    scene = flat()
    draw("cliff", [(4, -20), (5, 0), (4, 20)])
    top = max((-2, 11), key=lambda x: ground_height(scene, x, 0))
    assert ground_height(scene, top, 0) > 2
    add_route([(-20, 0, 22), (0, 20, 25), (20, 0, 22), (0, -20, 19)])
    add_route([(9 - 3 * top, -25, 14), (4, -12, 12), (top, 0, 3)], (3, "roar"), loop=False)
    assert len(with_role(scene, "dragon")) == 2
    assert not notices(scene)
    assert glade.edited_parts(scene) == ([], [])
    assert not differences_from_fresh(scene)
    roar = marked(scene)["Dragon 2 Roar"]
    with on_a_farm(scene, tmp_path) as scene:
        frames = np.random.default_rng(0).permutation(roar + 10).tolist()
        for key in ("dragon", "dragon/1"):
            track = np.array([matrix_at(scene, key, frame) for frame in frames])[np.argsort(frames)]
            velocity = np.diff(track[1:, :3, 3], axis=0) * 24
            assert 5 < distance(velocity, 0).max() < 14
            assert distance(np.diff(velocity, axis=0), 0).max() < 1
            assert distance(np.diff(track[:, :3, 1], axis=0), 0).max() < 0.1
            assert (unit(velocity) * track[2:, :3, 1]).sum(1)[
                distance(velocity, 0) > 4
            ].min() > 0.85
        assert matrix_at(scene, "dragon", 4801) == pytest.approx(
            matrix_at(scene, "dragon", 1), abs=0.01
        )
        stood = [soles(scene, "dragon/1", roar + later) for later in (-40, -20, 0, 30, 60, 5000)]
        assert np.ptp([feet for feet, _ in stood], axis=0).max() < 0.03
        assert max(abs(height_under(scene, sole)) for _, low in stood for sole in low) < 0.03
        assert stood[0][1][:, 2].min() > 2
        played = [control_at(scene, "dragon/1", "roar", roar + later) for later in (-5, 30, 5000)]
        assert played == pytest.approx([0, 1, 0], abs=0.15)
        assert control_at(scene, "dragon/1", "fold", 5000) == pytest.approx(1)
    assert "cycle" not in "".join(capfd.readouterr()).lower()


@pytest.mark.parametrize("size", [0.9, 0.2])
def test_a_fairy_flies_to_her_door_lands_waves_and_goes_in(size):
    scene = only(
        "terrain",
        "fairy",
        "magic",
        fairy__size=size,
        magic__circle=False,
        magic__mushrooms=0,
        magic__flowers=0,
    )
    bpy.ops.glade.end_at_door()
    assert not notices(scene)
    assert not with_key(scene.objects, "fairy/0/path")
    wave, gone = (marked(scene)[f"Fairy {name}"] for name in ("Wave", "Enter"))
    back = np.array(evaluated(with_role(scene, "home")[0]).matrix_world.inverted())
    start, waving, inside = (
        back @ matrix_at(scene, "fairy/0", f) for f in (1, wave + 30, gone + 500)
    )
    assert start[1, 3] < -2.5
    assert -2 < waving[1, 3] < -1.2
    assert -1.13 < inside[1, 3] < 0
    assert unit(waving[:3, 1]) == pytest.approx((0, -1, 0), abs=0.05), "she faces out"
    assert distance(inside[:3, 2], 0) < 0.05
    door = [back @ matrix_at(scene, "fairy/door/0", f) for f in (wave, gone - 20, gone + 30)]
    assert [np.arctan2(m[1, 0], m[0, 0]) for m in door] == pytest.approx([0, 1.75, 0], abs=0.01)
    assert door[1][:3, 3] == pytest.approx((-0.335, -1.02, 0), abs=0.01)
    tall = [
        size * distance((back @ matrix_at(scene, "fairy/0", f))[:3, 2], 0)
        for f in (wave + 90, gone)
    ]
    assert tall == pytest.approx([size * back[2, 2], min(size * back[2, 2], 0.55)], abs=0.01)
    for frame in range(wave + 90, gone, 6):
        scene.frame_set(frame)
        x, y, z = transformed(back, world_points(with_key(scene.objects, "fairy/0/master"))).T
        assert np.hypot(x, (z - 0.78).clip(0))[np.abs(y + 0.9) < 0.2].max(initial=0) < 0.335
    house = evaluated(with_role(scene, "home")[0])
    assert house.ray_cast((0, -2, 0.7), (0, 1, 0))[1].y > 0.7, "a room lies behind the door"
    assert control_at(scene, "fairy/0", "wave", wave + 30) == pytest.approx(1, abs=0.02)
    stood = [soles(scene, "fairy/0", wave + later) for later in (-10, 20, 50, 78)]
    assert np.ptp([feet for feet, _ in stood], axis=0).max() < 0.02 * size
    assert max(abs(height_under(scene, sole)) for _, low in stood for sole in low) < 0.03
    assert shared(scene, "presser_1")[:] == pytest.approx(
        matrix_at(scene, "fairy/0", wave)[:3, 3], abs=1e-3
    )
    assert (back @ matrix_at(scene, "camera/fairy", gone + 500))[1, 3] < -1.3
    assert glade.edited_parts(scene) == ([], [])


def test_a_routes_end_follows_a_home_that_is_moved_and_says_when_it_is_gone():
    scene = flat("fairy", fairy__size=0.3, timeline__loop=40)
    bpy.ops.glade.add_feature(kind="home")
    (home,) = with_role(scene, "home")
    bpy.ops.glade.end_at_door()

    def waving():
        place = matrix_at(scene, "fairy/0", marked(scene)["Fairy Wave"] + 10)
        return np.array(evaluated(home).matrix_world.inverted()) @ place

    before, stops = waving(), marked(scene).keys()
    home.location.x += 3
    home.rotation_euler.z += 0.7
    glade.rebuild(scene)
    assert not glade.is_due(scene)
    assert waving() == pytest.approx(before, abs=0.03)
    bpy.ops.glade.end_at_door()
    assert waving() == pytest.approx(before, abs=0.03)
    assert marked(scene).keys() == stops
    assert control_at(scene, "fairy/0/course", "door", marked(scene)["Fairy Enter"] - 5) > 0.99
    hinge = (
        evaluated(home).matrix_world.inverted()
        @ evaluated(with_role(scene, "door")[0]).matrix_world.translation
    )
    assert hinge[:2] == pytest.approx((-0.335, -1.02), abs=0.01)
    assert not notices(scene)
    bpy.data.objects.remove(home)
    glade.rebuild(scene)
    assert "door that Fairy goes in at is gone" in notices(scene)[0][1]
    assert not with_role(scene, "door")


def test_a_landing_has_weight_and_a_take_off_is_gathered_for():
    scene = flat()
    add_route(RING, (3, "sleep"))
    frames = range(1, 481, 2)
    rows = np.array(
        [
            (
                matrix_at(scene, "dragon", f)[2, 3],
                *(
                    evaluated(with_role(scene, "dragon")[0])[n]
                    for n in ("crouch", "flap", "sleep", "stance")
                ),
            )
            for f in frames
        ]
    )
    height, crouch, flap, sleep, stance = rows.T
    down, up = np.flatnonzero(height < height.min() + 1e-3)[[0, -1]]
    assert crouch[down : down + 8].max() > 0.9 < crouch[up - 10 : up].max()
    assert crouch[down + 18 : up - 18].max() < 0.05
    assert sleep[down:up].max() > 0.99
    assert flap[down - 6] > 0.9 < flap[up + 6]
    assert flap[(down + up) // 2] == 0
    assert stance[down:up].min() > 0.99
    assert stance[height > height.min() + 9].max() < 0.01
    assert np.abs(np.diff(rows[:, 1:], axis=0)).max() < 0.5
    assert control_at(scene, "dragon", "sleep", 961 + down + up) > 0.99


def test_a_route_through_a_crown_or_a_hill_is_flagged_there_until_it_is_moved():
    scene = only("terrain", "trees", trees__count=1, trees__bushes=0)
    tree = max(with_role(scene, "tree"), key=lambda each: each["glade_extent"][2] * each.scale.z)
    x, y, z = tree.location[:]
    z += 0.6 * tree["glade_extent"][2] * tree.scale.z
    handle = add_route(
        [(x, y - 30, z), (x, y, z), (x, y + 12, z), (x + 30, y + 12, -30)], loop=False
    )
    flags = sorted(with_role(scene, "route_flag"), key=lambda flag: flag.name)
    assert "through a crown" in flags[0]["glade_notice"]
    assert "the ground" in flags[-1]["glade_notice"]
    assert 1 < y - flags[0].location.y < 12
    assert abs(flags[0].location.x - x) < 0.5
    assert flags[-1].location.z == pytest.approx(
        ground_height(scene, *flags[-1].location[:2]), abs=1
    )
    bpy.data.objects.remove(flags[0])
    glade.rebuild(scene)
    assert len(with_role(scene, "route_flag")) == len(flags)
    handle.location.z += 60
    glade.rebuild(scene)
    assert not with_role(scene, "route_flag")
    assert not notices(scene)


def test_the_schedule_and_its_edited_keys_come_back_when_a_route_goes():
    scene = only("terrain", "dragon", "fairy")
    keys, before = ("dragon", "fairy/0"), marked(scene)
    flown = [matrix_at(scene, key, 300) for key in keys]
    scene.frame_set(1)
    routes = add_route(RING, (3, "roar")), add_route(RING, (1, "hover"), creature="fairy")
    assert glade.edited_parts(scene) == ([], [])
    scene.frame_set(200)
    for route in routes:
        select(route)
        bpy.ops.glade.remove_route()
    assert np.allclose([matrix_at(scene, key, 300) for key in keys], flown, atol=1e-4)
    scene.frame_set(1)
    assert marked(scene) == before
    assert glade.edited_parts(scene) == ([], [])
    assert not differences_from_fresh(scene)

    dragon = with_role(scene, "dragon")[0]
    dragon["height"] = 40.0
    dragon.keyframe_insert('["height"]', frame=300)
    add_route(RING)
    assert matrix_at(scene, "dragon", 300)[2, 3] < 20
    bpy.ops.glade.remove_route()
    assert matrix_at(scene, "dragon", 300)[2, 3] == pytest.approx(40 + dragon["ground"])


def test_the_artists_keys_add_to_a_route_and_edited_strips_are_left_alone():
    scene = flat()
    handle, dragon = add_route(RING, (3, "sit")), with_role(scene, "dragon")[0]
    dragon["roar"], dragon.location.z = 1.0, 2
    for path in ('["roar"]', "location"):
        dragon.keyframe_insert(path, frame=1)
    handle.location.z += 5
    glade.rebuild(scene)
    assert control_at(scene, "dragon", "roar", 1) == 1
    assert not notices(scene)
    assert matrix_at(scene, "dragon", 1)[2, 3] == pytest.approx(23, abs=0.6)

    dragon.animation_data.nla_tracks["Glade Sit"].mute = True
    handle.location.z += 5
    glade.rebuild(scene)
    assert dragon.animation_data.nla_tracks["Glade Sit"].mute
    assert "no longer follow its route" in notices(scene)[0][1]
    glade.reset(scene, [dragon])
    assert not notices(scene)
    assert glade.edited_parts(scene) == ([], [])


@pytest.mark.every_blender
@pytest.mark.parametrize("sections", [(), ("dragon",)])
def test_keys_made_on_a_route_play_on_without_it_and_on_the_next(sections):
    scene = flat(*sections)
    add_route(RING, (3, "sit"))
    dragon = with_role(scene, "dragon")[0]
    dragon["roar"] = 1.0
    dragon.keyframe_insert('["roar"]', frame=220)
    keys, dragon["roar"] = dragon.animation_data.action, 0.0
    bpy.ops.glade.remove_route()
    assert keys.users
    assert control_at(scene, "dragon", "roar", 1) == 1
    assert matrix_at(scene, "dragon", 100)[2, 3] > 5, "it keeps to its schedule"
    add_route(RING)
    assert dragon.animation_data.action == keys


@pytest.mark.parametrize(("creature", "key"), [("dragon", "dragon"), ("fairy", "fairy/0")])
def test_keys_on_the_controls_that_a_route_steers_add_to_it(creature, key):
    scene = flat(creature)
    add_route(RING, creature=creature)
    root, rig = (with_key(scene.objects, each) for each in (key, f"{key}/rig"))

    def head():
        root.update_tag()
        scene.frame_set(60)
        mover = evaluated(rig).pose.bones["head"].constraints["Glade Turn"]
        return np.array([getattr(mover, f"to_min_{axis}_rot") for axis in "xyz"])

    for name, steered in ROUTED.items():
        if name in root:
            before = head()
            root[name] = 0.5
            root.keyframe_insert(f'["{name}"]', frame=1)
            assert distance(head(), before) > 0.15, name
            assert evaluated(root)[steered] != 0
    keyed, course = head(), with_key(scene.objects, f"{key}/course")
    course.animation_data.action, course["ahead_turn"] = None, 0.7
    assert distance(head(), keyed) > 0.15, "the route still steers"


def test_one_key_on_the_course_holds_its_strips_and_markers_in_step_with_it():
    scene = flat()
    add_route(RING, (3, "sit"))
    course, before = with_key(scene.objects, "dragon/course"), marked(scene)
    course.keyframe_insert('["altitude"]', frame=50)
    assert glade.is_due(scene)
    glade.rebuild(scene)
    assert "no longer follow its route" in notices(scene)[0][1]
    scene.glade.stop.seconds, scene.render.fps = 8, 30
    glade.rebuild(scene)
    assert marked(scene) == before
    assert len(with_role(scene, "stop")) == 1
    for later, is_sitting in ((-5, True), (90, False)):
        frame = before["Dragon Take-off"] + later
        assert (matrix_at(scene, "dragon", frame)[2, 3] < 0.1) == is_sitting
        assert (control_at(scene, "dragon", "fold", frame) > 0.5) == is_sitting
    glade.reset(scene, [course, *glade.edited_parts(scene)[0]])
    assert marked(scene) != before
    assert not notices(scene)

    course.keyframe_insert('["altitude"]', frame=50)
    with_role(scene, "dragon")[0].animation_data.nla_tracks["Glade Sit"].strips[0].blend_in = 3
    bpy.ops.glade.remove_route()
    add_route([(x, y, 30) for x, y, _ in RING])
    assert matrix_at(scene, "dragon", 250)[2, 3] == pytest.approx(30, abs=0.1)
    assert bpy.data.actions["Edited Dragon Course"].use_fake_user
    assert with_role(scene, "dragon")[0].animation_data.nla_tracks["Edited Sit"].mute
    assert not notices(scene)


def test_a_stop_whose_point_is_deleted_says_where_it_went():
    scene = flat()
    handle = add_route(RING, (3, "roar"))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.curve.select_all(action="DESELECT")
    handle.data.splines[0].bezier_points[2].select_control_point = True
    bpy.ops.curve.delete(type="VERT")
    bpy.ops.object.mode_set(mode="OBJECT")
    glade.rebuild(scene)
    assert "stop Roar is gone, so it is now at point 2" in notices(scene)[0][1]
    scene.glade.stop.at = 1
    glade.rebuild(scene)
    assert not notices(scene)


@pytest.mark.parametrize(
    ("kind", "way_back"), [("bezier_circle", "remove_route"), ("nurbs_path", "remove")]
)
def test_any_curve_is_flown_and_given_back(kind, way_back):
    scene = flat()
    getattr(bpy.ops.curve, f"primitive_{kind}_add")(
        radius=9, location=(3, 2, 12), rotation=(0.2, 0, 1)
    )
    curve = bpy.context.active_object
    line = np.array([curve.matrix_world @ vertex.co for vertex in curve.to_mesh().vertices])
    bpy.ops.glade.use_curve(creature="dragon")
    places = np.array([matrix_at(scene, "dragon", frame)[:3, 3] for frame in range(1, 481, 3)])
    assert distance(line[:, None], places).min(axis=1).max() < 0.8
    getattr(bpy.ops.glade, way_back)()
    assert not [*curve.keys()]
    assert not curve.hide_render


def test_a_stop_keeps_to_its_point_and_a_duplicate_waits_for_a_number():
    scene = flat()
    handle = add_route(RING, (3, "roar"))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.curve.select_all(action="SELECT")
    bpy.ops.curve.subdivide()
    bpy.ops.curve.select_all(action="DESELECT")
    handle.data.splines[0].bezier_points[1].select_control_point = True
    bpy.ops.glade.add_stop(action="hover")
    assert [stop.at for stop in read_route(glade.find_root(scene), handle).stops] == [5, 2]
    select(duplicate(handle, (8, 0)))
    glade.rebuild(scene)
    assert len(with_role(scene, "dragon")) == 1
    scene.glade.route.index, scene.glade.route.loop = 2, False
    scene.glade.stop.action, scene.glade.stop.seconds = "look", 2
    glade.rebuild(scene)
    assert {"Dragon Hover", "Dragon Roar", "Dragon 2 Look", "Dragon 2 Roar"} < marked(scene).keys()


def test_a_recipes_route_is_added_once_and_follows_the_recipe_until_it_is_edited():
    scene = flat()
    handle = add_route(RING, (3, "roar"))
    recipe = whole_recipe(scene, glade.find_root(scene))
    bpy.ops.glade.remove_route()
    faster = replace(recipe, routes=(replace(recipe.routes[0], speed=14.0),))
    for each in (recipe, recipe, faster):
        glade.create(scene, each)
        assert whole_recipe(scene, glade.find_root(scene)).routes == each.routes
    (handle,) = with_role(scene, "route")
    handle.location.x += 3
    glade.create(scene, faster)
    assert with_role(scene, "route") == [handle]
    assert handle.location.x == 3


def test_a_lap_that_overruns_the_loop_says_so_and_the_loop_can_be_lengthened():
    scene = flat()
    handle = add_route([(-40, 0, 25), (0, 30, 18), (30, 0, 0)], (3, "roar"))
    scene.glade.stop.seconds = 4
    glade.rebuild(scene)
    assert not notices(scene), "the manual's example fits"
    handle.scale = (3, 3, 3)
    glade.rebuild(scene)
    assert "jumps when the Loop of 20 s" in notices(scene)[0][1]
    bpy.ops.glade.fit_loop()
    frames = 1, 1 + round(24 * scene.glade.timeline.loop)
    assert np.allclose(*(matrix_at(scene, "dragon", f) for f in frames), atol=0.01)
    assert not notices(scene)


@pytest.mark.every_blender
def test_two_dragons_look_at_one_another(capfd):
    scene = flat()
    routes = [add_route([(x, -40, 20), (x, 40, 20)], loop=False) for x in (-8, 8)]
    dragons = [with_key(scene.objects, key) for key in ("dragon", "dragon/1")]

    def bearings():
        scene.frame_set(80)
        rigs = (evaluated(with_key(scene.objects, f"{key}/rig")) for key in ("dragon", "dragon/1"))
        return [
            (rig.matrix_world.to_3x3() @ rig.pose.bones["head"].y_axis).normalized().x
            for rig in rigs
        ]

    assert bearings() == pytest.approx([0, 0], abs=0.1)
    for route, other in zip(routes, dragons[::-1], strict=True):
        route["glade_look_at"] = other
    glade.rebuild(scene)
    assert (np.array(bearings()) * (1, -1) > 0.6).all()
    assert "cycle" not in "".join(capfd.readouterr()).lower()
    assert glade.edited_parts(scene) == ([], [])


def test_the_artists_model_plays_its_own_clips_on_a_route(tmp_path):
    scene = flat()
    add_route(RING, (3, "roar"), (3, "sleep"))
    build_bird()
    action("Beat", 1, 1), action("Rest", 2, 2), action("Roar", 3, 5)
    select(scene.objects["Rig"])
    bpy.ops.glade.use_my_model(circling="Beat", resting="Rest", roaring="Roar")
    roar, sleep = (marked(scene)[f"Dragon {name}"] for name in ("Roar", "Sleep"))
    with on_a_farm(scene, tmp_path) as scene:

        def lift(frame):
            scene.frame_set(frame)
            return evaluated(scene.objects["Rig"]).pose.bones["Wing.L"].location.y

        assert [*map(lift, (1, roar - 15, sleep + 510, 481))] == pytest.approx(
            [1, 2, 2, 1], abs=0.02
        )
        assert 3 <= lift(roar + 30) <= 5
    bpy.ops.glade.release_model()
    assert not scene.objects["Rig"].animation_data.nla_tracks


@pytest.mark.every_blender
def test_keys_made_on_a_mounted_model_outlast_its_release():
    scene = flat("dragon")
    build_bird()
    rig, own = scene.objects["Rig"], action("Beat", 1, 1)
    assign_action(rig, own)
    bpy.ops.glade.use_my_model(circling="Beat")
    rig.pose.bones["Body"].keyframe_insert("location", frame=1)
    keys = rig.animation_data.action
    bpy.ops.glade.release_model()
    assert rig.animation_data.action == own != keys
    assert rig.animation_data.nla_tracks[0].strips[0].action == keys


def test_each_dragon_raises_a_gust_and_scares_the_butterflies():
    scene = flat("butterflies", butterflies__count=3, dragon__count=2)
    flies = with_role(scene, "butterfly")

    def places(frame):
        scene.frame_set(frame)
        return np.array([evaluated(fly).matrix_world.translation for fly in flies])

    x, y, _ = places(1).mean(axis=0)
    add_route([(x - 40, y, 30), (x - 3, y, 0), (x - 3, y + 50, 40)], (2, "sit"), loop=False)
    add_route([(x + 60, y, 60), (x + 3, y, 0)], (2, "sit"), loop=False)
    scene.glade.route.start = 400
    glade.rebuild(scene)
    landings = [marked(scene)[f"{name} Sit"] - 46 for name in ("Dragon", "Dragon 2")]
    fled = []
    for frame, key, suffix, other in zip(
        landings, ("dragon", "dragon/1"), ("", "_2"), ("_2", ""), strict=True
    ):
        fled.append((places(frame), place := matrix_at(scene, key, frame)[:3, 3]))
        assert shared(scene, f"downwash{suffix}") > 0.8
        assert shared(scene, f"downwash{other}") == 0
        assert shared(scene, f"dragon_position{suffix}")[:] == pytest.approx(place, abs=1e-3)
    change(scene, dragon__enabled=False)
    for frame, (fleeing, dragon) in zip(landings, fled, strict=True):
        assert (distance(fleeing, dragon) > distance(places(frame), dragon) + 1.5).all()


def test_a_wrong_choice_is_named_and_changes_nothing():
    scene = flat()
    with pytest.raises(RuntimeError, match="Select a route"):
        bpy.ops.glade.add_stop()
    add_route(RING)
    before = sorted(scene.objects.keys()), whole_recipe(scene, glade.find_root(scene))
    for operator, options, cause in (
        ("add_stop", {"at": 5}, "only 4 points"),
        ("add_stop", {"action": "wave"}, "one of a dragon's"),
        ("add_route", {"index": 1}, "has a route already"),
        (
            "add_route",
            {"points": [{"name": "", "location": (0, 0, 0), "pressure": 1}]},
            "2 or more",
        ),
        ("end_at_door", {}, "no fairy's home"),
        ("use_curve", {}, "not yet a route"),
        ("remove_stop", {}, "no stops"),
    ):
        with pytest.raises(RuntimeError, match=cause):
            getattr(bpy.ops.glade, operator)(**options)
    assert (sorted(scene.objects.keys()), whole_recipe(scene, glade.find_root(scene))) == before


def test_creatures_that_are_switched_on_in_a_valley_find_routes_and_landings():
    values = {"terrain__landform": "valley", "terrain__size": 120, "terrain__compose": False}
    scene = only("terrain", "dragon", "fairy", **values, dragon__count=2, fairy__size=0.3)
    assert not with_key(scene.objects, "fairy/0/path")
    for key, marker in (
        ("dragon", "Dragon Sit"),
        ("dragon/1", "Dragon 2 Roar"),
        ("fairy/0", "Fairy Wave"),
    ):
        _, low = soles(scene, key, marked(scene)[marker] + 10)
        assert max(abs(height_under(scene, sole)) for sole in low) < 0.03
        places = np.array([matrix_at(scene, key, frame)[:3, 3] for frame in range(1, 482, 12)])
        assert places[0] == pytest.approx(places[-1], abs=0.01)
        assert all(z > ground_height(scene, x, y) - 0.05 for x, y, z in places)
        assert np.ptp(places[:, 2]) > (1 if key == "fairy/0" else 10)
    change(scene, dragon__count=1, dragon__lands_once=True, dragon__landing_frame=700)
    places = np.array(
        [matrix_at(scene, "dragon", frame)[:3, 3] for frame in (1, 3, 670, 700, 2000)]
    )
    assert distance(places[0], places[1]) > 0.3
    assert places[2, 2] > places[3, 2] + 0.3
    assert places[3] == pytest.approx(places[4], abs=0.01)
