"""Whatever the glade's materials follow can itself follow a path."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    on_a_farm,
    select,
)
from glades import empty_scene, evaluated, only, shared, with_key, with_role
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.node_groups.shell import UNPAIRED

pytestmark = pytest.mark.every_blender


def add_path(scene):
    """From (0, 5, 2) to (10, 5, 2), over frames 1 to 11."""
    curve = bpy.data.curves.new("Route", "CURVE")
    curve.dimensions, curve.use_path, curve.path_duration = "3D", True, 10
    points = curve.splines.new("POLY").points
    points.add(1)
    points[0].co, points[1].co = (0, 5, 2, 1), (10, 5, 2, 1)
    curve.driver_add("eval_time").driver.expression = "frame - 1"
    path = bpy.data.objects.new("Route", curve)
    scene.collection.objects.link(path)
    return path


def follow(scene, obj, by="constraint"):
    obj.driver_remove("location")
    obj.location = (0, 0, 0)
    if by == "parent":
        obj.parent = add_path(scene)
    else:
        obj.constraints.new("FOLLOW_PATH").target = add_path(scene)


def check_follows(scene, name, capfd):
    for frame in (9, 3, 6):
        scene.frame_set(frame)
        assert shared(scene, name)[:] == pytest.approx((frame - 1, 5, 2), abs=1e-3)
    assert "cycle" not in "".join(capfd.readouterr()).lower()


@pytest.mark.parametrize("by", ["constraint", "parent"])
def test_the_gust_follows_a_dragon_on_a_path(by, capfd, tmp_path):
    scene = only("dragon", "butterflies", butterflies__count=1)
    follow(scene, with_role(scene, "dragon")[0], by)
    check_follows(scene, "dragon_position", capfd)
    with on_a_farm(scene, tmp_path) as scene:
        check_follows(scene, "dragon_position", capfd)
        place = evaluated(with_role(scene, "dragon")[0]).matrix_world.translation
        assert place[:] == pytest.approx((5, 5, 2), abs=1e-3)


def test_a_pusher_and_a_sun_follow_paths_and_the_artists_world_is_left_alone(capfd):
    scene = empty_scene()
    scene.world = world = bpy.data.worlds.new("Mine")
    ball, sun = add_box(), bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    scene.collection.objects.link(sun)
    bpy.ops.glade.create(preset="foliage_only")
    glade.find_root(scene)["own_pusher_3"] = ball
    glade.rebuild(scene)
    follow(scene, ball)
    follow(scene, sun)
    sun.constraints.new("TRACK_TO").target = add_box("Subject")
    check_follows(scene, "pusher_3", capfd)
    toward = Vector((5, 5, 2)).normalized()
    assert shared(scene, "key_direction")[:] == pytest.approx(toward[:], abs=1e-3)
    assert (scene.world, world.animation_data, [*world.keys()]) == (world, None, [])
    glade.remove(scene)
    assert not [*bpy.data.speakers, *(name for name in scene.keys() if "glade_" in name)]  # noqa: SIM118


def test_a_whole_glade_and_its_fairy_follow_paths(capfd):
    scene = only("fairy", "fireflies", fireflies__count=2, fireflies__lights=0)
    follow(scene, glade.find_root(scene))
    check_follows(scene, "root_origin", capfd)
    fairy = with_role(scene, "fairy")[0]
    fairy.parent = None
    follow(scene, fairy)
    check_follows(scene, "root_origin", capfd)
    swarm = evaluated(with_key(scene.objects, "swarm")).matrix_world.translation
    assert swarm[:] == pytest.approx((5, 5, 2), abs=1e-3)


def test_a_material_of_the_artists_can_read_a_place_from_the_scene():
    scene, material = only("dragon"), bpy.data.materials.new("Mine")
    node = shader_tree(material).nodes.new("ShaderNodeAttribute")
    node.attribute_type, node.attribute_name = "VIEW_LAYER", "glade_dragon_position"
    add_box().data.materials.append(material)
    glade.rebuild(scene)
    scene.frame_set(30)
    place = evaluated(with_role(scene, "dragon")[0]).location
    assert evaluated(scene)["glade_dragon_position"][:] == pytest.approx(place[:], abs=1e-3)
    assert node.attribute_name == "glade_dragon_position"


def described(tree):
    ends = ((k.from_node, k.from_socket, k.to_node, k.to_socket) for k in tree.links)
    return sorted(tuple(end.name for end in link) for link in ends)


def test_a_rebuild_upgrades_a_look_that_an_earlier_glade_applied_and_keeps_its_links(capfd):
    scene, box = only("dragon"), add_box()
    select(box)
    bpy.ops.glade.apply_look()
    tree = box.material_slots[0].material.node_tree
    group = next(n for n in tree.nodes if n.type == "GROUP" and "Shader" in n.inputs)
    bare = tree.nodes.new("ShaderNodeShaderToRGB")
    tree.links.new(group.inputs[0].links[0].from_socket, bare.inputs[0])
    tree.links.new(bare.outputs[0], group.outputs[0].links[0].to_socket)
    tree.nodes.remove(group)
    for pair in [node for node in tree.nodes if getattr(node, "attribute_name", "") in UNPAIRED]:
        pair.attribute_name, second = UNPAIRED[pair.attribute_name]
        single = tree.nodes.new("ShaderNodeAttribute")
        single.attribute_type, single.attribute_name = "VIEW_LAYER", second
        for target in [link.to_socket for link in pair.outputs["Alpha"].links]:
            tree.links.new(single.outputs[2], target)
    readers = [node for node in tree.nodes if "glade_places" in getattr(node, "attribute_name", "")]
    paths = [node.attribute_name for node in readers]
    for node in readers:
        node.attribute_name = node.attribute_name.split('"')[-2]
    glade.reconnect(scene)
    assert np.any(evaluated(scene)["glade_root_x"]), "it shows as before until the rebuild"
    links = described(tree)

    glade.rebuild(scene)
    assert described(tree) == links
    assert [node.attribute_name for node in readers] == paths
    assert tree.nodes["Shader to RGB"].node_tree["glade_key"] == "lamp_light"
    follow(scene, glade.find_root(scene))
    check_follows(scene, "root_origin", capfd)


def test_a_glade_that_the_first_release_saved_follows_a_path_after_a_rebuild(repository, capfd):
    bpy.ops.wm.open_mainfile(filepath=str(repository / "tests/released/0.1.0/worked-4.3.blend"))
    scene = bpy.context.scene
    bpy.ops.glade.rebuild()
    follow(scene, with_role(scene, "dragon")[0])
    check_follows(scene, "dragon_position", capfd)
    for material in (scene.objects["Kite"].active_material, with_key(bpy.data.materials, "ground")):
        assert material.node_tree.nodes["Shader to RGB"].node_tree["glade_key"] == "lamp_light"
    assert evaluated(scene.world)["glade_world_light"] == 1
