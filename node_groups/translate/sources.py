"""The nodes by which a material reads the scene, as formulas of the inputs."""

from collections.abc import Callable, Mapping
from typing import Any

from bpy.types import NodeSocket, ShaderNodeVectorTransform

from ...glade_addon.blender.compat import has_green_down
from ...glade_addon.blender.typed import node_at
from ..shell import SKY_MIRROR, UNPAIRED
from . import inputs
from .dependence import parameters_of
from .expressions import Expression, constant, dot, primitive, select, splat
from .inputs import AXES, EYE, FACING, ORIGIN, POSITION, Attribute, across_axes, along_axes
from .maths import fract, length, maximum, mix, safe_normalize


def interpolated(value: Expression) -> Expression:
    """Marks a value to be worked out at the vertices, if they know all that it needs."""
    if all(map(inputs.is_at_vertices, parameters_of(value))):
        return Expression("interpolated", value.kind, [value])
    return value


NORMAL = safe_normalize(inputs.MESH_NORMAL * FACING)
_VIEW = safe_normalize(EYE - POSITION)
_RANDOM = fract(primitive("sin", dot(ORIGIN, constant((12.9898, 78.233, 37.719)))) * 43.5453)

# By kind of node and name of output.
FIXED: dict[tuple[str, str], Expression] = {
    ("NEW_GEOMETRY", "Position"): POSITION,
    ("NEW_GEOMETRY", "Normal"): NORMAL,
    ("NEW_GEOMETRY", "True Normal"): NORMAL,
    ("NEW_GEOMETRY", "Incoming"): _VIEW,
    ("NEW_GEOMETRY", "Backfacing"): select(FACING < 0, 1, 0),
    ("CAMERA", "View Distance"): length(EYE - POSITION),
    ("OBJECT_INFO", "Location"): ORIGIN,
    ("OBJECT_INFO", "Color"): inputs.TINT,
    ("OBJECT_INFO", "Alpha"): inputs.TINT_ALPHA,
    ("OBJECT_INFO", "Random"): interpolated(_RANDOM),
    ("LIGHT_PATH", "Is Camera Ray"): (1 - inputs.SHADOW) * (1 - inputs.MIRRORED),
    ("LIGHT_PATH", "Is Shadow Ray"): inputs.SHADOW,
    ("LIGHT_PATH", "Is Glossy Ray"): inputs.MIRRORED,
    ("LIGHT_PATH", "Is Diffuse Ray"): constant(0),
    ("TEX_COORD", "Object"): inputs.LOCAL_POSITION,
    ("TEX_COORD", "Generated"): Attribute(inputs.GENERATED, "vector").leaf(),
    ("TEX_COORD", "UV"): Attribute(inputs.DEFAULT_UV, "uv").leaf(),
}
# A formula with no hint takes that of the first group it feeds. These outlast an export, so they
# have theirs from the start, or each export would name the next one's variables.
for (_, _output), _formula in FIXED.items():
    _formula.hint = _formula.hint or _output


def read_source(
    socket: NodeSocket, value: Callable[[NodeSocket], Expression], shared: Mapping[str, Expression]
) -> Expression | None:
    """What this output gives, or None if it is no source. `shared` has the scene's properties."""
    node = node_at(socket)
    match node.type:
        case "ATTRIBUTE" if node.attribute_name in UNPAIRED:
            vector, alpha = (shared.get(n, constant(0)) for n in UNPAIRED[node.attribute_name])
            return alpha if socket.name == "Alpha" else _as_output(vector, socket)
        case "ATTRIBUTE" if node.attribute_type == "VIEW_LAYER":
            return _as_output(shared.get(node.attribute_name, constant(0)), socket)
        case "ATTRIBUTE" if node.attribute_name == SKY_MIRROR:
            # A renderer chooses for itself which water mirrors only the sky.
            return _as_output(constant(0), socket)
        case "ATTRIBUTE":
            prefix = "" if node.attribute_type == "GEOMETRY" else inputs.OF_OBJECT
            return _attribute(prefix + node.attribute_name, socket)
        case "VERTEX_COLOR":
            return _attribute(node.layer_name or inputs.DEFAULT_COLOUR, socket)
        case "UVMAP":
            return Attribute(node.uv_map or inputs.DEFAULT_UV, "uv").leaf()
        case "NORMAL_MAP" if node.space == "TANGENT":
            return _mapped_normal(*normal_map(node, value))
        case "TEX_COORD" if node.object and socket.name == "Object":
            return None
        case "VECT_TRANSFORM":
            return _transformed(node, value(node.inputs[0]))
        case kind:
            return FIXED.get((kind, socket.name))


def _attribute(name: str, socket: NodeSocket) -> Expression:
    if socket.name == "Alpha":
        return Attribute(name, "alpha").leaf()
    return Attribute(name, "value" if socket.type == "VALUE" else "vector").leaf()


def _as_output(value: Expression, socket: NodeSocket) -> Expression:
    if socket.name == "Alpha":
        return constant(1)
    if socket.type == "VALUE":
        return value if value.kind == "float" else dot(value, splat(1 / 3))
    return value if value.kind == "vector" else splat(value)


def _transformed(node: ShaderNodeVectorTransform, given: Expression) -> Expression | None:
    match node.convert_from, node.convert_to, node.vector_type:
        case "OBJECT", "WORLD", "NORMAL":
            return safe_normalize(interpolated(across_axes(given, *AXES)))
        case "OBJECT", "WORLD", "VECTOR":
            return interpolated(along_axes(given, *AXES))
        case "OBJECT", "WORLD", "POINT":
            return interpolated(along_axes(given, *AXES) + ORIGIN)
        case "CAMERA", "WORLD", "POINT" if given.detail == (0, 0, 0):
            return EYE
        case _:
            return None


def normal_map(
    node: Any, value: Callable[[NodeSocket], Expression]
) -> tuple[Expression, Expression, str]:
    """A Normal Map node's colour with green up, its strength, and its UV map."""
    colour = value(node.inputs["Color"])
    if has_green_down(node):
        colour = colour * constant((1, -1, 1)) + constant((0, 1, 0))
    return colour, value(node.inputs["Strength"]), node.uv_map


def _mapped_normal(colour: Expression, strength: Expression, uv_map: str) -> Expression:
    stored = Attribute(inputs.TANGENT + uv_map, "vector").leaf()
    tangent = safe_normalize(interpolated(along_axes(stored, *AXES))) * FACING
    handedness = Attribute(inputs.TANGENT + uv_map, "alpha").leaf() * FACING
    bitangent = primitive("cross", NORMAL, tangent) * handedness
    mapped = safe_normalize(along_axes(colour * 2 - 1, tangent, bitangent, NORMAL))
    if strength.number == 1:
        return mapped
    return safe_normalize(mix(NORMAL, mapped, maximum(strength, 0)))
