"""The artist's own paint, level, species and look, through the operators."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_plane,
    new_image,
    roots,
    select,
    stroke,
    textured,
)
from exports import exported, nearest, problems, read, tiny
from glades import change, with_role
from glb import Glb
from glb_views import View
from zoo.materials import BLUE, RED, half_clear
from zoo.pen import PIXELS, SIDE, Pen, Zoo

from glade.glade_addon import scene as glade


def test_leaves_with_a_noise_and_a_mask_of_the_artists_are_still_cut_out(tmp_path):
    scene = tiny("trees")
    (material,) = (
        m for m in bpy.data.materials if m.get("glade_key", "").startswith("leaves") and m.users
    )
    tree = material.node_tree
    mask, noise = (tree.nodes.new(f"ShaderNodeTex{kind}") for kind in ("Image", "Noise"))
    mask.image = new_image(half_clear())
    for node in tree.nodes:
        if node.type == "MIX_SHADER":
            tree.links.new(mask.outputs["Color"], node.inputs[0])
        elif node.type in ("BSDF_DIFFUSE", "EMISSION"):
            tree.links.new(noise.outputs["Color"], node.inputs["Color"])
    result = exported(scene, tmp_path)
    (crown,) = (node for node in result.glb.nodes if node["name"].endswith("Canopy"))
    assert result.glb.texture(crown)[::-1, :, 3] == pytest.approx(half_clear()[..., 0])
    assert result.glb.attribute(crown, "COLOR_0")[:, :3].std(axis=0).min() > 0.02
    assert "Noise Texture' only as fine as" in str(result.summary)


def test_the_glade_look_keeps_a_procedural_colour_and_an_opacity_image(tmp_path):
    zoo = Zoo(glows=False, only=[])
    pen = Pen(zoo, "noise")
    mask = pen.image(pixels=half_clear(), data=True)
    select(pen.card(pen.node("TexChecker", None, RED, BLUE, 3), alpha=mask))

    def seen(name):
        glb = exported(zoo.scene, tmp_path / name).glb
        return View(glb, 0).square(pen.name, pen.at, SIDE, PIXELS)["colour"]

    plain = seen("plain")
    bpy.ops.glade.apply_look()
    assert len(np.unique(plain.round(1).reshape(-1, 4), axis=0)) == 3
    assert seen("look") == pytest.approx(plain, abs=0.02)


def test_painted_plants_species_and_the_glade_look_all_arrive(tmp_path, validate_glb):
    scene = tiny("terrain", "grass", "flowers", "wind", flowers__count=0, terrain__resolution=33)
    spotted = new_image([[(1, 0, 0, 1), (0, 0, 0, 0)]] * 2)
    glade.find_root(scene)["own_petal_image"] = spotted
    ramp = add_plane("Ramp", 2, location=(0, 0, 9), rotation_euler=(0.5, 0, 0), scale=(2, 1, 1))
    fern, crate = add_box("Fern", location=(40, 0, 0)), add_box("Crate", scale=(-1, 1, 1))
    for obj in (fern, crate):
        obj.data.materials.append(textured(spotted, alpha=True))
    select(fern)
    bpy.ops.glade.make_species(name="Fern/1", kind="plant", count=7)
    select(crate)
    bpy.ops.glade.apply_look()
    change(scene, grass__viewport_share=1.0)
    stroke((0, 0, 9), surface=ramp.name, radius=0.5)
    stroke((0, 0, 9), surface=ramp.name, radius=1.5, layer="flowers")
    feet = roots(scene)
    (patch,) = (obj for obj in with_role(scene, "grass") if obj.parent == ramp)
    select(patch, crate)
    bpy.ops.object.mode_set(mode="EDIT")

    assert bpy.ops.glade.export(directory=str(tmp_path)) == {"FINISHED"}
    assert bpy.context.mode == "EDIT_MESH"
    result = read(tmp_path, None)
    played, counts = result.played, result.index["counts"]
    assert counts["blades"] == len(feet) > 600
    assert counts["flowers"] > 0
    assert counts["plants"] == 7
    origins = np.vstack([played.origins(t) for t in played.with_role("scatters", "grass")])
    assert nearest(origins, feet)[1] < 1e-3
    assert problems(validate_glb(result.path)) == []
    boxy = Glb(tmp_path / "assets/Fern_1.glb")
    assert boxy.named("UCX_Fern/1_LOD0_00-convcolonly"), "flat faces are not taken for leaf cards"

    (ferns,), (flowers,) = (played.with_role("scatters", role) for role in ("plant", "flowers"))
    (box,) = (entry for entry in result.index["objects"] if entry["name"] == "Crate")
    for user in (ferns, flowers, box):
        material, text = played.shader(user)
        assert material["blend"] == "cutout"
        assert spotted.name in [
            result.index["textures"][n]["name"] for n in material["samplers"].values()
        ]
        assert ("glade_plant_vertex(" in text) == (user is ferns)
    (part,) = played.parts(box)
    a, b, c = played.object_points(box, 1)[played.triangles(part).T]
    assert (np.cross(b - a, c - a) * a).sum(axis=1).min() > 0, "mirrored, it still faces outward"

    bpy.ops.object.mode_set(mode="OBJECT")
    select(patch)
    assert bpy.ops.glade.export_selected(directory=str(tmp_path / "patch")) == {"FINISHED"}
    glb = Glb(tmp_path / "patch" / f"{patch.name}.glb")
    assert len(glb.points(glb.named(f"{patch.name}_LOD0"))) == 7 * (len(feet) - 600)
    assert glb.points(glb.named(f"{patch.name}_LOD0"))[:, :2].mean() == pytest.approx(0, abs=0.3)
