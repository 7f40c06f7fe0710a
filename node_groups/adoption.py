"""Feeds what an ordinary material shows into the master material."""

from typing import Any

from .builder import Float, Graph, Vector, node
from .functions import normalize, saturate, smoothstep
from .shell import Overrides, Shell, to_glade_space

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


def look_colour_input(tree: Any) -> Any:
    """In a material that Glade shades, the input that takes its colour. In any other, None."""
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
    """Take the shaders and outputs out of the open graph, and give what fed them."""
    shader, (alpha, clear) = main_shader(tree), alpha_input(tree)
    inputs = shader.inputs
    colour, opacity = _fed(inputs[0], Vector), _fed(alpha, Float) if alpha else 1.0
    glow = (0.0, 0.0, 0.0)
    if (strength := inputs.get("Emission Strength")) and strength.default_value:
        glow = _fed(inputs["Emission Color"], Vector) * _fed(strength, Float)
    gloss = smoothstep(0.5, 0.15, _fed(inputs["Roughness"], Float)) if "Roughness" in inputs else 0
    opacity = saturate(1 - opacity) if clear else opacity
    overrides: dict[str, Any] = {
        "colour": lambda _: colour,
        "glow": lambda _: glow,
        "alpha": lambda _: opacity,
        "gloss": lambda _: gloss,
    }
    if "Normal" in inputs and inputs["Normal"].is_linked:
        bumped = _fed(inputs["Normal"], Vector)

        def normal(shell: Shell) -> Vector:
            return normalize(shell.call(to_glade_space, bumped))

        overrides["normal"] = normal
    nodes = Graph.current().tree.nodes
    for spent in [n for n in nodes if any(s.type == "SHADER" for s in (*n.inputs, *n.outputs))]:
        nodes.remove(spent)
    return overrides


def _fed(socket: Any, kind: Any) -> Any:
    """What is linked to an input, or else its value as a node that the artist can change."""
    if socket.is_linked:
        return kind(socket.links[0].from_socket)
    held: Any = node("ShaderNodeRGB" if kind is Vector else "ShaderNodeValue", label=socket.name)
    held.raw.outputs[0].default_value = socket.default_value
    return held.output(kind)
