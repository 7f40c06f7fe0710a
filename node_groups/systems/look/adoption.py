"""Feeds what an ordinary material shows into the master material."""

from typing import Any, NamedTuple

import bpy
from bpy.types import Material, NodeSocket

from ...builder import Float, Graph, Vector, node
from ...functions import mix, normalize, saturate, smoothstep
from ...shell import Overrides, Shell, to_glade_space

_COLOURED = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "BSDF_TOON", "EEVEE_SPECULAR", "EMISSION")


def upstream(socket: Any) -> list[Any]:
    """The nodes that feed an input, nearest first."""
    found = [link.from_node for link in socket.links if not link.is_muted]
    for source in found:
        links = (link for each in source.inputs for link in each.links if not link.is_muted)
        found += [n for n in dict.fromkeys(link.from_node for link in links) if n not in found]
    return found


def main_shader(tree: Any) -> Any:
    """The shader node that gives a material its colour, or None if it has none that is known."""
    output = tree and tree.get_output_node("EEVEE")
    shaders = [n for n in upstream(output.inputs[0]) if n.type in _COLOURED] if output else []
    return min(shaders, key=lambda shader: _COLOURED.index(shader.type), default=None)


def look_colour_input(tree: Any) -> NodeSocket | None:
    """The input that takes the colour in a material that Glade shades, or None in any other."""
    groups = (n for n in upstream(tree.get_output_node("EEVEE").inputs[0]) if n.type == "GROUP")
    surfaces = (n for n in groups if "Albedo" in n.outputs and "Key Colour" in n.inputs)
    return next((n.inputs["Colour"] for n in surfaces if "Colour" in n.inputs), None)


def alpha_input(tree: Any) -> tuple[Any, bool]:
    """The input that makes a material see-through, if any, and whether 1 there means clear."""
    for source in upstream(tree.get_output_node("EEVEE").inputs[0]):
        if source.type == "MIX_SHADER":
            for side in (1, 2):
                if any(k.from_node.type == "BSDF_TRANSPARENT" for k in source.inputs[side].links):
                    return source.inputs[0], side == 2
    alpha = main_shader(tree).inputs.get("Alpha")
    return (alpha if alpha and (alpha.is_linked or alpha.default_value < 1) else None), False


def adopt(tree: Any) -> Overrides:
    """Take the shaders and outputs out of the open graph, and return what fed them."""
    alpha, clear = alpha_input(tree)
    only_glows = main_shader(tree).type == "EMISSION"
    finish: Any = _finish_at(tree.get_output_node("EEVEE").inputs[0], only_glows)
    colour, glow, gloss, bumped = finish
    opacity = _fed(alpha, Float) if alpha else 1.0
    opacity = saturate(1 - opacity) if clear else opacity
    overrides: dict[str, Any] = {
        "colour": lambda _: colour,
        "glow": lambda _: glow,
        "alpha": lambda _: opacity,
        "gloss": lambda _: gloss,
    }
    if bumped is not None:

        def normal(shell: Shell) -> Vector:
            return normalize(shell.call(to_glade_space, bumped))

        overrides["normal"] = normal
    nodes = Graph.current().tree.nodes
    for spent in [n for n in nodes if any(s.type == "SHADER" for s in (*n.inputs, *n.outputs))]:
        nodes.remove(spent)
    return overrides


class _Finish(NamedTuple):
    """What a shader shows, as sockets or constants. With no `normal` it has the mesh's."""

    colour: Any
    glow: Any
    gloss: Any
    normal: Any = None


