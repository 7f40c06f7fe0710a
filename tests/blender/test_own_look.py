"""The Glade look shows what the artist's shaders showed, however they were mixed."""

import bpy
import numpy as np
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    select,
)
from glades import look_from, only, pixel_of, render, with_role

from glade.glade_addon.blender.compat import shader_tree

RED, GREEN, BLACK = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 0, 1)


def dressed_box(x, draw):
    """`draw` is given a maker of nodes, and returns the shader."""
    box, material = add_box(location=(x, 0, 0)), bpy.data.materials.new("Mine")
    tree = shader_tree(material)

    def new(kind, *inputs):
        node = tree.nodes.new(f"ShaderNode{kind}")
        for socket, value in zip(node.inputs, inputs, strict=False):
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, socket)
            else:
                socket.default_value = value
        return node.outputs["Color" if kind == "ObjectInfo" else 0]

    tree.links.new(draw(new), tree.get_output_node("ALL").inputs[0])
    box.data.materials.append(material)
    return box


def mixed(share):
    return lambda new: new(
        "MixShader", share, new("BsdfPrincipled", RED), new("BsdfDiffuse", GREEN)
    )


def lantern(new):
    return new("AddShader", new("BsdfPrincipled", BLACK), new("Emission", GREEN, 1))


def test_mixed_and_added_shaders_and_an_objects_colour_are_kept(tmp_path):
    scene = only("sky", sky__hour=12.0, look__bloom=0.0)
    boxes = [dressed_box(x, draw) for x, draw in ((-3, mixed(1)), (-1, mixed(0.5)), (1, lantern))]
    select(*boxes)
    bpy.ops.glade.apply_look()

    rock = dressed_box(30, lambda new: new("BsdfDiffuse", new("ObjectInfo")))
    rock.color = RED
    select(rock)
    bpy.ops.glade.make_species(name="Rocks", kind="prop", count=0)
    scene.glade.planting = bpy.data.collections["Rocks"]["glade_key"]
    bpy.ops.glade.plant(location=(30, 0, 0.5))
    (copy,) = with_role(scene, "plant")
    copy.parent, copy.location = None, (3, 0, -0.5)

    look_from(scene, (0, -0.01, 10), (0, 0, 0))
    picture = render(scene, tmp_path)
    colours = np.array([picture[pixel_of(scene, (x, 0, 0.5))] for x in (-3, -1, 1, 3)])
    assert (colours > 0.5).tolist() == [[0, 1, 0], [1, 1, 0], [0, 1, 0], [1, 0, 0]]
