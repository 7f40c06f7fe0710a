"""A layer's mix, spacing, clumps, bedding and floors, and what a change to one leaves alone."""

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_collection, add_plane  # noqa: F401
from exports import exported
from glades import attribute, change, with_role
from layering import (
    HILLY,
    PATH,
    all_copies,
    degrees_from,
    feet,
    gaps,
    grow,
    layer,
    standing,
    under,
)

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import load_recipe, recipe_text
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.systems.layers import build as layers_build
from glade.glade_addon.systems.layers.picked import COPY_ID, with_picked
from glade.glade_addon.systems.layers.standing import layer_trees
from glade.glade_addon.systems.trees.species import SPECIES
from glade.glade_addon.systems.weather.roofs import FRAME

FLAT = {"terrain.relief": 0}


def least_gaps(points):
    return (gaps(points, points) + 1e9 * np.eye(len(points))).min(axis=1)


@pytest.mark.every_blender
def test_several_assets_get_their_shares_however_they_are_written():
    ways = '"toadstool: 3, log"', "{ toadstool = 3, log = 1 }", '["log", "toadstool"]'
    tables = (
        f'[[layer]]\nname = "{n}"\nasset = {way}\ndensity = 0.5\n' for n, way in enumerate(ways)
    )
    scene = grow(*tables, values=HILLY)
    models = {"0": [], "1": [], "2": []}
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance:
            is_log, is_upright = "Log" in each.object.name, not any(each.matrix_world.col[2][:2])
            models[each.parent["glade_layer"]].append((is_log, is_upright))
    for found, share in zip(map(np.array, models.values()), (0.25, 0.25, 0.5), strict=True):
        assert (len(found), found[:, 0].mean()) == pytest.approx((1800, share), rel=0.1)
        assert found[~found[:, 0], 1].all()
        assert found[found[:, 0], 1].mean() < 0.3
    assert glade.edited_parts(scene) == ([], [])


def test_spacing_holds_across_cells_and_neither_it_nor_clumping_costs_density():
    keys = {
        "Loose": {"spacing": 0.5},
        "Tight": {"spacing": 1.05},
        "Clumped": {"clumping": 1},
        "Both": {"spacing": 0.7, "clumping": 1, "clump_size": 4},
    }
    tables = (layer("toadstool", 0.5, name=name, **each) for name, each in keys.items())
    grow(*tables, layer("toadstool", 9, name="Full", spacing=8), values=FLAT)
    found = {name: matrices[:, :3, 3] for name, matrices in all_copies().items()}
    for name, each in keys.items():
        assert len(found[name]) == pytest.approx(1800, rel=0.06), name
        assert least_gaps(found[name]).min() > each.get("spacing", 0) - 1e-4, name
    assert (least_gaps(found["Full"]).min() > 8, len(found["Full"]) > 28) == (True, True)
    crowding = {name: (gaps(found[name], found[name]) < 1).sum() / 1800 - 1 for name in keys}
    assert crowding["Clumped"] > 2 * crowding["Loose"]


def test_with_spacing_a_change_elsewhere_or_a_new_layer_moves_nothing():
    keys = {"spacing": 1.2, "clumping": 0.3, "path": [2, 10_000]}
    scene = grow(PATH, layer("fern", 0.3, **keys), values=FLAT)
    before, far = standing("Fern"), standing("Fern", lambda point: point[1] > -5)
    grow(layer("boulder", 0.1), layer("sapling", 0.02), scene=scene, values=FLAT)
    assert standing("Fern") == before
    with_role(scene, "path")[0].location.y -= 6
    glade.rebuild(scene)
    assert standing("Fern") != before
    assert standing("Fern", lambda point: point[1] > -5) == far


