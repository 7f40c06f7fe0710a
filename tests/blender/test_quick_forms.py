"""What is stored or read in a quicker form gives the same values as the plain one."""

import bpy
import numpy as np
import pytest
from glades import change, evaluated, only, shared, with_key, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.geometry.textures import TEXTURES
from glade.node_groups.shell import PAIRS, UNPAIRED

pytestmark = pytest.mark.every_blender


def test_a_pair_holds_the_same_as_its_two_shared_values():
    scene = only("dragon", "sky", "wind", "weather")
    change(scene, sky__hour=9.0, wind__strength=1.7, weather__wetness=0.4, weather__rain=0.3)
    for frame in (1, 40):
        scene.frame_set(frame)
        for path, (first, second) in zip(UNPAIRED, PAIRS.items(), strict=True):
            apart = [*shared(scene, first), shared(scene, second)]
            assert evaluated(scene).path_resolve(path)[:] == pytest.approx(apart), first


def test_a_packed_texture_has_the_painted_pixels_also_after_a_reset():
    scene = only("sky")
    painted, clouds = TEXTURES["clouds"].paint().ravel(), with_key(bpy.data.images, "clouds")

    def error():
        pixels = np.empty(len(clouds.pixels), np.float32)
        clouds.pixels.foreach_get(pixels)
        return np.abs(pixels - painted).max()

    assert error() < 0.51 / 255
    assert glade.edited_parts(scene) == ([], [])
    clouds.pixels.foreach_set(np.zeros(painted.size, np.float32))
    assert glade.edited_parts(scene)[0] == [clouds]
    glade.reset(scene, [clouds])
    assert error() < 0.51 / 255
    assert glade.edited_parts(scene) == ([], [])
    assert clouds.colorspace_settings.is_data


def test_a_far_tree_has_few_cards():
    scene = only("terrain", "trees", trees__count=0, trees__bushes=0, trees__far_woods=20)
    scene.view_layers[0].update()
    far = [obj for obj in with_role(scene, "canopy") if obj.name.startswith("Far")]
    assert len(far) == 3
    density = glade.read_value(glade.find_root(scene), "trees.leaf_density")
    for canopy in far:
        assert 100 < len(evaluated(canopy).data.polygons) / density < 300
