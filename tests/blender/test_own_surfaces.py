"""Plants on the artist's meshes, however those are mirrored or coloured."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_collection,
    add_plane,
    blades,
    grown,
    new_image,
    roots,
    select,
    stroke,
    textured,
)
from glades import change, empty_scene

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.meshes import read_points

GREEN, BROWN = (0.1, 0.5, 0.05), (0.3, 0.1, 0.02)


def dress(scene, level, **values):
    bpy.ops.glade.create(preset="foliage_only")
    glade.find_root(scene)["own_level"] = level
    change(scene, grass__level_density=20.0, flowers__enabled=False, **values)


@pytest.mark.parametrize("how", ["stroke", "fill", "level"])
@pytest.mark.parametrize("scale", [(1, 1, -1), (-1, 1, 1), (-1, -1, -1)])
def test_grass_stands_upright_on_a_mirrored_plane(scale, how):
    scene, level = empty_scene(), add_collection("Level")
    select(add_plane(scale=scale, collection=level))
    if how == "stroke":
        stroke((0, 0, 0), radius=0.5)
    elif how == "fill":
        scene.glade.brush.density = 20
        bpy.ops.glade.fill()
    else:
        dress(scene, level)
    feet, tips = blades(scene)
    assert len(feet) > 50
    assert (tips[:, 2] > feet[:, 2]).all()


def test_a_stroke_paints_the_top_of_a_flipped_sheet_but_not_the_inside_of_a_solid(capfd):
    scene = empty_scene()
    add_plane(rotation_euler=(np.pi, 0, 0))
    add_box(location=(9, 0, 0.5))
    stroke((9, 0, 0), radius=0.3)
    assert not len(roots(scene))
    assert "steeper than the slope limit" in capfd.readouterr().out
    stroke((0, 0, 0), radius=0.5)
    assert len(roots(scene)) > 50
    assert "slope limit" not in capfd.readouterr().out


@pytest.mark.quick
def test_a_mirrored_ceiling_stays_bare():
    scene, level = empty_scene(), add_collection("Level")
    add_plane(scale=(-1, 1, 1), collection=level).data.flip_normals()
    dress(scene, level)
    assert not len(roots(scene))


def coloured(floor, how):
    """A material that shows GREEN on the floor."""
    material = textured(new_image([[(0, 1, 1, 1)]]))
    tree = shader_tree(material)
    shader, image = tree.nodes["Principled BSDF"], tree.nodes["Image Texture"]
    source = None
    if how == "value":
        tree.nodes.remove(image)
        shader.inputs[0].default_value = (*GREEN, 1)
    elif how == "colour node":
        source = tree.nodes.new("ShaderNodeRGB")
        source.outputs[0].default_value = (*GREEN, 1)
    elif how == "image":
        image.image = new_image([[(*(1.055 * np.array(GREEN) ** (1 / 2.4) - 0.055), 1)]])
    elif how == "mask":
        source, parts = (tree.nodes.new(f"ShaderNode{n}") for n in ("MixRGB", "SeparateColor"))
        source.inputs[1].default_value, source.inputs[2].default_value = (*BROWN, 1), (*GREEN, 1)
        tree.links.new(image.outputs[0], parts.inputs[0])
        tree.links.new(parts.outputs[1], source.inputs[0])
    elif how == "noise":
        source, noise = (tree.nodes.new(f"ShaderNode{n}") for n in ("ValToRGB", "TexNoise"))
        for stop, share in zip(source.color_ramp.elements, (0.5, 1.5), strict=True):
            stop.color = (*(share * np.array(GREEN)), 1)
        tree.links.new(noise.outputs[0], source.inputs[0])
    else:
        for name, colour in (("First", BROWN), ("Second", GREEN)):
            layer = floor.data.color_attributes.new(name, "FLOAT_COLOR", "POINT")
            layer.data.foreach_set("color", (*colour, 1) * 4)
        source = tree.nodes.new("ShaderNodeVertexColor")
        source.layer_name = "Second"
    if source:
        tree.links.new(source.outputs[0], shader.inputs[0])
    return material


def test_ground_colour_is_what_the_nodes_give_with_the_glade_look_and_without():
    scene, level = empty_scene(), add_collection("Level")
    ways = ("value", "colour node", "image", "mask", "noise", "attribute")
    floors = [add_plane(half=1, location=(3 * n, 0, 0), collection=level) for n in range(len(ways))]
    for floor, how in zip(floors, ways, strict=True):
        floor.data.materials.append(coloured(floor, how))
    dress(scene, level, grass__ground_colour=1.0)
    for _ in ("before", "after"):
        tiles = [read_points(tile.data) for tile in grown(scene)]
        colours = np.vstack([tile.attributes["colour"][:, :3] for tile in tiles])
        places = np.concatenate([tile.positions[:, 0] for tile in tiles])
        for index, how in enumerate(ways):
            mean = colours[np.abs(places - 3 * index) < 1.2].mean(axis=0)
            assert mean == pytest.approx(GREEN, abs=0.01), how
        select(*floors)
        bpy.ops.glade.apply_look()
        bpy.ops.glade.rebuild()