def test_copies_shrink_at_an_edge_tilt_and_sink_as_asked():
    rule = {"height": [2, 100], "height_edge": 2, "size": [1, 1]}
    scene = grow(
        layer("toadstool", 1, name="Shrunk", shrink=0.8, **rule),
        layer("toadstool", 0.2, name="Posed", tilt=0.5, sink=0.1, size=[2, 2]),
        layer("rock", 0.05, tilt=0),
        values=HILLY | {"terrain.resolution": 129},
    )
    shrunk, posed, rocks = (all_copies()[name] for name in ("Shrunk", "Posed", "Rock"))
    assert shrunk[shrunk[:, 2, 3] > 2, 2, 2] == pytest.approx(1)
    assert 0.2 < shrunk[:, 2, 2].min() < shrunk[shrunk[:, 2, 3] < 1, 2, 2].max() < 0.61
    heights, normals = under(scene, posed[:, :3, 3])
    assert heights - posed[:, 2, 3] == pytest.approx(0.2, abs=2e-3)
    tilts, slopes = (degrees_from(each, (0, 0, 1)) for each in (posed[:, :3, 2] / 2, normals))
    assert tilts.sum() / slopes.sum() == pytest.approx(0.5, abs=0.03)
    assert rocks[:, :2, 2] == pytest.approx(0, abs=1e-5)


def test_on_a_steep_slope_a_trunk_stands_upright_with_no_gap_under_it():
    steep = layer("thick", 0.03, slope=[35, 60], slope_edge=0)
    scene, rims = grow(steep, values=HILLY | {"terrain.relief": 20}), []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.object.get("glade_role") == "trunk":
            matrix, points = (
                np.array(each.matrix_world),
                attribute(each.object.original, "position"),
            )
            assert matrix[:2, 2] == pytest.approx(0, abs=1e-5)
            rims.append(points[points[:, 2] < -0.45] @ matrix[:3, :3].T + matrix[:3, 3])
    assert len(rims) > 10
    lowest = np.vstack(rims)
    lowest = lowest[np.abs(lowest[:, :2]).max(axis=1) < 29.9]
    assert (lowest[:, 2] < under(scene, lowest)[0]).mean() > 0.98


def test_a_layer_gives_way_to_the_rocks_above_it_in_the_list_alone():
    rocks = {"density": 0.05, "size": [2, 2]}
    grow(
        layer("rock", name="Above", **rocks),
        layer("toadstool", 1, give_way=True),
        layer("rock", name="Below", **rocks),
        values=FLAT,
    )
    assert 1 < gaps(feet("Toadstool"), feet("Above")).min() < 1.5
    assert gaps(feet("Toadstool"), feet("Below")).min() < 0.2


def test_layers_stand_on_each_floor_of_a_level_and_trees_need_headroom():
    scene, level = grow(values=FLAT), add_collection("Level")
    add_plane("Lower", 5, collection=level, location=(50, 0, 4))
    add_plane("Upper", 5, collection=level, location=(50, 0, 7))
    add_plane("Ramp", 5, collection=level, location=(50, 20, 9), rotation_euler=(1.2, 0, 0))
    add_plane("Paving", 5, collection=level, location=(0, 0, 0.3))
    glade.find_root(scene)["own_level"] = level
    tables = [layer("toadstool", 2), layer("thick", 0.1, on="level", size=[1, 1])]
    tables += [layer("rock", 1, slope=[60, 80]), layer("fern", 0.1, on="ground")]
    grow(*tables, scene=scene, values=FLAT)
    caps, trees, rocks, ferns = map(feet, ("Toadstool", "Thick", "Rock", "Fern"))
    storeys = [np.isclose(caps[:, 2], height).sum() for height in (4, 7)]
    assert storeys == pytest.approx([200, 200], rel=0.1)
    assert (caps[:, 0] > 30).sum() == sum(storeys)
    assert caps[np.abs(caps[:, :2]).max(axis=1) < 5, 2] == pytest.approx(0.3)
    assert np.unique(trees[:, 2].round(2)) == pytest.approx([0.3, 7])
    assert len(rocks) == pytest.approx(100 * np.cos(1.2), rel=0.2)
    assert rocks[:, 1].min() > 15
    assert 5 < np.abs(ferns[:, :2]).max(axis=1).min() < np.abs(ferns[:, :2]).max() < 30
    change(scene, terrain__enabled=False)
    assert len(feet("Toadstool")) == pytest.approx(600, rel=0.1)


