"""A small typed builder, in which `a * b + c` makes nodes.

    with Graph(tree, library):
        with frame("Lift"):
            position = node("GeometryNodeInputPosition").vector() + vector(0, 0, 1)

Reusable trees are declared with the decorators of group.py.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar, overload

import bpy

from .arrange import arrange

if TYPE_CHECKING:
    from .group import Group

S = TypeVar("S", bound="Socket")
Triple = tuple[float, float, float]


class Library(Protocol):
    """Where a graph gets the data that its nodes point to."""

    def group(self, group: Group[..., Any]) -> bpy.types.NodeTree: ...

    def image(self, key: str) -> bpy.types.Image: ...


class Graph:
    """A node tree that receives every node that is made while it is open.

    They replace what the tree held, unless it is to `keep` that.
    """

    _open: ClassVar[list[Graph]] = []

    def __init__(self, tree: bpy.types.NodeTree, library: Library, keep: bool = False) -> None:
        self.tree = tree
        self.keep = keep
        self.library = library
        self.frame: bpy.types.Node | None = None

    @classmethod
    def current(cls) -> Graph:
        return cls._open[-1]

    def __enter__(self) -> Self:
        if not self.keep:
            self.tree.nodes.clear()
        self._open.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.pop()
        arrange(self.tree)


@contextmanager
def frame(label: str) -> Generator[None]:
    """Put the nodes that are made inside into a labelled frame."""
    graph = Graph.current()
    graph.frame = graph.tree.nodes.new("NodeFrame")
    graph.frame.label = label
    yield
    graph.frame = None


class Node:
    """A node, whose outputs are picked by name, or by position among those in use."""

    def __init__(self, raw: bpy.types.Node) -> None:
        self.raw = raw

    def feed(self, inputs: Mapping[Any, object]) -> Self:
        for key, value in inputs.items():
            _connect(value, _pick(self.raw.inputs, key))
        return self

    def output(self, kind: type[S], key: str | int = 0) -> S:
        return kind(_pick(self.raw.outputs, key))

    def number(self, key: str | int = 0) -> Float:
        return self.output(Float, key)

    def vector(self, key: str | int = 0) -> Vector:
        return self.output(Vector, key)

    def geometry(self, key: str | int = 0) -> Geometry:
        return self.output(Geometry, key)

    def shader(self, key: str | int = 0) -> Shader:
        return self.output(Shader, key)


def node(kind: str, inputs: Mapping[Any, object] | None = None, **properties: object) -> Node:
    """Add a node. An input is a socket to link, a constant, or a list of sockets to join."""
    graph = Graph.current()
    raw = graph.tree.nodes.new(kind)
    # Only what differs is assigned, as each assignment has Blender update the whole tree.
    if graph.frame:
        raw.parent = graph.frame
    for name, value in properties.items():
        if getattr(raw, name) != value:
            setattr(raw, name, value)
    return Node(raw).feed(inputs or {})


def _pick(sockets: Iterable[bpy.types.NodeSocket], key: str | int) -> bpy.types.NodeSocket:
    # Unused sockets come and go between Blender versions, so they must not count.
    number = 0
    for socket in sockets:
        if socket.enabled:
            if key == (number if isinstance(key, int) else socket.name):
                return socket
            number += 1
    raise KeyError(key)


def _connect(value: Any, target: Any) -> None:
    if isinstance(value, list):
        for part in value:
            _connect(part, target)
    elif isinstance(value, Socket):
        Graph.current().tree.links.new(value.raw, target)
    else:
        target.default_value = constant_for(target.type, value)


def constant_for(socket_type: str, value: Any) -> Any:
    """A number spread over a vector, and a colour given its alpha."""
    if socket_type in ("VECTOR", "RGBA") and isinstance(value, int | float):
        value = (value,) * 3
    return (*value, 1) if socket_type == "RGBA" else value


def math(operation: str, *operands: Number) -> Float:
    return node("ShaderNodeMath", dict(enumerate(operands)), operation=operation).number()


def vector_math(operation: str, *operands: Direction | Number) -> Node:
    return node("ShaderNodeVectorMath", dict(enumerate(operands)), operation=operation)


class Socket:
    """An output of some node. Subclasses say what it carries."""

    socket_type: ClassVar[str]

    def __init__(self, raw: bpy.types.NodeSocket) -> None:
        self.raw = raw


class Float(Socket):
    socket_type = "NodeSocketFloat"

    def __add__(self, other: Number) -> Float:
        return math("ADD", self, other)

    def __sub__(self, other: Number) -> Float:
        return math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> Float:
        return math("SUBTRACT", other, self)

    @overload
    def __mul__(self, other: Number) -> Float: ...
    @overload
    def __mul__(self, other: Direction) -> Vector: ...
    def __mul__(self, other: Number | Direction) -> Float | Vector:
        if isinstance(other, Vector | tuple):
            return vector_math("SCALE", other, self).vector()
        return math("MULTIPLY", self, other)

    def __truediv__(self, other: Number) -> Float:
        return math("DIVIDE", self, other)

    def __rtruediv__(self, other: float) -> Float:
        return math("DIVIDE", other, self)

    def __pow__(self, other: Number) -> Float:
        return math("POWER", self, other)

    def __neg__(self) -> Float:
        return self * -1

    def __lt__(self, other: Number) -> Float:
        return math("LESS_THAN", self, other)

    def __gt__(self, other: Number) -> Float:
        return math("GREATER_THAN", self, other)

    __radd__ = __add__
    __rmul__ = __mul__


class Integer(Float):
    socket_type = "NodeSocketInt"


class Switch(Float):
    socket_type = "NodeSocketBool"


class Vector(Socket):
    socket_type = "NodeSocketVector"

    def __init__(self, raw: bpy.types.NodeSocket) -> None:
        super().__init__(raw)
        self._separated: Node | None = None

    def _component(self, index: int) -> Float:
        self._separated = self._separated or node("ShaderNodeSeparateXYZ", {0: self})
        return self._separated.number(index)

    @property
    def x(self) -> Float:
        return self._component(0)

    @property
    def y(self) -> Float:
        return self._component(1)

    @property
    def z(self) -> Float:
        return self._component(2)

    def __add__(self, other: Direction | Number) -> Vector:
        return vector_math("ADD", self, other).vector()

    def __sub__(self, other: Direction | Number) -> Vector:
        return vector_math("SUBTRACT", self, other).vector()

    def __mul__(self, other: Direction | Number) -> Vector:
        operation = "MULTIPLY" if isinstance(other, Vector | tuple) else "SCALE"
        return vector_math(operation, self, other).vector()

    def __truediv__(self, other: Direction | Number) -> Vector:
        return vector_math("DIVIDE", self, other).vector()

    def __neg__(self) -> Vector:
        return self * -1

    __radd__ = __add__
    __rmul__ = __mul__


if TYPE_CHECKING:
    # Blender converts between the two by itself, so only the socket's look differs.
    Colour = Vector
else:

    class Colour(Vector):
        socket_type = "NodeSocketColor"


class Geometry(Socket):
    socket_type = "NodeSocketGeometry"


class Shader(Socket):
    socket_type = "NodeSocketShader"


class Object(Socket):
    socket_type = "NodeSocketObject"


class Collection(Socket):
    socket_type = "NodeSocketCollection"


class Material(Socket):
    socket_type = "NodeSocketMaterial"


Number = Float | float
Direction = Vector | Triple
