"""A material's unlit colour, worked out from its own nodes, so that no formula is repeated here.

It is the colour of the BSDF that Cycles would use. For Glade's materials that is the `albedo`
output of their surface group.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

import numpy as np

from ...node_groups.translate.arrays import evaluate
from ...node_groups.translate.expressions import Expression, constant, parameter
from ...node_groups.translate.maths import safe_normalize
from ...node_groups.translate.reader import KINDS, Reader, TreeReader, UntranslatableError
from ..shapes.maths import Array
from .surface_points import SurfacePoints

Sample = Callable[[SurfacePoints], Array]

# By node and output. Everything is seen face on, and normal maps are left out.
SAMPLES: dict[tuple[str, str], Sample] = {
    ("NEW_GEOMETRY", "Position"): SurfacePoints.position,
    ("NEW_GEOMETRY", "Normal"): SurfacePoints.normal,
    ("NEW_GEOMETRY", "Incoming"): SurfacePoints.normal,
    ("NEW_GEOMETRY", "Backfacing"): lambda _: np.zeros((1, 1)),
    ("NORMAL_MAP", "Normal"): SurfacePoints.normal,
    ("CAMERA", "View Distance"): SurfacePoints.distance,
    ("OBJECT_INFO", "Location"): lambda points: points.matrix[None, :3, 3],
    ("OBJECT_INFO", "Color"): lambda points: np.array([points.obj.color[:3]]),
    ("OBJECT_INFO", "Random"): lambda _: np.full((1, 1), 0.5),
    ("TEX_COORD", "Object"): lambda points: points.vertices.positions(),
    ("TEX_COORD", "UV"): SurfacePoints.uv,
}


class Albedo(TreeReader):
    """Reads a material's tree, in which input nodes stand for values at each point.

    The first image that is mapped by plain UVs is its `texture`. It is too fine for vertices, so
    the caller says which texel to use.
    """

    def __init__(self, tree: Any, groups: Reader, pixels: Callable[[Any], Array]) -> None:
        super().__init__(tree, groups)
        self.texture: Any = None
        self._pixels = pixels
        self._samples: dict[Expression, Sample] = {}
        self._texel = parameter("texel", "texel")
        end = tree.get_output_node("CYCLES") or tree.get_output_node("EEVEE")
        shaders = self._shaders(end.inputs["Surface"]) if end else []
        solid = [shader for shader in shaders if shader.type != "BSDF_TRANSPARENT"]
        self._colour = self.value(_colour_input(solid[0])) if solid else constant((0, 0, 0))
        self.is_cutout = len(solid) < len(shaders) or any(map(self._has_alpha, solid))

    def at(self, points: SurfacePoints, texels: Array) -> Array:
        """Rows of RGB. Either argument may have a single row, which then serves every row."""

        def given(wanted: Expression) -> Array:
            rows = texels if wanted is self._texel else self._samples[wanted](points)
            return np.ascontiguousarray(rows.T, np.float32)

        colours = np.nan_to_num(evaluate(self._colour, given, self._pixels).T)
        return np.broadcast_to(colours, (max(len(points.vertices), len(texels)), 3))

    def output(self, socket: Any) -> Expression:
        node = socket.node
        if node.mute:
            return super().output(socket)
        if node.type == "VECT_TRANSFORM" and node.convert_from + node.convert_to == "OBJECTWORLD":
            return self._to_world(self.value(node.inputs[0]), node.vector_type)
        if node.type == "TEX_IMAGE" and self._is_texture(node):
            self.texture = node.image
            return Expression(
                "rgb" if socket.type == "RGBA" else "a", KINDS[socket.type], [self._texel]
            )
        if sample := _sample_for(socket):
            return self._sampled(sample, socket.type)
        try:
            return super().output(socket)
        except UntranslatableError as error:
            # A group's albedo needs only some of its inputs: Shader to RGB, for one, is no fault.
            return self._sampled(partial(_fail, error), socket.type)

    def _sampled(self, sample: Sample, socket_type: str = "VECTOR") -> Expression:
        wanted = parameter("sample", KINDS[socket_type])
        self._samples[wanted] = sample
        return wanted

    def _to_world(self, local: Expression, vector_type: str) -> Expression:
        def axis(column: int) -> Expression:
            def sample(points: SurfacePoints) -> Array:
                matrix = (
                    np.linalg.inv(points.matrix).T if vector_type == "NORMAL" else points.matrix
                )
                return matrix[None, :3, column]

            return self._sampled(sample)

        x, y, z = local.parts
        turned = axis(0) * x + axis(1) * y + axis(2) * z
        if vector_type == "NORMAL":
            return safe_normalize(turned)
        return turned + axis(3) if vector_type == "POINT" else turned

    def _is_texture(self, node: Any) -> bool:
        mapping = self.source(node.inputs[0])
        is_plain = mapping is None or mapping.name == "UV"
        return (
            is_plain
            and bool(node.image and all(node.image.size))
            and self.texture in (None, node.image)
        )

    def _shaders(self, socket: Any) -> list[Any]:
        """The shader nodes that are mixed into this input."""
        source = self.source(socket)
        if source and source.node.type in ("MIX_SHADER", "ADD_SHADER"):
            parts = [part for part in source.node.inputs if part.type == "SHADER"]
            return [shader for part in parts for shader in self._shaders(part)]
        return [source.node] if source else []

    def _has_alpha(self, shader: Any) -> bool:
        return "Alpha" in shader.inputs and self.source(shader.inputs["Alpha"]) is not None


def _fail(error: Exception, _: SurfacePoints) -> NoReturn:
    raise error


def _colour_input(shader: Any) -> Any:
    socket = shader.inputs.get("Base Color") or shader.inputs.get("Color")
    if socket is None:
        raise UntranslatableError(shader, "it has no colour")
    return socket


def _sample_for(socket: Any) -> Sample | None:
    node = socket.node
    if node.type == "UVMAP":
        return lambda points: points.uv(node.uv_map)
    if node.type not in ("ATTRIBUTE", "VERTEX_COLOR"):
        return SAMPLES.get((node.type, socket.name))

    def attribute(points: SurfacePoints) -> Array:
        if node.type == "ATTRIBUTE":
            rgba = points.attribute(node.attribute_type, node.attribute_name)
        else:
            default = points.vertices.mesh.color_attributes.default_color_name
            rgba = points.attribute("GEOMETRY", node.layer_name or default)
        if socket.name == "Alpha":
            return rgba[:, 3:]
        return rgba[:, :3].mean(axis=1, keepdims=True) if socket.type == "VALUE" else rgba[:, :3]

    return attribute
