"""Node groups declared as Python functions.

Parameters become inputs, by their annotations, and the result becomes the output; a NamedTuple
gives several. Calling the function inside a Graph adds a Group node.
"""

import inspect
from collections.abc import Callable
from typing import Any, Generic, Literal, ParamSpec, TypeVar, get_args, get_type_hints

import bpy

from .builder import Graph, Library, Socket, node

P = ParamSpec("P")
R = TypeVar("R")
TreeType = Literal["ShaderNodeTree", "GeometryNodeTree"]


def title(name: str) -> str:
    """The label of the socket or group that has this Python name."""
    return name.replace("_", " ").title()


class Group(Generic[P, R]):
    """`revision` tells apart the forms of a group that has values built in."""

    def __init__(self, draw: Callable[P, R], tree_type: TreeType, revision: str = "") -> None:
        self.revision = revision
        self.draw = draw
        self.tree_type: TreeType = tree_type
        self.key = draw.__name__
        self.name = f"Glade {title(self.key)}"
        hints = get_type_hints(draw)
        self._result: Any = hints.pop("return")
        # Of a union such as Number, the socket comes first.
        self.inputs: dict[str, type[Socket]] = {
            name: (get_args(hint) or [hint])[0] for name, hint in hints.items()
        }
        self._single = issubclass(self._result, Socket)
        self.outputs: dict[str, type[Socket]] = (
            {"result": self._result} if self._single else get_type_hints(self._result)
        )

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        tree = Graph.current().library.group(self)
        call = node(self.tree_type.replace("Tree", "Group"), node_tree=tree)
        given = inspect.signature(self.draw).bind(*args, **kwargs).arguments
        # The artist may have taken an input out of the group.
        call.feed({title(k): value for k, value in given.items() if title(k) in call.raw.inputs})
        call.raw.width = 200
        results: Any = [call.output(kind, at) for at, kind in enumerate(self.outputs.values())]
        return results[0] if self._single else self._result(*results)

    def write(self, tree: bpy.types.NodeTree, library: Library) -> None:
        """Make `tree` this group."""
        tree.description = (inspect.getdoc(self.draw) or "").partition("\n")[0]
        self._write_interface(tree.interface)
        with Graph(tree, library):
            source = node("NodeGroupInput")
            draw: Any = self.draw
            result = draw(*(source.output(kind, title(k)) for k, kind in self.inputs.items()))
            node("NodeGroupOutput", dict(enumerate([result] if self._single else result)))

    def _write_interface(self, interface: Any) -> None:
        wanted = [
            (direction, title(name), kind.socket_type)
            for direction, sockets in (("OUTPUT", self.outputs), ("INPUT", self.inputs))
            for name, kind in sockets.items()
        ]
        present = [
            (item.in_out, item.name, item.socket_type)
            for item in interface.items_tree
            if item.item_type == "SOCKET"
        ]
        if present == wanted:
            return  # New sockets would cut every link to this group.
        interface.clear()
        for direction, name, socket_type in wanted:
            interface.new_socket(name, in_out=direction, socket_type=socket_type)


def shader_group(draw: Callable[P, R]) -> Group[P, R]:
    return Group(draw, "ShaderNodeTree")


def geometry_group(draw: Callable[P, R]) -> Group[P, R]:
    return Group(draw, "GeometryNodeTree")
