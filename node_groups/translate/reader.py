"""Follows a node tree's links back from a socket, and gives the expression that feeds it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, cast

from bpy.types import Image, Node, NodeSocket, NodeTree

from ...glade_addon.blender.typed import node_at, present
from ...glade_addon.errors import InputError
from .colours import luminance
from .expressions import (
    Expression,
    Function,
    Kind,
    constant,
    dot,
    in_order,
    parameter,
    primitive,
    select,
    splat,
)
from .nodes import CHOICES, NODES, ramp

KINDS: dict[str, Kind] = {
    "VALUE": "float",
    "INT": "float",
    "BOOLEAN": "float",
    "VECTOR": "vector",
    "RGBA": "vector",
}


class UntranslatableError(InputError):
    def __init__(self, node: Node, reason: str) -> None:
        tree = present(node.id_data)
        place = "" if tree.is_embedded_data else f" in the group {tree.name!r}"
        name = node.label or node.name
        super().__init__(f"The node {name!r}{place} cannot be translated: {reason}.")


class Reader:
    """Reads node groups as functions, each once.

    `keyed` has what to read in place of the value of a socket, or the colour of a ramp's stop.
    `image_of` gives the image that a node shows.
    """

    def __init__(
        self,
        keyed: Mapping[Any, Expression] | None = None,
        image_of: Callable[[Node], Image] = attrgetter("image"),
    ) -> None:
        self.keyed, self.image_of = keyed or {}, image_of
        self._functions: dict[NodeTree, Function] = {}

    def function(self, group: NodeTree) -> Function:
        if group not in self._functions:
            self._functions[group] = TreeReader(group, self).function()
        return self._functions[group]


class TreeReader:
    def __init__(self, tree: Any, groups: Reader) -> None:
        self.tree = tree
        self.groups = groups
        self._links = {
            link.to_socket: link.from_socket
            for link in tree.links
            if link.is_valid and not link.is_muted and link.from_socket.enabled
        }
        self._parameters: dict[str, Expression] = {}
        self._outputs: dict[NodeSocket, Expression] = {}
        self._placed: set[Expression] = set()

    def function(self) -> Function:
        """The tree, which is a group's, as a function. Nodes that feed no output do not count."""
        for item in self.tree.interface.items_tree:
            if item.item_type == "SOCKET" and item.in_out == "INPUT":
                is_vector = item.socket_type in ("NodeSocketVector", "NodeSocketColor")
                kind = "vector" if is_vector else "float"
                self._parameters[item.identifier] = parameter(item.name, kind)
        sockets = [socket for end in self.ends() for socket in _in_use(end.inputs)]
        if not sockets:
            raise InputError(
                f"The group {self.tree.name!r} cannot be translated: it has no output."
            )
        results = list(zip((s.name for s in sockets), self._named(sockets), strict=True))
        parameters = list(self._parameters.values())
        return Function(self.tree.name, self.tree.description, parameters, results, is_group=True)

    def ends(self) -> list[Node]:
        return [n for n in self.tree.nodes if n.type == "GROUP_OUTPUT" and n.is_active_output]

    def source(self, socket: NodeSocket) -> NodeSocket | None:
        """The output that feeds an input, past reroutes and muted nodes, or None."""
        source = self._links.get(socket)
        while source and (through := _passed_through(source)):
            source = self._links.get(through)
        return None if source is None or node_at(source).mute else source

    def value(self, socket: NodeSocket) -> Expression:
        """What an input receives."""
        if socket.type not in KINDS:
            raise UntranslatableError(
                node_at(socket), f"{socket.name!r} is no number, vector or colour"
            )
        if not self.source(socket):
            if socket in self.groups.keyed:
                return replace(self.groups.keyed[socket])
            default = cast(Any, socket).default_value
            return constant(default if KINDS[socket.type] == "float" else (*default, 0)[:3])
        return self.converted(self._links[socket], socket.type)

    def converted(self, output: NodeSocket, socket_type: str) -> Expression:
        return _converted(self.output(output), output.type, socket_type)

    def output(self, socket: NodeSocket) -> Expression:
        """What an output gives."""
        node = node_at(socket)
        if through := _passed_through(socket):
            return _converted(self.value(through), through.type, socket.type)
        if node.type == "GROUP_INPUT":
            return self._parameters[socket.identifier]
        if node.type in ("RGB", "VALUE") and socket in self.groups.keyed:
            return replace(self.groups.keyed[socket])
        if socket not in self._outputs:
            outputs = self._evaluate(node)
            self._annotate(node, outputs)
            self._outputs.update(zip(_in_use(node.outputs), outputs, strict=True))
        return self._outputs[socket]

    def _evaluate(self, node: Any) -> Sequence[Expression]:
        if node.type == "GROUP" and node.node_tree:
            function = self.groups.function(node.node_tree)
            return function.call(*self._named(_in_use(node.inputs)))
        self.check(node)
        if node.type == "VALTORGB":
            return ramp(node, self.value(node.inputs[0]), self.groups.keyed)
        if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT"):
            image = self.groups.image_of(node)
            return NODES[node.bl_idname](node, image, self.value(node.inputs[0]))
        return NODES[node.bl_idname](node, *map(self.value, _in_use(node.inputs)))

    def check(self, node: Any) -> None:
        if node.bl_idname not in NODES:
            reason = (
                f"it is a {node.bl_label} node. Use math, vector math, mix, map range, clamp, "
                "separate, combine, value, colour, image and group nodes"
            )
            raise UntranslatableError(node, reason)
        for name, allowed in CHOICES.get(node.bl_idname, {}).items():
            if getattr(node, name) not in allowed:
                reason = f"its {name} is {getattr(node, name)}, but must be {' or '.join(allowed)}"
                raise UntranslatableError(node, reason)
        if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and not (
            node.image and self.source(node.inputs[0])
        ):
            raise UntranslatableError(node, "it needs an image, and a link to its Vector")

    def _named(self, sockets: Sequence[NodeSocket]) -> list[Expression]:
        """The values of a group's sockets, whose names say what they are."""
        values = [self.value(socket) for socket in sockets]
        for socket, value in zip(sockets, values, strict=True):
            value.hint = value.hint or socket.name
        return values

    def _annotate(self, node: Any, outputs: Sequence[Expression]) -> None:
        made = [
            e for e in in_order(outputs) if e not in self._placed and e.operation != "parameter"
        ]
        self._placed.update(made)
        for expression in made:
            expression.section = node.parent.label if node.parent else ""
        if len(outputs) == 1 and outputs[0] in made:
            outputs[0].label = node.label
            if node.type == "GROUP":
                outputs[0].hint = node.node_tree.name.removeprefix("Glade ")


def _in_use(sockets: Iterable[NodeSocket]) -> list[NodeSocket]:
    return [socket for socket in sockets if socket.enabled and socket.identifier != "__extend__"]


def _passed_through(output: NodeSocket) -> NodeSocket | None:
    """The input that a reroute or a muted node hands on to this output, if any."""
    node = node_at(output)
    if node.type == "REROUTE":
        return node.inputs[0]
    links = node.internal_links if node.mute else ()
    return next((link.from_socket for link in links if link.to_socket == output), None)


def _converted(value: Expression, source: str, target: str) -> Expression:
    """Blender's implicit conversion between two types of socket."""
    if source == target:
        return value
    if KINDS[target] == "vector":
        return value if value.kind == "vector" else splat(value)
    if value.kind == "vector":
        value = luminance(value) if source == "RGBA" else dot(value, splat(1)) / 3
    if target == "BOOLEAN":
        return select(value > 0, 1, 0)
    return primitive("trunc", value) if target == "INT" else value
