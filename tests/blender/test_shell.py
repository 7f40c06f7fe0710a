"""The shell feeds shader groups by the names of their inputs."""

import bpy
import pytest
from glades import only

from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.scene.glade import open_build
from glade.node_groups.builder import Colour, Float, Graph, Vector
from glade.node_groups.group import shader_group
from glade.node_groups.materials import MATERIALS, Shading
from glade.node_groups.shell import UnknownInputError, draw_material
from glade.node_groups.systems.common import Surface


@shader_group
def moss_surface(colour: Colour, wettness: Float) -> Surface:
    return Surface(colour * wettness, colour)


@shader_group
def plain_surface(colour: Colour, lit_normal: Vector) -> Surface:
    return Surface(colour * lit_normal.z, colour)


@shader_group
def moss_offset(normal: Vector, thickness: Float) -> Vector:
    return normal * thickness


@pytest.fixture(scope="module")
def library():
    return open_build(only("sky")).library


def draw(library, shading):
    tree = shader_tree(bpy.data.materials.new("Moss"))
    with Graph(tree, library):
        draw_material(shading, library.palette, {})
    return tree.nodes


@pytest.mark.parametrize(
    ("shading", "message"),
    [
        (Shading(moss_surface), "'moss_surface' .* input 'wettness'. Did you mean 'wetness'"),
        (Shading(plain_surface, vertex=moss_offset), "'moss_offset' .* input 'thickness'"),
        (Shading(plain_surface, normal=moss_offset), "'moss_offset' .* input 'thickness'"),
    ],
)
def test_an_unknown_input_is_an_error_that_names_it_and_its_group(library, shading, message):
    with pytest.raises(UnknownInputError, match=message):
        draw(library, shading)


def test_a_material_may_declare_an_input_as_a_constant_or_a_swatch(library):
    declared = {"constants": {"thickness": 0.25}, "swatches": {"wettness": "meadow"}}
    nodes = draw(library, Shading(moss_surface, moss_offset, **declared))
    inputs = {socket.name: socket for n in nodes if n.type == "GROUP" for socket in n.inputs}
    assert inputs["Thickness"].default_value == 0.25
    assert inputs["Wettness"].links[0].from_socket.name == "Meadow"


@pytest.mark.quick
def test_every_input_of_every_material_is_known(library):
    for key in MATERIALS:
        assert library.material(key).node_tree.get_output_node("EEVEE").inputs[0].is_linked