def _finish_at(socket: Any, only_glows: bool) -> _Finish | None:
    """What the shaders that feed an input show together, or None if Glade knows none of them.

    A material that `only_glows` has no other colour, so it is lit in the colour of its glow.
    """
    source = next((link.from_node for link in socket.links if not link.is_muted), None)
    if not source or source.type in _COLOURED:
        return source and _finish_of(source, only_glows)
    sides = [_finish_at(each, only_glows) for each in source.inputs if each.type == "SHADER"]
    known = [side for side in sides if side]
    if len(known) < 2 or source.mute or source.type not in ("MIX_SHADER", "ADD_SHADER"):
        return next(iter(known), None)
    first, second = known
    is_mixed = source.type == "MIX_SHADER"
    share = saturate(_fed(source.inputs[0], Float)) if is_mixed else 0.5

    def joined(a: Any, b: Any) -> Any:
        if isinstance(a, int | float | tuple) and a == b:
            return a
        return mix(a, b, share) * (1 if is_mixed else 2)

    normals = [side.normal for side in known if side.normal is not None]
    if len(normals) == 1:
        usual = node("ShaderNodeNewGeometry").vector("Normal")
        normals = [usual if side.normal is None else side.normal for side in known]
    colour, glow, gloss = map(joined, first[:3], second[:3])
    return _Finish(colour, glow, gloss, joined(*normals) if normals else None)


def _finish_of(shader: Any, only_glows: bool) -> _Finish:
    inputs, black = shader.inputs, (0.0, 0.0, 0.0)
    colour, glow = _fed(inputs[0], Vector), black
    if shader.type == "EMISSION" and not only_glows:
        return _Finish(black, colour * _fed(inputs["Strength"], Float), 0)
    strength = inputs.get("Emission Strength")
    if strength and (strength.is_linked or strength.default_value):
        glow = _fed(inputs["Emission Color"], Vector) * _fed(strength, Float)
    gloss = smoothstep(0.5, 0.15, _fed(inputs["Roughness"], Float)) if "Roughness" in inputs else 0
    is_bumped = "Normal" in inputs and inputs["Normal"].is_linked
    return _Finish(colour, glow, gloss, _fed(inputs["Normal"], Vector) if is_bumped else None)


def has_grouped_shader(tree: Any) -> bool:
    """Whether a part of the surface comes from a group, whose colour Glade cannot take."""
    output = tree and tree.get_output_node("EEVEE")
    groups = (n for n in upstream(output.inputs[0]) if n.type == "GROUP") if output else ()
    return any(s.type == "SHADER" and s.is_linked for group in groups for s in group.outputs)


def freeze_object(tree: Any, obj: Any) -> None:
    """Replace what the nodes read of an object by constants, as a copy would read its instancer."""
    for reader in [*tree.nodes]:
        values: dict[str, Any] = {}
        if reader.type == "OBJECT_INFO":
            values = {"Color": obj.color, "Alpha": obj.color[3], "Object Index": obj.pass_index}
        elif reader.type == "ATTRIBUTE" and reader.attribute_type in ("OBJECT", "INSTANCER"):
            held = obj.color if reader.attribute_name == "color" else obj.get(reader.attribute_name)
            is_usable = held is not None and not isinstance(held, str | bpy.types.ID)
            values = dict.fromkeys(reader.outputs.keys()[:3], held) if is_usable else {}
        for name, value in values.items():
            for target in [link.to_socket for link in reader.outputs[name].links]:
                channels = [*value, 0, 0][:3] if hasattr(value, "__len__") else [value] * 3
                frozen = tree.nodes.new("ShaderNodeCombineXYZ")
                frozen.label = name
                for given, channel in zip(frozen.inputs, channels, strict=True):
                    given.default_value = channel
                tree.links.new(frozen.outputs[0], target)


def reads_object(material: Material | None) -> bool:
    nodes = material.node_tree.nodes if material and material.node_tree else ()
    return any(
        n.type == "OBJECT_INFO" or getattr(n, "attribute_type", "") in ("OBJECT", "INSTANCER")
        for n in nodes
    )


def _fed(socket: Any, kind: Any) -> Any:
    """What is linked to an input, or else its value as a node that the artist can change."""
    if socket.is_linked:
        return kind(socket.links[0].from_socket)
    held: Any = node("ShaderNodeRGB" if kind is Vector else "ShaderNodeValue", label=socket.name)
    held.raw.outputs[0].default_value = socket.default_value
    return held.output(kind)
