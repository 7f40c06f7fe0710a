"""The levels of water that an export lists for the mirrors."""

import bpy
import numpy as np
import pytest
from exports import add_quad, exported, tiny
from glades import add_ball, with_role

from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.geometry.maths import lifted
from glade.glade_addon.geometry.mesh import joined
from glade.glade_addon.geometry.modelling import sheet


def grid(low, width, height):
    steps = np.linspace(0, width, 21)
    return sheet(lifted(np.stack(np.meshgrid(steps, steps), axis=-1) + low, height))


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    scene = tiny("pond", "sky", pond__reeds=0, pond__stones=0, pond__lilies=0)
    [pond] = with_role(scene, "pond")
    pond.location = (0, 0, 0)
    water = pond.active_material
    for place in ((30, 0, 0.03), (0, 30, 2)):
        copy = bpy.data.objects.new("Copy", pond.data)
        scene.collection.objects.link(copy)
        copy.location, copy["glade_sky_mirror"] = place, 1.0
    lakes = add_quad(scene, "Joined lakes", water)
    write_mesh(lakes.data, joined([grid((100, 0), 400, 5), grid((-50, 0), 4, 5.3)]))
    add_quad(scene, "Upright", water).rotation_euler.x = np.pi / 2
    add_ball(scene, (0, 0, 9), 1, water)
    return exported(scene, tmp_path_factory.mktemp("water"))


@pytest.fixture
def index(export):
    return export.index


@pytest.mark.quick
def test_each_level_is_listed_once_and_nothing_that_is_not_level(index):
    heights = [level["height"] for level in index["mirrors"]]
    assert heights == pytest.approx([0, 2, 5, 5.3], abs=0.031)


def test_ponds_on_one_level_share_its_entry(index):
    level = index["mirrors"][0]
    centres = sorted((tile["low"][0] + tile["high"][0]) / 2 for tile in level["tiles"])
    assert centres == pytest.approx([0, 30], abs=1)
    assert level["low"][0] < -3 < 33 < level["high"][0]


def test_a_lake_is_cut_into_tiles_that_cover_it(index):
    tiles = index["mirrors"][2]["tiles"]
    sizes = np.array([np.subtract(tile["high"], tile["low"])[:2] for tile in tiles])
    assert len(tiles) == 64
    assert sizes.max() <= 80
    assert sizes.prod(axis=1).sum() >= 400**2


def test_water_with_no_probe_in_blender_can_still_take_the_true_mirror(export, index):
    [water] = [material for material in index["materials"] if material["name"] == "Glade Water"]
    assert water["mirror"]
    assert water["has_sky"]
    surface = (export.folder / water["shader"]).read_text().partition("void glade_surface")[2]
    assert "glade_sky_colour(" not in surface.partition("\n}")[0]
    assert not [line for line in index["report"] if "Glade Water" in line["text"]]
