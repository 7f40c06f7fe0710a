"""What Solid shading shows with True Colours."""

import bpy
import numpy as np
import pytest
from glades import empty_scene
from PIL import Image

from glade.glade_addon import scene as glade
from glade.glade_addon.authoring import planting
from glade.glade_addon.blender.compat import SOLID_SHOWS_ATTRIBUTES
from glade.glade_addon.recipe import SECTIONS, load_preset
from glade.glade_addon.recipe.designs import TreeDesign
from glade.glade_addon.recipe.toml import with_table
from glade.glade_addon.systems.build import Place

pytestmark = pytest.mark.skipif(
    not SOLID_SHOWS_ATTRIBUTES, reason="This Blender has no True Colours"
)
THINGS = {
    "feature": [
        {"kind": "home", "at": [-8, 0]},
        {"kind": "pond", "at": [0, 0], "radius": 3, "lilies": 0},
        {"kind": "fence", "style": "hedge", "width": 0.5, "points": [[8, -4], [8, 4]]},
    ],
}


def test_roofs_water_hedges_and_crowns_have_their_own_colours(tmp_path):
    values = {f"{name}.enabled": name in ("terrain", "pond", "trees") for name in SECTIONS}
    recipe = load_preset("blank").changed(values | {"terrain.resolution": 65, "trees.far_woods": 0})
    glade.create(scene := empty_scene(), with_table(recipe, THINGS, "test"))
    build = glade.open_build(scene)
    planted = planting.plant(build, "Tree", Place((0, 11, 0)), None)
    planting.give_design(build, planted, TreeDesign())

    scene.camera = bpy.data.objects.new("Above", bpy.data.cameras.new("Above"))
    scene.camera.location.z, scene.camera.data.type, scene.camera.data.ortho_scale = 40, "ORTHO", 32
    scene.collection.objects.link(scene.camera)
    scene.render.engine, scene.display.render_aa = "BLENDER_WORKBENCH", "OFF"
    scene.display.shading.color_type, scene.display.shading.light = "VERTEX", "FLAT"
    scene.render.resolution_x = scene.render.resolution_y = 128
    scene.render.filepath = str(tmp_path / "solid.png")
    bpy.ops.render.render(write_still=True)
    pixels = np.array(Image.open(scene.render.filepath))[::-1, :, :3]

    def share(x, y, channel):
        """Of the 2 m round a place, how much has this as its strongest channel."""
        row, column = 64 + 4 * y, 64 + 4 * x
        near = pixels[row - 4 : row + 4, column - 4 : column + 4].astype(int)
        return np.mean((near.argmax(axis=2) == channel) & (np.ptp(near, axis=2) > 30))

    assert share(-8, 0, 0) > 0.5
    assert min(share(0, 0, 2), share(8, 0, 1), share(0, 11, 1)) > 0.9
