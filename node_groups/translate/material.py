"""Reads a material's or a world's own nodes, as far as its shaders, in terms of the inputs."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bpy.types import Node, NodeSocket, NodeTree

from ...glade_addon.blender.compat import AVERAGED_COLOURS
from ...glade_addon.blender.typed import node_at, present
from .expressions import Expression, constant, dot, in_order, saturate, splat
from .inputs import DIRECTION, LIGHT
from .maths import divide
from .nodes import NODES
from .reader import KINDS, Reader, TreeReader, UntranslatableError
from .sources import FIXED, NORMAL, normal_map, read_source

# Nodes that have no formula here, but give each point of a mesh the same value from any view.
_BAKEABLE = (
    *("TEX_BRICK", "TEX_CHECKER", "TEX_GABOR", "TEX_GRADIENT", "TEX_MAGIC", "TEX_NOISE"),
    *("TEX_VORONOI", "TEX_WAVE", "TEX_WHITE_NOISE", "BLACKBODY", "WAVELENGTH", "CURVE_VEC"),
    "VECTOR_ROTATE",
)


def is_bakeable(node: Any) -> bool:
    if node.type == "TEX_IMAGE":
        return bool(node.image) and (node.projection != "FLAT" or node.image.source == "TILED")
    return node.type in _BAKEABLE or (node.type == "TEX_COORD" and bool(node.object))


@dataclass(frozen=True)
class Lobe:
    """One of the shaders that a material adds up. A `bsdf` is one that Blender would light.

    `solid` is its weight among those that are not clear.
    """

    kind: Literal["emission", "bsdf", "clear", "mirror"]
    weight: Expression
    colour: Expression
    normal: Expression = NORMAL
    solid: Expression = constant(1)
    node: Node | None = None
    reader: "MaterialReader | None" = None

    def input(self, name: str, linked: bool = False) -> Expression | None:
        """What an input of its node receives, or None. With `linked`, only a link counts."""
        socket = self.node and self.node.inputs.get(name)
        if not (socket and self.reader) or (linked and not self.reader.source(socket)):
            return None
        return self.reader.value(socket)


@dataclass
class Context:
    """What the trees of one material share while they are read."""

    groups: Reader
    # The groups that become functions, and those that outside Blender only pass their inputs on.
    formulas: Set[NodeTree]
    identities: Set[NodeTree]
    # By name, the scene's properties.
    shared: Mapping[str, Expression]
    # What a colour that cannot be translated is replaced by.
    stand_in: Sequence[float] = (0.8, 0.8, 0.8)
    # Sources that differ from a material's, by kind of node and name of output.
    fixed: Mapping[tuple[str, str], Expression] = field(default_factory=dict)
    # Gives what stands for an output that has no formula, or None.
    bake: "Callable[[MaterialReader, NodeSocket], Expression | None] | None" = None
    # Blender's glTF exporter shows the colour under an unused alpha, where a render shows black.
    premultiplies: bool = True
    lit_normal: Expression | None = None
    # By what a Normal Map node gives: its colour, its strength and its UV map.
    normal_maps: dict[Expression, tuple[Expression, Expression, str]] = field(default_factory=dict)
    # The nodes for which a plain value stands in.
    faults: list[Node] = field(default_factory=list)


class MaterialReader(TreeReader):
    """Reads a material's tree.

    Groups other than the formulas are read in place, so they may hold inputs and shaders.
    """

    def __init__(
        self, tree: NodeTree, context: Context, caller: "tuple[MaterialReader, Any] | None" = None
    ) -> None:
        super().__init__(tree, context.groups)
        self.context = context
        self._caller = caller
        self._inner: dict[Node, MaterialReader] = {}
        self._read: dict[NodeSocket, Expression] = {}

    def lobes(self, socket: NodeSocket) -> list[Lobe]:
        """The shaders that are mixed into an input."""
        source = self.source(socket)
        if source is None:
            return []
        if source.type != "SHADER":
            return [Lobe("emission", constant(1), self.converted(source, "RGBA"))]
        if beyond := self._beyond(source):
            return beyond[0].lobes(beyond[1])
        node = node_at(source)
        if node.type == "ADD_SHADER":
            return [*self.lobes(node.inputs[0]), *self.lobes(node.inputs[1])]
        if node.type == "MIX_SHADER":
            share = saturate(self.value(node.inputs[0]))
            first, second = self.lobes(node.inputs[1]), self.lobes(node.inputs[2])
            is_fade = any(
                all(lobe.kind == "clear" for lobe in side) for side in (first, second) if side
            )
            return [*_scaled(first, 1 - share, is_fade), *_scaled(second, share, is_fade)]
        return [replace(lobe, node=node, reader=self) for lobe in self._shader(node)]

    def path(self) -> list[Any]:
        """The group nodes that lead from the material to this tree."""
        return [*self._caller[0].path(), self._caller[1]] if self._caller else []

    def behind(self, socket: NodeSocket) -> list[Expression]:
        """All that an output depends on. A node with no formula is the detail of an `unread`."""

        def unread(reader: MaterialReader, output: NodeSocket) -> Expression:
            linked = (
                each for each in node_at(output).inputs if each.enabled and each.type in KINDS
            )
            return Expression(
                "unread", KINDS[output.type], [*map(reader.value, linked)], node_at(output)
            )

        context, path = replace(self.context, bake=unread), self.path()
        reader = MaterialReader(path[0].id_data if path else self.tree, context)
        for node in path:
            reader = MaterialReader(node.node_tree, context, (reader, node))
        return in_order([reader.output(socket)])

    def converted(self, output: NodeSocket, socket_type: str) -> Expression:
        if (output.type, socket_type) == ("RGBA", "VALUE") and node_at(
            output
        ).type in AVERAGED_COLOURS:
            return dot(self.output(output), splat(1 / 3))
        return super().converted(output, socket_type)

    def output(self, socket: NodeSocket) -> Expression:
        if node_at(socket).mute or node_at(socket).type == "REROUTE":
            return super().output(socket)
        if socket not in self._read:
            self._read[socket] = self._output(socket)
        return self._read[socket]

    def _annotate(self, node: Node, outputs: Sequence[Expression]) -> None:
        """Do nothing: labels would show in every material, as all share the sources' formulas."""

    def _output(self, socket: NodeSocket) -> Expression:
        node, context = node_at(socket), self.context
        if node.type == "GROUP" and node.node_tree in context.identities:
            return self.value(node.inputs[[*node.outputs].index(socket)])
        if node.type == "GROUP" and node.node_tree in context.formulas:
            return super().output(socket)
        if beyond := self._beyond(socket):
            return beyond[0].value(beyond[1])
        if node.type == "SHADERTORGB":
            return self._summed(node) if socket.type == "RGBA" else constant(1)
        found = context.fixed.get((node.type, socket.name))
        if found := found or read_source(socket, self.value, context.shared):
            if node.type == "NORMAL_MAP" and found is not NORMAL:
                context.normal_maps[found] = normal_map(node, self.value)
            return found
        if is_bakeable(node):
            return (context.bake and context.bake(self, socket)) or self._stand_in(socket)
        if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and node.image:
            default = FIXED["TEX_COORD", "UV"] if node.type == "TEX_IMAGE" else DIRECTION
            place = self.value(node.inputs[0]) if self.source(node.inputs[0]) else default
            outputs = NODES[node.bl_idname](node, self.groups.image_of(node), place)
            if node.type == "TEX_IMAGE":
                outputs = [self._associated(node, *outputs), outputs[1]]
            self._read.update(zip(node.outputs, outputs, strict=True))
            return self._read[socket]
        try:
            self.check(node)
        except UntranslatableError:
            return self._stand_in(socket)
        return super().output(socket)

    def _associated(self, node: Node, colour: Expression, alpha: Expression) -> Expression:
        """An image's colour, which Blender multiplies by its alpha unless that output is used."""
        image = self.groups.image_of(node)
        has_alpha = image.depth in (32, 64, 128) and image.alpha_mode in ("STRAIGHT", "PREMUL")
        if not has_alpha or present(image.colorspace_settings).is_data:
            return colour
        is_wanted = self.context.premultiplies and not node.outputs["Alpha"].is_linked
        # The pixels of a float image are multiplied already.
        if is_wanted == (image.is_float or image.alpha_mode == "PREMUL"):
            return colour
        return colour * alpha if is_wanted else divide(colour, splat(alpha))

    def _stand_in(self, socket: NodeSocket) -> Expression:
        node = node_at(socket)
        self.context.faults.append(node)
        if node.type == "BUMP" and self.source(node.inputs["Normal"]):
            return self.value(node.inputs["Normal"])
        if KINDS.get(socket.type) != "vector":
            return constant(0.5)
        if socket.type == "RGBA":
            given = (s for s in node_at(socket).inputs if s.type == "RGBA" and self.source(s))
            return next(map(self.value, given), constant(self.context.stand_in[:3]))
        return NORMAL if socket.name == "Normal" else constant((0, 0, 0))

    def _beyond(self, output: NodeSocket) -> "tuple[MaterialReader, NodeSocket] | None":
        """The input on the other side of a group's wall, and the reader of its tree."""
        node = node_at(output)
        if node.type == "GROUP_INPUT" and self._caller:
            reader, sockets = self._caller[0], self._caller[1].inputs
        elif node.type == "GROUP" and node.node_tree:
            if node not in self._inner:
                self._inner[node] = MaterialReader(node.node_tree, self.context, (self, node))
            reader = self._inner[node]
            sockets = [socket for end in reader.ends() for socket in end.inputs]
        else:
            return None
        return next(((reader, s) for s in sockets if s.identifier == output.identifier), None)

    def _summed(self, node: Node) -> Expression:
        total = constant((0, 0, 0))
        for lobe in self.lobes(node.inputs[0]):
            if lobe.kind == "bsdf":
                self.context.lit_normal = self.context.lit_normal or lobe.normal
                total += LIGHT * lobe.colour * lobe.weight
            elif lobe.kind == "emission":
                total += lobe.colour * lobe.weight
        return total

    def _shader(self, node: Node) -> list[Lobe]:
        def given(*names: str, otherwise: Expression) -> Expression:
            return next((self.value(node.inputs[n]) for n in names if n in node.inputs), otherwise)

        one = constant(1)
        colour = given("Base Color", "Color", otherwise=constant(self.context.stand_in[:3]))
        if node.type in ("EMISSION", "BACKGROUND"):
            return [Lobe("emission", one, colour * given("Strength", otherwise=one))]
        if node.type == "HOLDOUT":
            return [Lobe("emission", one, constant((0, 0, 0)))]
        if node.type == "BSDF_TRANSPARENT":
            return [Lobe("clear", one, colour)]
        is_bent = "Normal" in node.inputs and self.source(node.inputs["Normal"])
        normal = self.value(node.inputs["Normal"]) if is_bent else NORMAL
        if node.type == "BSDF_GLOSSY" and given("Roughness", otherwise=one).number == 0:
            return [Lobe("mirror", one, colour, normal)]
        lobes = [Lobe("bsdf", one, colour, normal)]
        if (strength := given("Emission Strength", otherwise=constant(0))).number != 0:
            lobes.append(Lobe("emission", one, given("Emission Color", otherwise=one) * strength))
        alpha = given("Alpha", otherwise=one)
        if alpha.number == 1:
            return lobes
        return [*_scaled(lobes, alpha, is_fade=True), Lobe("clear", 1 - alpha, colour)]


def _scaled(lobes: list[Lobe], share: Expression, is_fade: bool) -> list[Lobe]:
    """Lobes with their weights scaled. In a fade, the rest of the weight goes to what is clear."""
    solid = constant(1) if is_fade else share
    return [replace(each, weight=each.weight * share, solid=each.solid * solid) for each in lobes]
