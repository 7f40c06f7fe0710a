"""Paths' surfaces, bridges and steps in a scene."""

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from drawing import blank, differences_from_fresh, draw, draw_pond
from glades import attribute, change, evaluated, grow, with_key, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.rebuild.handles import write_settings
from glade.glade_addon.systems.terrain.shapes import height_field
from glade.glade_addon.ui.active_entries import active_handle


def made(scene):
    roles = ("bridge", "stepping_stones", "steps", "dirt", "flagstones", "boardwalk")
    return [role for role in roles for _ in with_role(scene, role)]


@pytest.mark.every_blender
def test_crossings_come_change_style_and_go():
    scene = blank(grass__blades=2000)
    draw_pond((-10, 0))
    draw("cliff", [(10, 15), (10, -15)])
    path = draw("path", [(-22, 0), (0, 1), (17, 0)])
    assert made(scene) == ["bridge", "steps", "dirt"]
    # Snow lifts the land by this attribute, and would bury a path that lacked it.
    assert np.median(attribute(with_role(scene, "dirt")[0], "openness")) == pytest.approx(1)

    (verge,) = with_role(scene, "flowers")
    assert len(evaluated(verge).data.polygons)
    assert np.abs(attribute(verge, "position")[:, 1]).max() < 2.7

    name = with_role(scene, "bridge")[0]["glade_crossing"]
    write_settings(path, {"surface": "flagstones", "styles": f"{name}: stones"})
    glade.rebuild(scene)
    assert made(scene) == ["stepping_stones", "steps", "dirt", "flagstones"]
    assert attribute(with_role(scene, "flagstones")[0], "openness").max() == pytest.approx(1)
    for role in made(scene):
        bpy.context.view_layer.objects.active = with_role(scene, role)[0]
        assert active_handle(scene) == path
    assert glade.rebuild(scene) == []
    assert differences_from_fresh(scene) == []

    path.location.y = -27
    glade.rebuild(scene)
    assert made(scene) == ["dirt", "flagstones"]


def test_a_path_and_its_steps_lie_on_the_artists_own_ground():
    scene, mesh = blank(grass__blades=2000, terrain__resolution=65), bpy.data.meshes.new("Own")
    axis = np.linspace(-20, 20, 161)
    write_mesh(mesh, height_field(axis, 0.6 * axis.clip(0, 5) + 0.1 * np.sin(2 * axis[:, None])))
    scene.collection.objects.link(own := bpy.data.objects.new("Own", mesh))
    glade.find_root(scene)["own_ground"] = own
    draw("path", [(-15, -6), (0, 0), (15, 4)])
    assert made(scene) == ["steps", "dirt"]
    for point in attribute(with_role(scene, "dirt")[0], "position")[::20]:
        assert 0 < point[2] - own.ray_cast((*point[:2], 9), (0, 0, -1))[1].z < 0.06


def test_the_composed_path_gets_bridges_and_keeps_their_styles():
    off = ("fairy", "dragon", "butterflies", "snake", "trees", "grass", "flowers", "dressing")
    scene = grow(terrain__resolution=129, **{f"{name}__enabled": False for name in off})
    path = with_key(scene.objects, "path")
    assert made(scene) == []
    draw_pond(path.data.splines[0].bezier_points[1].co[:2], 1.5)
    (bridge,) = with_role(scene, "bridge")
    bpy.context.view_layer.objects.active = bridge
    assert active_handle(scene) == path
    write_settings(path, {"styles": f"{bridge['glade_crossing']}: stones"})
    glade.rebuild(scene)
    assert made(scene) == ["stepping_stones"]
    change(scene, terrain__path_width=1.6)
    assert made(scene) == ["stepping_stones"]
    assert glade.rebuild(scene) == []
