"""Keyed swatches. Meshes hold the colours that they were built in, so materials shift those."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from ...builder import Colour, Float, Triple, Vector, math, node, vector_math
from ...functions import dot, luma, maximum, mix, normalize, vector
from ...group import shader_group
from ...shell import Overrides, Shell, scene_property

# A colour as unlike every swatch as this is half its own, as a roof's or a toadstool's is wholly.
_OWN = 0.17


class Pull(NamedTuple):
    weight: Float
    shift: Colour


def swatch_value(name: str) -> str:
    """The shared value of a keyed swatch: its colour plus 1, so that zero means absent."""
    return f"swatch_{name}"


@shader_group
def keyed_swatch(built: Colour, shared: Vector) -> Colour:
    """A swatch's colour on this frame."""
    return mix(built, shared - 1, shared.x > 0.5)


@shader_group
def swatch_pull(colour: Colour, built: Colour, now: Colour) -> Pull:
    """How much of a colour seems to come from a swatch, and its change, times that."""
    brighter = (luma(colour) + 0.005) / (luma(built) + 0.005)
    hue = normalize(colour + 0.002) - normalize(built + 0.002)
    tone = 0.13 * math("LOGARITHM", brighter, 2.718)
    weight = (dot(hue, hue) + tone * tone + 1e-4) ** -2
    return Pull(weight, (now - built) * (weight * brighter))


def following_keys(
    built: Mapping[str, Triple], keyed: Sequence[str], mixed: Sequence[str], has_own_colours: bool
) -> Overrides:
    """Has a material follow the `keyed` swatches. Its meshes are coloured from those `mixed`."""

    def palette(shell: Shell) -> Any:
        usual = shell["usual_palette"]
        return usual._replace(**{n: keyed_swatch(getattr(usual, n), _shared(n)) for n in keyed})

    def colour(shell: Shell) -> Colour:
        usual = shell["usual_mesh_colour"]
        then = {name: vector(*built[name]) for name in mixed}
        now = {n: keyed_swatch(then[n], _shared(n)) if n in keyed else then[n] for n in mixed}
        pulls = {name: swatch_pull(usual, then[name], now[name]) for name in mixed}
        total = reduce(add, (pull.weight for pull in pulls.values())) + has_own_colours * _OWN**-4
        shift = reduce(add, (pull.shift for name, pull in pulls.items() if name in keyed))
        return vector_math("MAXIMUM", usual + shift * (1 / maximum(total, 1e-6)), 0).vector()

    return {"palette": palette} | ({"mesh_colour": colour} if {*keyed} & {*mixed} else {})


def _shared(name: str) -> Vector:
    source = {"attribute_type": "VIEW_LAYER", "attribute_name": scene_property(swatch_value(name))}
    return node("ShaderNodeAttribute", {}, hide=True, **source).vector("Vector")
