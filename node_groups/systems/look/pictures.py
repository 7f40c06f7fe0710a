"""The artist's images in Glade's materials. `share` is how far each shows its own colours."""

from bpy.types import Image

from ...builder import Float, Node, Triple, Vector, node
from ...functions import luma, mix, vector
from ...shell import Overrides, Shell


def _picture(image: Image, coordinates: Vector | None = None, extension: str = "REPEAT") -> Node:
    inputs = {} if coordinates is None else {"Vector": coordinates}
    return node("ShaderNodeTexImage", inputs, image=image, extension=extension)


def _recoloured(name: str, share: float, gain: float = 1.0) -> Overrides:
    def source(shell: Shell) -> Vector:
        return mix(shell[f"usual_{name}"], shell["texture"].vector("Color") * gain, share)

    return {name: source}


def on_leaves(image: Image, share: float) -> Overrides:
    """Show an image on leaves. The crown keeps its gradient, from dark below to light on top."""
    return {
        "texture": lambda _: _picture(image),
        "texel": lambda shell: (0.7 + 0.3 * luma(shell["usual_texel"])) * (1, 1, 1),
        **_recoloured("low", share, 0.5),
        **_recoloured("high", share, 1.15),
    }


def on_cards(image: Image, share: float) -> Overrides:
    return {"texture": lambda _: _picture(image), **_recoloured("colour", share)}


def on_petals(image: Image, share: float) -> Overrides:
    """Show an image on petals, which the last coordinate of `corner` marks."""

    def colour(shell: Shell) -> Vector:
        own = shell["texture"].vector("Color")
        coloured = mix(shell["usual_colour"] * luma(own), own, share)
        return mix(shell["usual_colour"], coloured, shell["corner"].z)

    return {
        "texture": lambda shell: _picture(image, shell["corner"], "EXTEND"),
        "colour": colour,
        "opacity": lambda shell: (
            mix(1.0, shell["texture"].number("Alpha"), shell["corner"].z) > 0.5
        ),
    }


def on_ground(image: Image, tile: float, mean: Triple) -> Overrides:
    """Add an image's detail to the ground, which has its `mean` colour already."""

    def colour(shell: Shell) -> Vector:
        flat = vector(shell["position"].x, shell["position"].y, 0) / tile
        return shell["usual_colour"] * (_picture(image, flat).vector("Color") / mean)

    return {"colour": colour}


def under_roofs(image: Image) -> Overrides:
    """Hides a drop that is lower than the map's height. A height of zero is open sky."""

    def opacity(shell: Shell) -> Float:
        offset = shell["position"] - shell["roof_corner"]
        options = {"image": image, "interpolation": "Closest", "extension": "EXTEND"}
        height = node("ShaderNodeTexImage", {0: offset / shell["roof_width"]}, **options).vector().x
        return shell["usual_opacity"] * (1 - (height > 0) * (offset.z < height))

    return {"opacity": opacity}
