"""The shade tint lights the artist's own materials, and counts only once in Glade's."""

import bpy
import pytest
from glades import add_ball, change, look_from, only, render, shared

from glade.glade_addon import scene as glade
from glade.glade_addon.authoring.look import apply_look
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.geometry.maths import linear

pytestmark = pytest.mark.every_blender


def test_an_ordinary_material_has_the_shade_tint_and_glades_own_is_no_brighter(tmp_path):
    scene = only("sky", look__bloom=0.0)
    scene.eevee.use_shadows = False
    white = bpy.data.materials.new("White")
    tree = shader_tree(white)
    matt = tree.nodes.new("ShaderNodeBsdfDiffuse")
    matt.inputs["Color"].default_value = (1, 1, 1, 1)
    tree.links.new(matt.outputs[0], tree.get_output_node("ALL").inputs[0])
    add_ball(scene, (-1.1, 0, 0), 1, white)
    apply_look(glade.open_build(scene), [add_ball(scene, (1.1, 0, 0), 1, white)], False)
    look_from(scene, (0, -0.01, -5), (0, 0, 0))
    for hour in (12.0, 0.0):
        change(scene, sky__hour=hour, sky__clouds=0.0)
        picture = render(scene, tmp_path, (64, 32))
        assert linear(picture[16, 18]) == pytest.approx(shared(scene, "clear_shade")[:], abs=0.012)
    change(scene, sky__hour=12.0)
    lit = render(scene, tmp_path, (64, 32))
    scene.world = None
    dark = render(scene, tmp_path, (64, 32))
    assert dark[16, 18].max() < 0.02
    assert lit[16, 46].min() > 0.1
    assert lit[16, 46].max() < 0.95
    assert lit[10:22, 40:52] == pytest.approx(dark[10:22, 40:52], abs=0.01)
