"""What a material's input nodes stand for outside Blender. All is in glade space."""

from dataclasses import dataclass
from typing import Literal

from .expressions import Expression, Kind, dot, helper, parameter, primitive, select

POSITION = parameter("position", "vector")
EYE = parameter("eye", "vector")
FACING = parameter("facing", "float")
SHADOW = parameter("shadow", "float")
MIRRORED = parameter("mirrored", "float")
LIGHT = parameter("light", "vector")
DIRECTION = parameter("direction", "vector")
# These are known at vertices, and reach a pixel by interpolation.
MESH_NORMAL = parameter("normal", "vector")
LOCAL_POSITION = parameter("local position", "vector")
ORIGIN = parameter("origin", "vector")
AXES = tuple(parameter(f"axis {name}", "vector") for name in "xyz")
TINT = parameter("tint", "vector")
TINT_ALPHA = parameter("tint alpha", "float")
_AT_VERTICES = (MESH_NORMAL, LOCAL_POSITION, ORIGIN, *AXES, TINT, TINT_ALPHA)

# Attributes that the export works out. No mesh can have its own by these names.
DEFAULT_UV = ".uv"
DEFAULT_COLOUR = ".colour"
GENERATED = ".generated"
# A prefix to the name of the UV map that a tangent follows, which is empty for the default one.
TANGENT = ".tangent"
# The UV map of baked nodes. Blender must see it, so its name has no dot.
BAKED_UV = "glade_baked"
# A prefix to the name of a custom property of the object or its instancer.
OF_OBJECT = ".object "


@dataclass(frozen=True)
class Attribute:
    """One output of an Attribute node, or the like."""

    name: str
    part: Literal["value", "uv", "vector", "alpha"]

    @property
    def width(self) -> int:
        return {"uv": 2, "vector": 3}.get(self.part, 1)

    def leaf(self) -> Expression:
        kind: Kind = "float" if self.width == 1 else "vector"
        return Expression("parameter", kind, detail=self, label=self.name)


def is_at_vertices(leaf: Expression) -> bool:
    return isinstance(leaf.detail, Attribute) or leaf in _AT_VERTICES


@helper("vector", "vector", "vector", "vector")
def along_axes(local: Expression, x: Expression, y: Expression, z: Expression) -> Expression:
    first, second, third = local.parts
    return x * first + y * second + z * third


@helper("vector", "vector", "vector", "vector")
def across_axes(local: Expression, x: Expression, y: Expression, z: Expression) -> Expression:
    """A normal under a matrix that may stretch or mirror. It is not of unit length."""
    faces = [primitive("cross", a, b) for a, b in ((y, z), (z, x), (x, y))]
    return along_axes(local, *faces) * select(dot(faces[0], x) < 0, -1, 1)
