"""The palette as a group with one output per swatch."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...builder import Colour, Triple, node
from ...group import Group, title


def palette_group(swatches: Mapping[str, Triple]) -> Group[[], Any]:
    outputs: Any = NamedTuple("Swatches", [(name, Colour) for name in swatches])  # pyright: ignore

    def palette() -> Any:
        """The glade's colours, as set in its Look panel."""
        nodes: list[Any] = [node("ShaderNodeRGB", label=name) for name in swatches]
        for swatch, colour in zip(nodes, swatches.values(), strict=True):
            swatch.raw.outputs[0].default_value = (*colour, 1)
        return outputs(*(swatch.output(Colour) for swatch in nodes))

    palette.__annotations__["return"] = outputs
    return Group(palette, "ShaderNodeTree", revision=repr([*swatches]))


def add_swatch(tree: Any, name: str) -> None:
    """Add a swatch to a palette that the artist has edited, and that is not drawn again."""
    tree.interface.new_socket(title(name), in_out="OUTPUT", socket_type=Colour.socket_type)
    swatch, lowest = tree.nodes.new("ShaderNodeRGB"), min(n.location.y for n in tree.nodes)
    swatch.label, swatch.location.y = name, lowest - 220
    for end in (each for each in tree.nodes if each.type == "GROUP_OUTPUT"):
        tree.links.new(swatch.outputs[0], end.inputs[title(name)])
