"""What keeps the glTF target's files small on a wide land."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from exports import exported
from glades import look_from, with_role
from layering import feet, grow, layer

from glade.glade_addon.export import PROFILES
from glade.glade_addon.export.exr import exr


@pytest.mark.every_blender
@pytest.mark.parametrize("shape", [(33, 33), (17, 40), (1, 1)])
def test_blender_reads_each_height_from_the_exr_exactly(tmp_path, shape):
    heights = np.random.default_rng(0).normal(0, 300, shape).astype("f4")
    (path := tmp_path / "height.exr").write_bytes(exr(heights))
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    pixels = np.reshape(image.pixels, (*shape, 4))
    assert (pixels[..., :3] == heights[..., None]).all()


def test_the_glb_of_a_wide_land_has_all_its_ground_and_the_copies_round_the_camera(
    tmp_path, monkeypatch
):
    desktop = PROFILES["desktop"]
    few = replace(desktop.layers, still_triangles=16_000)
    monkeypatch.setitem(PROFILES, "desktop", replace(desktop, layers=few))
    scene = grow(layer("rock", 0.002, name="Rocks"), values={"terrain.size": 520})
    scene.frame_end, with_role(scene, "hills")[0].hide_render = 2, True
    look_from(scene, (150, -100, 30), (0, 0, 0))
    result = exported(scene, tmp_path)
    glb, kept = result.glb, result.index["glb"]["layer_props"]
    assert np.ptp(glb.points(*glb.with_role("terrain")), axis=0)[:2] == pytest.approx(520, abs=0.1)
    nearest_ones = np.sort(np.linalg.norm(feet("Rocks")[:, :2] - (150, -100), axis=1))
    points = np.vstack([glb.points(node) for node in glb.with_role("layer") if "mesh" in node])
    assert 10 < kept < len(nearest_ones) / 2
    assert np.linalg.norm(points[:, :2] - (150, -100), axis=1).max() < nearest_ones[kept] + 5
