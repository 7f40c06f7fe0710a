"""Made the files beside it, with Glade 0.1.0. It is kept to show what they hold.

blender -b --factory-startup -P make.py -- CHECKOUT_OF_0.1.0 OUTPUT_FOLDER

Each .blend then had its folder's name replaced by /artwork, and was compressed again with zstd.
"""

import json
import runpy
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np

checkout, out = map(Path, sys.argv[sys.argv.index("--") + 1 :])
runpy.run_path(str(checkout / "build.py"))
sys.modules["glade"].register()
facts = runpy.run_path(str(Path(__file__).parents[2] / "support/facts.py"))["facts"]
ops, VERSION = bpy.ops.glade, "{}.{}".format(*bpy.app.version)
SMALL = {
    "terrain.resolution": 33,
    "grass.blades": 1200,
    "flowers.count": 20,
    "trees.count": 5,
    "trees.bushes": 0,
    "trees.variants": 1,
    "trees.great_tree": "slender",
    **{f"trees.{species}": 0 for species in ("thick", "blossom", "conifer", "willow")},
    "trees.far_woods": 0,
    "trees.leaf_density": 0.15,
    "weather.drops": 100,
    "pond.reeds": 4,
    "pond.stones": 2,
    "pond.lilies": 1,
    "magic.mushrooms": 1,
    "magic.flowers": 1,
    "dressing.rocks": 3,
    "dressing.logs": 0,
    "dressing.ferns": 1,
    "dressing.toadstools": 0,
    "dressing.petals": 10,
    "fireflies.enabled": False,
    "butterflies.enabled": False,
    "snake.enabled": False,
    "fairy.enabled": False,
    **{f"{name}.enabled": True for name in ("dragon", "windmill", "magic")},
    "magic.home": True,
    "magic.circle": True,
}


