"""What the rendered viewport keeps from one frame to the next must not go stale."""

import json

import pytest

SCRIPT = """
import json
import os

import bpy
import gpu
import numpy as np
from mathutils import Vector

from glades import SECTIONS, differing, glade, look_from, shared, small_recipe, with_role

scene, layer = bpy.context.scene, bpy.context.view_layer
bpy.data.batch_remove([*scene.objects])
wanted = ("trees", "sky", "wind", "look", "timeline")
values = {f"{name}.enabled": name in wanted for name in SECTIONS}
values |= {"trees.count": 1, "trees.bushes": 0, "wind.strength": 4.0, "sky.hour": 15.0}
root = glade.create(scene, small_recipe(**values))
(tree,) = with_role(scene, "tree")
bpy.ops.mesh.primitive_plane_add(size=60, location=tree.location)
for part in tree.instance_collection.objects:
    part.hide_viewport = part["glade_role"] != "shadow"
camera = look_from(scene, tree.location + Vector((0, -5, 30)), tree.location)
scene.eevee.shadow_resolution_scale, scene.eevee.taa_samples = 0.25, 1
scene.eevee.use_taa_reprojection, scene.eevee.gi_cubemap_resolution = False, "128"
area = next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D")
space, screen = area.spaces.active, gpu.types.GPUOffScreen(128, 128)
space.overlay.show_overlays = False


def drawn():
    projection = camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get())
    view = camera.matrix_world.inverted()
    space.shading.type = "RENDERED"
    screen.draw_view3d(scene, layer, space, area.regions[-1], view, projection)
    return np.array(screen.texture_color.read().to_list())[..., :3] / 255


def shade():
    # The deepest shade in the picture, and the shade tint.
    return drawn().min(axis=(0, 1)).tolist(), shared(scene, "clear_shade")[:]


def sway():
    pictures = []
    for frame in (2, 41, 81):
        scene.frame_set(frame)
        pictures.append(drawn())
    return differing(*pictures[1:])


found = {"sway": sway(), "day": shade()}
with_role(scene, "shadow_refresher")[0].hide_viewport = True
found["sway without"] = sway()
glade.write_values(root, {"sky.hour": 0.0})
found["night"] = shade()
print("FOUND", json.dumps(found), flush=True)
os._exit(0)  # Or the window would draw the scene too.
"""


def test_shadows_sway_and_the_shade_follows_the_sky(run_interface):
    done = run_interface(SCRIPT)
    assert "FOUND" in done.stdout, done.stdout + done.stderr
    found = json.loads(done.stdout.partition("FOUND")[2].splitlines()[0])
    assert found["sway"] > 0.003
    assert found["sway without"] == 0
    for seen, tint in (found["day"], found["night"]):
        assert seen == pytest.approx([0.85 * part for part in tint], abs=0.04)
