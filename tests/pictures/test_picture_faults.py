"""What EEVEE would get wrong in a glade, if left to itself."""

import pytest
from glades import change, differing, look_from, only, render, shared, with_key, with_role
from mathutils import Vector

pytestmark = pytest.mark.every_blender


def test_a_crown_has_no_black_pixels_in_a_draft(tmp_path):
    scene = only("trees", "sky", "wind", trees__count=1, trees__bushes=0, look__bloom=0.0)
    scene.eevee.use_shadows = False
    foot = with_role(scene, "tree")[0].location
    look_from(scene, foot + Vector((0, -22, 5)), foot + Vector((0, 0, 6)))
    picture = render(scene, tmp_path, (320, 240))
    assert (picture[..., 0] > picture[..., 2] + 0.1).mean() > 0.05, "the blossom is in view"
    assert picture.max(axis=-1).min() > 0.03


def test_shafts_show_when_their_ground_is_out_of_the_picture(tmp_path):
    none = {f"dressing__{name}": 0 for name in ("rocks", "logs", "ferns", "toadstools")}
    scene = only("dressing", "sky", dressing__shafts=1, look__bloom=0.0, **none)
    scene.world, scene.eevee.use_shadows = None, False
    foot = with_key(scene.objects, "shafts").data.vertices[0].co
    toward = (Vector(shared(scene, "key_direction")) + Vector((0, 0, 0.3))).normalized()
    middle = foot + 5 * toward
    look_from(scene, middle + 10 * toward.cross((0, 0, 1)).normalized(), middle, lens=120)
    change(scene, dressing__shaft_light=4.0)
    shining = render(scene, tmp_path, (32, 32))
    change(scene, dressing__shaft_light=0.0)
    assert differing(shining, render(scene, tmp_path, (32, 32))) > 0.2
