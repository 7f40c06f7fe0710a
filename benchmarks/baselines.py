"""The plain ways of doing what Glade does."""

import bpy
from bpy.types import Mesh
from mathutils import noise

from ..node_groups.builder import Geometry, node
from ..node_groups.fields import number_attribute, position
from ..node_groups.functions import vector
from ..node_groups.group import geometry_group


def terrain_by_loop(resolution: int, size: float, swell: float, octaves: int) -> Mesh:
    steps = [size * (index / (resolution - 1) - 0.5) for index in range(resolution)]
    vertices = [
        (x, y, noise.fractal((x / swell, y / swell, 0), 1, 2, octaves))
        for y in steps
        for x in steps
    ]
    firsts = (y * resolution + x for y in range(resolution - 1) for x in range(resolution - 1))
    quads = [(i, i + 1, i + resolution + 1, i + resolution) for i in firsts]
    mesh = bpy.data.meshes.new("Baseline")
    mesh.from_pydata(vertices, [], quads)
    return mesh


@geometry_group
def geometry_wind(blades: Geometry) -> Geometry:
    """The cheapest wind that moves realised blades: one octave of travelling noise."""
    seconds = node("GeometryNodeInputSceneTime").number("Seconds")
    inputs = {"Vector": position() + vector(seconds, 0, 0), "Scale": 0.3, "Detail": 0}
    push = node("ShaderNodeTexNoise", inputs, noise_dimensions="2D").number()
    offset = vector(push * number_attribute("rise"), 0, 0)
    return node("GeometryNodeSetPosition", {0: blades, "Offset": offset}).geometry()
