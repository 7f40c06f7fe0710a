"""Pick, which makes one of a layer's copies an object of the artist's."""

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_box, reopened, select  # noqa: F401
from exports import exported, nearest
from glades import drawn_height, with_role, world_points
from layered import add_layer, bare_glade, copies, feet, shown

from glade.glade_addon.scene import find_root

HILLY = {"terrain__landform": "clearing", "terrain__relief": 14, "terrain__octaves": 2}


def pick(name, **options):
    """Pick the copy nearest to a place, and return the active object."""
    assert bpy.ops.glade.pick(location=(18, 9, 0), layer=name, **options) == {"FINISHED"}
    return bpy.context.view_layer.objects.active


def assert_same(parts, others):
    assert [part[0] for part in sorted(parts)] == [part[0] for part in sorted(others)] != []
    assert np.allclose(
        *([part[1:] for part in sorted(each)] for each in (parts, others)), atol=3e-3
    )


@pytest.mark.every_blender
@pytest.mark.parametrize("asset", ["rock", "slender", "Crate", "rock: 1, fern: 1000"])
def test_the_object_takes_the_copys_very_place_and_no_other_copy_changes(asset, tmp_path):
    scene = bare_glade(**HILLY)
    if asset == "Crate":
        select(add_box("Model"))
        bpy.ops.glade.make_species(name="Crate", kind="prop", count=0)
    root = find_root(scene)
    root.location, root.rotation_euler.z, root.scale = (3, -2, 1), 0.6, (1.5,) * 3
    add_layer(asset, name="Some", density=0.01, sink=0.1)
    before = copies("Some")
    name = pick("Some").name
    scene = reopened(tmp_path / "picked.blend")
    bpy.ops.glade.rebuild()
    obj, left = scene.objects[name], copies("Some")
    assert left < before
    assert_same(shown(lambda each: each == obj), before - left)

    scene.glade.layers.clear()
    bpy.ops.glade.rebuild()
    assert_same(shown(lambda each: each == obj), before - left)
    bpy.ops.glade.remove()
    assert_same(shown(lambda each: each == obj), before - left)


def test_a_picked_copy_stays_out_of_its_layer_follows_the_ground_and_exports(tmp_path):
    scene = bare_glade(**HILLY)
    layer = add_layer("rock", density=0.01)
    before = feet("Rock")
    moved, deleted = pick("Rock"), pick("")
    bpy.data.objects.remove(deleted)
    pick("Rock", delete=True)
    gone = {*map(tuple, before[:, :2])} - {*map(tuple, feet("Rock")[:, :2])}
    assert (len(gone), with_role(scene, "prop")) == (3, [moved])
    moved.location.xy, layer.density, scene.glade.terrain.relief = (-25, 20), 0.02, 20
    bpy.ops.glade.rebuild()
    assert gone.isdisjoint(map(tuple, feet("Rock")[:, :2]))
    assert moved.location.z == pytest.approx(drawn_height(scene, -25, 20), abs=0.01)
    played = exported(scene, tmp_path).played
    origins = np.vstack([*map(played.origins, played.with_role("scatters", "layer"))])
    assert len(origins) == len(feet("Rock"))
    (run,) = played.with_role("objects", "prop")
    assert nearest(world_points(moved), played.object_points(run, 1))[1] < 0.01
    bpy.ops.glade.restore_picked()
    assert gone < {*map(tuple, feet("Rock")[:, :2])}


def test_a_copy_is_picked_from_a_layer_whose_points_were_edited():
    scene = bare_glade()
    add_layer("rock", density=0.01)
    with_role(scene, "layer")[0].data.vertices[0].co.x += 1
    bpy.ops.glade.rebuild()
    before = copies("Rock")
    obj = pick("Rock")
    assert_same(shown(lambda each: each == obj), before - copies("Rock"))


def test_with_nothing_to_pick_it_says_so():
    bare_glade()
    add_layer("rock", hidden=True)
    for name, message in (("", "no copy to pick"), ("Rok", "no layer 'Rok'")):
        with pytest.raises(RuntimeError, match=message):
            pick(name)