def shrink_textures():
    """At their full size, the packed textures would be most of each file."""
    textures = sys.modules["glade.glade_addon.shapes.textures"].TEXTURES
    for key, texture in textures.items():
        pixels = texture.paint()
        small = pixels[:: len(pixels) // 16, :: len(pixels) // 16]
        textures[key] = replace(texture, paint=small.copy)


def create(values, preset="summer_day"):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    change(values)
    ops.create(preset=preset)
    return bpy.context.scene


def change(values):
    for key, value in values.items():
        section, _, name = key.rpartition(".")
        settings = bpy.context.scene.glade
        setattr(getattr(settings, section) if section else settings, name, value)


def only(*sections):
    every = "grass trees flowers pond dragon windmill magic dressing weather sky".split()  # noqa: SIM905
    return SMALL | {f"{name}.enabled": name in sections for name in every}


def part(key, kind="objects"):
    return next(block for block in getattr(bpy.data, kind) if block.get("glade_key") == key)


def select(obj):
    bpy.context.view_layer.update()
    for other in bpy.context.view_layer.objects:
        other.select_set(other == obj)
    bpy.context.view_layer.objects.active = obj


def stroke(point, surface, **settings):
    change({f"brush.{k}": v for k, v in ({"layer": "grass", "mode": "add"} | settings).items()})
    ops.paint_grass(stroke=[{"name": "", "location": point, "pressure": 1}], surface=surface)


def delete_hills():
    """They have more vertices than all else together."""
    bpy.data.batch_remove([part("hills"), part("hills", "meshes")])


def save(name):
    ops.rebuild()
    (out / f"{name}.json").write_text(json.dumps(facts(bpy.context.scene)) + "\n")
    bpy.ops.wm.save_as_mainfile(filepath=str(out / f"{name}.blend"), compress=True, copy=True)


def worked():
    y, x = np.mgrid[-1:1:33j, -1:1:33j]
    heights = 0.4 + 0.2 * np.sin(3 * x) * np.cos(2 * y) + 0.1 * x
    (heights * 65535).astype("<u2").tofile(out / "land.r16")
    mapped = {"terrain.heightmap": str(out / "land.r16"), "terrain.heightmap_height": 5}
    scene = create(SMALL | mapped | {"seed": 5})
    (out / "land.r16").unlink()

    stroke((-6, -9, 2), "Glade Terrain", radius=1)
    stroke((5, -12, 2), "Glade Terrain", layer="flowers", radius=1.5)
    stroke((0, -14, 2), "Glade Terrain", mode="erase", radius=3)
    stroke((-10, 8, 2), "Glade Terrain", layer="terrain", sculpt="raise", radius=5)
    bpy.ops.mesh.primitive_grid_add(size=3, location=(8, -8, 6), rotation=(0.1, 0, 0.5))
    bpy.context.object.name = "Deck"
    stroke((8, -8, 6), "Deck", radius=1)

    moves = {"pond": (-8, -3), "landing": (9, 3), "windmill": (-17, 17), "home": (3, 11)}
    for key, spot in (moves | {"circle": (12, -15), "tree/frame": (16, 9)}).items():
        part(key).location.xy = spot
    ops.rebuild()
    trees = [o for o in scene.objects if o.get("glade_role") == "tree"]
    gone, copied = [t for t in trees if t["glade_key"] not in ("tree/great", "tree/frame")][:2]
    bpy.data.objects.remove(gone)
    copy = copied.copy()
    copy.name, copy.location.xy = "My Copy", (-19, -19)
    copied.users_collection[0].objects.link(copy)
    change({"tree.species": "slender"})
    ops.plant(location=(-14, -12, 2))
    select(part("tree/great"))
    ops.make_unique()
    bpy.context.object.data.vertices[0].co.z += 1

    part("rocks").data.vertices[0].co.z = 9
    ground = part("ground", "materials").node_tree
    next(n for n in ground.nodes if n.type == "EMISSION").inputs["Strength"].default_value = 1.25
    swatch = next(n for n in part("palette", "node_groups").nodes if n.label == "tips")
    swatch.outputs[0].default_value = (1, 0, 0.5, 1)
    for frame, hour in ((1, 9.0), (49, 17.0)):
        part("root")["sky_hour"] = hour
        part("root").keyframe_insert('["sky_hour"]', frame=frame)
    # Edits that 0.1.0 did not watch.
    part("camera/wide").data.dof.use_dof = True
    part("sun")["note"] = "mine"

    bpy.ops.mesh.primitive_cone_add(vertices=6)
    bpy.context.object.name = "Kite"
    ops.apply_look()
    ops.use_my_model(creature="dragon", scale=2)
    if VERSION != "4.3":
        delete_hills()
    save(f"worked-{VERSION}")


def land_edited_by_hand():
    create(only("pond") | {"terrain.resolution": 17, "look.bloom": 0})
    delete_hills()
    terrain = part("terrain")
    terrain.data.vertices[40].co.z += 2
    terrain.data.uv_layers.new(name="Mine")
    terrain.location.z = 0.5
    save("land")


def creatures():
    """A dragon and four fairies, each edited in another way, and their bones on two frames."""
    calm = {"terrain.resolution": 17, "look.bloom": 0, "fairy.enabled": True, "fairy.count": 4}
    scene = create(only("dragon") | calm)
    delete_hills()
    bank = next(c for c in part("dragon", "actions").fcurves if c.data_path == '["bank"]')
    bank.keyframe_points[1].co.y = 0.6
    part("dragon/master").data.vertices[0].co.z += 1
    keyed, unhooked, posed, reboned = (part(f"fairy/{n}/rig") for n in range(4))
    keyed["wing_angle"] = 0.9
    keyed.keyframe_insert('["wing_angle"]', frame=1)
    unhooked.animation_data_clear()
    for frame, angle in ((1, 0), (60, 1)):
        unhooked.pose.bones["wing_upper.L"].rotation_euler.x = angle
        unhooked.pose.bones["wing_upper.L"].keyframe_insert("rotation_euler", frame=frame)
    posed.pose.bones["forearm.L"].rotation_euler.z = 0.7
    select(reboned)
    bpy.ops.object.mode_set(mode="EDIT")
    reboned.data.edit_bones["head"].tail.z += 0.1
    bpy.ops.object.mode_set(mode="OBJECT")
    ops.rebuild()
    found = {}
    for frame in (100, 30):
        scene.frame_set(frame)
        for rig in (obj for obj in scene.objects if obj.type == "ARMATURE"):
            tails = {
                b.name: np.round(rig.matrix_world @ b.tail, 4).tolist() for b in rig.pose.bones
            }
            found.setdefault(rig["glade_key"], {})[frame] = tails
    (out / "creatures.json").write_text(json.dumps(found) + "\n")
    bpy.ops.wm.save_as_mainfile(filepath=str(out / "creatures.blend"), compress=True, copy=True)


def presets():
    found = {}
    names = "fairy_night summer_day dragon_dusk spring_garden rain_shower first_snow".split()  # noqa: SIM905
    quick = {"grass.enabled": False, "flowers.enabled": False, "trees.leaf_density": 0.1}
    for seed, name in enumerate(names, 1):
        found[name] = facts(create(quick | {"seed": seed}, name)) | {"seed": seed}
    (out / "presets.json").write_text(json.dumps(found) + "\n")


def recipe_presets_and_export():
    create(only("grass", "trees", "sky") | {"seed": 9, "trees.count": 0, "trees.bushes": 1})
    change({"look.meadow": (0.4, 0.7, 0.3), "sky.hour": 16.5})
    change({"tree.species": "willow", "tree.height": 1.5, "flower.petals": 11})
    shelves = Path(bpy.utils.user_resource("SCRIPTS"), "presets", "glade")
    for kind in ("scene", "tree", "flower"):
        ops.save_preset(kind=kind, name="Mine", replace=True)
        shutil.copy(shelves / kind / "Mine.toml", out / f"{kind}-preset.toml")
    bpy.context.scene.frame_end = 4
    delete_hills()
    ops.export(directory=str(out / "export"), targets={"player"})
    shutil.make_archive(out / "export", "xztar", out, "export")
    shutil.rmtree(out / "export")


shrink_textures()
worked()
if VERSION == "4.3":
    land_edited_by_hand()
    creatures()
else:
    presets()
    recipe_presets_and_export()
