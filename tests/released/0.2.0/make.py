"""Made the files beside it, with Glade 0.2.0. It is kept to show what they hold.

blender -b --factory-startup -P make.py -- CHECKOUT_OF_0.2.0 /artwork
"""

import json
import runpy
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import bpy

checkout, out = map(Path, sys.argv[sys.argv.index("--") + 1 :])
runpy.run_path(str(checkout / "build.py"))
sys.modules["glade"].register()
facts = runpy.run_path(str(Path(__file__).parents[2] / "support/facts.py"))["facts"]
ops = bpy.ops.glade


def stroke(*points):
    return [{"name": "", "location": point, "pressure": 1} for point in points]


# At their full size, the packed textures would be most of the file.
textures = sys.modules["glade.glade_addon.geometry.textures"].TEXTURES
for key, texture in textures.items():
    pixels = texture.paint()
    textures[key] = replace(texture, paint=pixels[:: len(pixels) // 16, :: len(pixels) // 16].copy)

bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
scene = bpy.context.scene
glade = scene.glade
glade.terrain.resolution, glade.grass.blades, glade.weather.drops = 61, 1200, 100
ops.create(preset="blank")
for kind, points in {
    "pond": [(-1, -11, 0)],
    "stream": [(0, 20, 0), (2, 6, 0), (-1, -9, 0)],
    "path": [(-20, -2, 0), (0, 0, 0), (18, -3, 0)],
    "fence": [(10, -8, 0), (11, 6, 0)],
    "jetty": [(-6, -11, 0)],
}.items():
    ops.add_feature(kind=kind, points=stroke(*points))
    bpy.context.active_object.name = f"My {kind}"
glade.features["My path"].width = 2
ops.add_layer(asset="rock")
glade.layers["Rock"].density = 0.01
ops.rebuild()
ops.pick(location=(0, 10, 0), layer="Rock")
bpy.context.active_object.name, bpy.context.active_object.location = "My rock", (-9, 9, 1)
glade.brush.layer, glade.brush.mode, glade.brush.radius = "grass", "add", 0.6
ops.paint_grass(stroke=stroke((-12, -10, 0)))
glade.brush.layer_name = "ground/sand"
ops.paint_grass(stroke=stroke((8, 12, 0)))
ops.rebuild()

(out / "drawn.json").write_text(json.dumps(facts(scene)) + "\n")
bpy.ops.wm.save_as_mainfile(filepath=str(out / "drawn.blend"), compress=True, copy=True)
ops.save_preset(kind="scene", name="Mine", replace=True)
shelf = Path(bpy.utils.user_resource("SCRIPTS"), "presets", "glade", "scene")
shutil.move(shelf / "Mine.toml", out / "scene-preset.toml")
