"""The light under a crown, in EEVEE."""

import numpy as np
from glades import change, look_from, only, render, shared, with_role
from mathutils import Vector


def test_the_sun_dapples_the_ground_and_shines_through_the_leaves(tmp_path):
    values = {"trees__great_tree": "thick", "sky__hour": 12.0, "sky__clouds": 0.0}
    scene = only("terrain", "trees", "sky", trees__count=1, trees__bushes=0, **values)
    change(scene, look__bloom=0.0, look__foreground=0.0)
    foot = with_role(scene, "tree")[0].location.copy()
    sun = Vector(shared(scene, "key_direction"))
    middle = foot - 7 * (sun / sun.z - Vector((0, 0, 1)))
    look_from(scene, middle + Vector((0, 0.01, 3.4)), middle, lens=16)
    dappled = render(scene, tmp_path, (96, 96))[..., 1]
    scene.eevee.use_shadows = False
    is_sunlit = dappled > 0.88 * render(scene, tmp_path, (96, 96))[..., 1]
    assert 0.05 < is_sunlit.mean() < 0.5
    assert np.count_nonzero(np.diff(is_sunlit), axis=1).mean() > 4, "many flecks, not one edge"

    scene.eevee.use_shadows = True
    look_from(scene, foot + Vector((0, -2.2, 1)), foot + Vector((0, -2.1, 9)), lens=30)
    glowing = render(scene, tmp_path, (96, 96))
    red, green, blue = np.moveaxis(glowing[..., :3], -1, 0)
    is_sky, is_leaf = blue > green, (green > blue) & (green > 1.1 * red)
    assert 0.02 < is_sky.mean() < 0.35
    dark, bright = np.quantile(green[is_leaf], (0.1, 0.9))
    assert bright > dark + 0.2
    change(scene, trees__translucency=0.0)
    assert green[is_leaf].mean() > 1.15 * render(scene, tmp_path, (96, 96))[..., 1][is_leaf].mean()
