"""The farmland in a scene: its lone trees, and its fields beyond the square."""

import numpy as np
from glades import attribute, empty_scene, with_key, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.systems.terrain.composition import coarse_model_of

LIGHT = {"terrain.size": 120, "terrain.resolution": 65, "grass.enabled": False}
LIGHT |= {"trees.leaf_density": 0.1, "trees.far_woods": 100, "timeline.cameras": False}


def test_its_lone_trees_stand_and_its_fields_and_hedgerows_go_on_past_the_edge():
    glade.create(scene := empty_scene(), load_preset("harvest_fields").changed(LIGHT))
    model = coarse_model_of(glade.open_build(scene))
    (oak,) = (tree for tree in model.trees if tree.name == "Home Oak")
    assert np.allclose(with_key(scene.objects, "tree/home oak").location.xy, oak.point, atol=1e-3)

    (hills,), fields = with_role(scene, "hills"), model.far_fields
    points, colours = attribute(hills, "position")[:, :2], attribute(hills, "colour")
    crops, gaps = fields.at(points)
    is_clear = (gaps > 5) & (np.abs(points).max(axis=1) < 200)
    wheat, pasture = (
        np.median(colours[is_clear & (crops == [*fields.crops].index(name))], axis=0)
        for name in ("ripe_wheat", "pasture")
    )
    assert wheat[0] > wheat[1]
    assert pasture[0] < 0.8 * pasture[1]

    feet = read_points(with_role(scene, "woods")[0].data).positions[:, :2]
    assert (fields.at(feet)[1] < 1).sum() > 100
    assert glade.rebuild(scene) == []
