"""Node groups declared as Python functions.

Parameters become inputs, by their annotations, and the result becomes the output; a NamedTuple
gives several. Calling the function inside a Graph adds a Group node.
"""

import inspect
from collections.abc import Callable
from typing import Any, Generic, Literal, ParamSpec, TypeVar, cast, get_args, get_type_hints

import bpy
from bpy.types import NodeTree

from ..glade_addon.blender.typed import present
from .builder import Graph, Library, Socket, node

P = ParamSpec("P")
R = TypeVar("R")
TreeType = Literal["ShaderNodeTree", "GeometryNodeTree"]


def title(name: str) -> str:
    """The label of the socket or group that has this Python name."""
    return name.replace("_", " ").title()


class Group(Generic[P, R]):
    """A node group that a function draws.

    `revision` tells apart the forms of a group that has values built in.
    """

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
        # The artist may have taken a socket out of the group.
        call.feed({title(k): value for k, value in given.items() if title(k) in call.raw.inputs})
        call.raw.width = 200
        results: Any = [
            call.output(kind, title(name))
            if title(name) in call.raw.outputs
            else node("ShaderNodeValue").output(kind)
            for name, kind in self.outputs.items()
        ]
        return results[0] if self._single else self._result(*results)

    def write(self, tree: bpy.types.NodeTree, library: Library) -> None:
        """Make `tree` this group."""
        tree.description = (inspect.getdoc(self.draw) or "").partition("\n")[0]
        self._write_interface(tree)
        with Graph(tree, library):
            source = node("NodeGroupInput")
            draw: Any = self.draw
            result = draw(*(source.output(kind, title(k)) for k, kind in self.inputs.items()))
            results = zip(self.outputs, [result] if self._single else result, strict=True)
            node("NodeGroupOutput", {title(name): value for name, value in results})

    def has_sockets(self, tree: NodeTree) -> bool:
        """Whether `tree` has just this group's sockets, in their order."""
        present = [(*at, item.socket_type) for at, item in _sockets_of(tree).items()]
        return present == [(*at, kind) for at, kind in self._sockets.items()]

    @property
    def _sockets(self) -> dict[tuple[str, str], str]:
        """The type of each socket, by its direction and name."""
        return {
            (direction, title(name)): kind.socket_type
            for direction, sockets in (("OUTPUT", self.outputs), ("INPUT", self.inputs))
            for name, kind in sockets.items()
        }

    def _write_interface(self, tree: NodeTree) -> None:
        """Update a tree's sockets one by one, as making one anew cuts every link to it."""
        if self.has_sockets(tree):
            return
        interface, wanted = cast(Any, tree.interface), self._sockets
        for at in _sockets_of(tree).keys() - wanted.keys():
            if not _is_linked(tree, *at):
                interface.remove(_sockets_of(tree)[at])
        had_any = bool(interface.items_tree)
        for (direction, name), socket_type in wanted.items():
            item = had_any and _sockets_of(tree).get((direction, name))
            if not item:
                interface.new_socket(name, in_out=direction, socket_type=socket_type)
            elif item.socket_type != socket_type:
                item.socket_type = socket_type
        for position, at in enumerate(wanted if had_any else ()):
            interface.move(_sockets_of(tree)[at], position)


def _sockets_of(tree: NodeTree) -> dict[tuple[str, str], Any]:
    items: Any = present(tree.interface).items_tree
    return {(item.in_out, item.name): item for item in items if item.item_type == "SOCKET"}


def _is_linked(tree: NodeTree, direction: str, name: str) -> bool:
    """Whether any node that holds the group has a link at this socket."""
    users = (getattr(user, "node_tree", user) for user in bpy.data.user_map(subset=[tree])[tree])
    nodes = (each for user in users for each in getattr(user, "nodes", ()))
    calls = (each for each in nodes if getattr(each, "node_tree", None) == tree)
    return any(getattr(call, f"{direction.lower()}s")[name].is_linked for call in calls)


def shader_group(draw: Callable[P, R]) -> Group[P, R]:
    return Group(draw, "ShaderNodeTree")


def geometry_group(draw: Callable[P, R]) -> Group[P, R]:
    return Group(draw, "GeometryNodeTree")