def test_a_hidden_layer_is_nowhere_but_solo_only_clears_the_viewport(tmp_path):
    tables = layer("rock", 0.01), layer("log", 0.01), layer("toadstool", 0.1, near="Log")
    scene = grow(*tables, values=FLAT | {"sky.enabled": False})
    scene.frame_end, before = 2, standing("Toadstool")
    scene.glade.layers["Log"].hidden = scene.glade.layers["Toadstool"].solo = True
    glade.rebuild(scene)
    assert ([*all_copies()], standing("Toadstool")) == (["Toadstool"], before)
    assert [obj.name for obj in with_role(scene, "layer") if obj.hide_render] == ["Log"]
    tables = exported(scene, tmp_path / "out").played.with_role("scatters", "layer")
    assert {table["name"].split()[0] for table in tables} == {"Rock", "Toadstool"}
    scene.glade.layers["Log"].hidden = scene.glade.layers["Toadstool"].solo = False
    glade.rebuild(scene)
    assert (len(all_copies()), glade.edited_parts(scene)) == (3, ([], []))


def test_a_picked_copy_stays_hidden_at_any_density_and_in_a_preset(tmp_path):
    scene = grow(layer("rock", 0.05, spacing=2), values=FLAT)
    before, rocks = standing("Rock"), scene.glade.layers[0]
    rocks.picked = with_picked(rocks, scene.objects["Rock"].data.attributes[COPY_ID].data[7].value)
    glade.rebuild(scene)
    (gone,) = before - standing("Rock")
    assert standing("Rock") < before
    rocks.density = 0.1
    glade.rebuild(scene)
    after = standing("Rock")
    assert before - after == {gone}
    (tmp_path / "saved.toml").write_text(recipe_text(whole_recipe(scene, glade.find_root(scene))))
    glade.remove(scene)
    glade.create(scene, load_recipe(tmp_path / "saved.toml"))
    assert standing("Rock") == after


def test_a_layers_trees_count_as_trees_while_they_are_shown():
    scene = grow(layer("thick", 0.002, size=[1, 1]), values=FLAT | {"weather.drops": 100})
    trees, terrain = feet("Thick"), with_role(scene, "terrain")[0]
    crowns = layer_trees(glade.open_build(scene), "tree")
    assert gaps(trees, crowns).min(axis=1) == pytest.approx(0, abs=1e-3)
    assert crowns[:, 3] == pytest.approx(SPECIES["thick"].radius)
    nodes = gaps(trees, attribute(terrain, "position")).argmin(axis=1)
    assert attribute(terrain, "openness")[nodes].max() < 0.3
    roofs = np.array(bpy.data.images["Glade Roofs"].pixels[:]).max()
    assert glade.find_root(scene)[FRAME][2] + roofs == pytest.approx(crowns[0, 4], rel=0.15)
    scene.glade.layers[0].hidden = True
    glade.rebuild(scene)
    assert attribute(terrain, "openness")[nodes].min() > 0.99
    assert not len(layer_trees(glade.open_build(scene), "tree"))


def test_a_change_places_only_the_layers_that_it_touches(monkeypatch):
    area = '[[feature]]\nkind = "area"\nname = "Plot"\nat = [0, 22]\nradius = 4\n'
    tables = [layer("rock", 0.02), layer("toadstool", 0.5, near="Rock"), layer("log", 0.01)]
    scene, placed = grow(PATH, area, *tables, layer("fern", 1, area="Plot"), values=FLAT), []
    scattered = layers_build.scattered
    monkeypatch.setattr(
        layers_build, "scattered", lambda plan: placed.append(plan.layer.name) or scattered(plan)
    )

    def placed_again():
        placed.clear()
        glade.rebuild(scene)
        return sorted(placed)

    scene.glade.layers["Rock"].density = 0.03
    assert placed_again() == ["Rock", "Toadstool"]
    scene.glade.layers["Rock"].update({"name": "Stones", "tint_variation": 0.5, "solo": True})
    assert placed_again() == []
    with_role(scene, "path")[0].location.y -= 2
    assert placed_again() == ["Log", "Stones", "Toadstool"]


def test_only_a_rule_on_slope_stands_a_tree_on_bare_rock():
    tables = layer("bush", 0.3, name="Free"), layer("bush", 0.3, name="Ruled", slope=[0, 89])
    scene = grow(*tables, values=HILLY | {"terrain.relief": 20, "terrain.swell": 12})
    free, ruled = (degrees_from(under(scene, feet(n))[1], (0, 0, 1)) for n in ("Free", "Ruled"))
    assert (ruled > 50).mean() > 0.1
    assert len(free) > 50
    assert (free > 50).mean() < 0.02
