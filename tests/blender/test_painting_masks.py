"""The brush on layers, on the ground's materials and on biomes."""

import bpy
import numpy as np
import pytest
from artist import (  # noqa: F401
    _no_traceback,
    _registered,
    add_plane,
    reopened,
    select,
    stroke,
    within,
)
from glades import attribute, with_role
from layered import add_layer, bare_glade, feet

from glade.glade_addon.rebuild.stored_masks import load_mask, mask_names
from glade.glade_addon.scene import find_root

HERE, THERE = (-10, 5), (12, -8)


def dab(place, name, mode="add", **options):
    stroke((*place, 0), layer_name=name, mode=mode, radius=5, falloff=0.05, **options)


def density(name, place):
    return within(feet(name), place, 4.5).sum() / (np.pi * 4.5**2)


def elsewhere(name):
    return feet(name)[~within(feet(name), HERE, 5.5)].tolist()


@pytest.mark.every_blender
@pytest.mark.parametrize(
    ("keys", "added"), [({}, 4), ({"painted": True}, 2), ({"slope": (40, 90)}, 2)]
)
def test_add_grows_and_erase_clears_a_layer_there_and_nowhere_else(keys, added):
    bare_glade(terrain__size=40)
    add_layer("toadstool", name="Caps", density=2, **keys)
    before = elsewhere("Caps")
    dab(HERE, "Caps")
    assert density("Caps", HERE) == pytest.approx(added, rel=0.12)
    assert elsewhere("Caps") == before
    dab(HERE, "Caps", invert=True)
    assert density("Caps", HERE) == 0
    dab(HERE, "Caps")
    assert density("Caps", HERE) == pytest.approx(2, rel=0.12)
    assert elsewhere("Caps") == before
    bpy.ops.glade.remove_paint()
    assert density("Caps", HERE) == pytest.approx(added - 2, rel=0.12)


def test_paint_outlasts_changes_and_goes_with_its_layer(tmp_path):
    scene = bare_glade()
    layer = add_layer("rock", density=1, painted=True)
    number = layer.id
    dab(HERE, "Rock")
    layer.name = "Cairn"
    assert scene.glade.brush.layer_name == "Cairn"
    scene.glade.seed, scene.glade.terrain.size = 9, 90
    bpy.ops.glade.rebuild()
    scene = reopened(tmp_path / "painted.blend")
    bpy.ops.glade.duplicate_layer()
    for name in ("Cairn", "Cairn 2"):
        assert density(name, HERE) == pytest.approx(1, rel=0.15)
        assert not elsewhere(name)
    scene.glade.layers.clear()
    assert add_layer("rock", density=1, painted=True).id == number
    assert (len(feet("Rock")), scene.glade.brush.layer_name) == (0, "")
    dab(HERE, "Rock")
    bpy.ops.glade.remove()
    assert not bpy.data.meshes


def test_the_size_mode_enlarges_copies_and_moves_none():
    scene = bare_glade()
    add_layer("toadstool", density=0.5, size=(1, 1))
    before = feet("Toadstool")
    dab(HERE, "Toadstool", "height")
    mesh = with_role(scene, "layer")[0].data
    sizes = np.array([each.value for each in mesh.attributes["size"].data])
    points = np.array([vertex.co for vertex in mesh.vertices])
    assert sizes[within(points, HERE, 4.5)].min() > 1.2
    assert np.allclose(sizes[~within(points, HERE, 5.5)], 1)
    assert feet("Toadstool").tolist() == before.tolist()


def test_one_biome_or_material_takes_the_place_of_another():
    scene = bare_glade()
    for first, second in (("ground/sand", "Leaf Litter"), ("biome/wheat_field", "poppy_field")):
        dab(HERE, first)
        dab(THERE, first)
        dab(HERE, second)
    root, places = find_root(scene), np.array([HERE, THERE])
    assert {
        name: load_mask(root, name).at(places).round(3).tolist() for name in mask_names(root)
    } == {
        "biome/poppy_field": [1, 0],
        "biome/wheat_field": [0, 1],
        "ground/litter": [1, 0],
        "ground/sand": [0, 1],
    }
    (terrain,) = with_role(scene, "terrain")
    sand, points = attribute(terrain, "ground_sand"), attribute(terrain, "position")
    assert sand[within(points, THERE, 4)].min() > 0.9
    assert not sand[within(points, HERE, 4)].any()
    wheat = [layer for layer in scene.glade.layers if layer.biome == "wheat_field"]
    points = np.vstack([feet(layer.name) for layer in wheat])
    assert within(points, THERE, 4).sum() > 20
    assert not within(points, HERE, 4).any()


def test_fill_and_clear_follow_a_vertex_group():
    scene = bare_glade()
    add_layer("toadstool", density=0.5, painted=True)
    (terrain,) = with_role(scene, "terrain")
    east = [vertex.index for vertex in terrain.data.vertices if vertex.co.x > 0]
    terrain.vertex_groups.new(name="East").add(east, 1, "REPLACE")
    select(terrain)
    scene.glade.brush.layer_name = "Toadstool"
    bpy.ops.glade.fill()
    assert len(feet("Toadstool")) == pytest.approx(1800, rel=0.05)
    bpy.ops.glade.clear(vertex_group="East")
    assert len(feet("Toadstool")) == pytest.approx(900, rel=0.06)
    assert feet("Toadstool")[:, 0].max() < 1.5


def test_what_cannot_be_painted_is_refused_by_name_and_layer_takes_over_again():
    scene = bare_glade()
    add_layer("rock", hidden=True)
    for name, mode, message in (
        ("Rokc", "add", "no layer, ground material or biome 'Rokc'.*'Rock'"),
        ("Rock", "add", "'Rock' is hidden"),
        ("moss", "colour", "Colour does not work on Moss"),
    ):
        with pytest.raises(RuntimeError, match=message):
            dab(HERE, name, mode)
    dab(HERE, "moss", surface=add_plane(location=(*HERE, 1)).name)
    assert not mask_names(find_root(scene))
    scene.glade.brush.layer = "terrain"
    assert (scene.glade.brush.layer_name, scene.glade.brush.target) == ("", "terrain")
