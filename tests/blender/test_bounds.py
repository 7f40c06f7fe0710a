"""Cliffs, fences, walls and areas in a scene, as an artist draws, moves and deletes them."""

import bpy
import numpy as np
import pytest
from artist import _registered, roots  # noqa: F401
from drawing import blank, differences_from_fresh, draw
from glades import attribute, empty_scene, grow, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.rebuild.handles import borrow_curve, give_curve_back, write_settings
from glade.glade_addon.recipe import Feature
from glade.glade_addon.systems.areas.settings import AreaFeature


def spots(scene, *roles):
    scene.view_layers[0].update()
    shown = [obj for role in roles for obj in with_role(scene, role) if not obj.hide_render]
    return np.array([obj.matrix_world.translation[:2] for obj in shown]).reshape(-1, 2)


@pytest.mark.every_blender
def test_gates_come_and_go_and_grass_grows_under_a_fence_and_on_a_cliff_but_not_in_a_wall():
    scene = blank(grass__focus=0.0, grass__blades=40_000)
    fence = draw("fence", [(-12, -6), (12, -6)])
    draw("wall", [(-12, 0), (12, 0)])
    draw("cliff", [(-25, 8), (25, 8)])
    path = draw("path", [(4, -10), (6, 4)])
    assert len(with_role(scene, "gate")) == 2
    x, y, z = roots(scene).T
    is_beside = (x > -11) & (x < 2)
    assert (is_beside & (np.abs(y + 6) < 0.08)).any()
    assert not (is_beside & (np.abs(y) < 0.27)).any()
    on_lip = z[is_beside & (y > 9.3) & (y < 10)]
    assert len(on_lip) > 20
    assert on_lip == pytest.approx(3, abs=0.45)
    (rock,) = with_role(scene, "cliff_rock")
    assert attribute(rock, "position")[:, 2].max() == pytest.approx(3, abs=0.45)

    write_settings(fence, {"style": "hedge"})
    glade.rebuild(scene)
    assert (len(with_role(scene, "hedge_leaves")), with_role(scene, "fence_timber")) == (1, [])
    assert differences_from_fresh(scene) == []
    path.location.x += 15
    glade.rebuild(scene)
    assert with_role(scene, "gate") == []


def test_a_clearing_takes_the_woods_and_their_shade_but_no_grass_and_gives_them_back():
    off = {f"{name}__enabled": False for name in ("fairy", "dragon", "butterflies", "snake")}
    scene = grow(trees__count=30, trees__bushes=20, trees__leaf_density=0.1, **off)
    bpy.ops.glade.add_layer(asset="bush")
    scene.glade.layers[0].density = 0.1
    glade.rebuild(scene)
    (terrain,), (layer,) = with_role(scene, "terrain"), with_role(scene, "layer")

    def inside(points):
        return (np.abs(points[:, :2] - (0, 18)) < (20, 6)).all(axis=1)

    def contents():
        counts = [
            inside(p).sum()
            for p in (spots(scene, "tree", "bush"), read_points(layer.data).positions)
        ]
        light = attribute(terrain, "colour")[inside(attribute(terrain, "position")), 1].mean()
        return counts, light, len(roots(scene))

    counts, light, blades = contents()
    tree = next(obj for obj in with_role(scene, "tree") if inside(np.array([obj.location]))[0])
    tree["note"] = "the artist's"
    assert min(counts) > 2
    area = draw("area", [(-24, 9), (0, 9), (24, 9), (24, 27), (0, 27), (-24, 27)])
    left, lighter, more_blades = contents()
    assert left == [1, 0]
    assert lighter > 1.05 * light
    assert more_blades >= blades
    assert not area.evaluated_get(scene.view_layers[0].depsgraph).to_mesh().polygons

    assert (tree["note"], tree.hide_render) == ("the artist's", False)

    bpy.data.objects.remove(area)
    glade.rebuild(scene)
    assert contents() == (counts, light, blades)


def test_the_composed_path_gets_a_gate_and_trees_keep_clear_of_a_fence():
    off = {f"{name}__enabled": False for name in ("fairy", "dragon", "butterflies", "snake")}
    scene = grow(trees__leaf_density=0.1, **off)
    (path,) = with_role(scene, "path")
    knots = path.data.splines[0].bezier_points
    x, y = knots[len(knots) // 2].co[:2]
    draw("wall", [(x - 2.5, y), (x + 2.5, y)])
    assert len(with_role(scene, "gate")) == 1
    tree = spots(scene, "tree")[-1]
    draw("fence", [tree - (2, 0), tree + (2, 0)])
    assert np.hypot(*(spots(scene, "tree") - tree).T).min() > 1


def test_on_the_artists_own_ground_they_stand_on_it_and_leave_it_whole():
    scene = blank(grass__blades=2000)
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, 2), rotation=(0, -0.1, 0))
    own = glade.find_root(scene)["own_ground"] = bpy.context.object
    draw("cliff", [(-15, 4), (15, 4)])
    draw("fence", [(-12, -6), (12, -6)])

    def heights(role):
        x, _, z = attribute(with_role(scene, role)[0], "position").T
        return z - 2 - np.tan(0.1) * x

    assert (heights("fence_timber").min(), heights("fence_timber").max()) == pytest.approx(
        (-0.35, 1.25), abs=0.15
    )
    assert heights("cliff_rock").min() < 0
    assert heights("cliff_lip").max() == pytest.approx(3, abs=0.4)
    assert heights("terrain").max() > 2.5
    assert [vertex.co.z for vertex in own.data.vertices] == [0] * 4


def test_the_artists_filled_curve_shows_as_wires_only_while_it_is_an_area():
    empty_scene()
    bpy.ops.curve.primitive_bezier_circle_add(radius=5)
    ring = bpy.context.object
    ring.data.dimensions, ring.data.fill_mode = "2D", "BOTH"
    borrow_curve(ring, Feature("area", AreaFeature(), id=1))
    assert ring.display_type == "WIRE"
    give_curve_back(ring)
    assert (ring.display_type, ring.data.fill_mode) == ("TEXTURED", "BOTH")
