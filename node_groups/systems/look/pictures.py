"""The artist's images in Glade's materials. `share` is how far each shows its own colours."""

from typing import Any

from ...builder import Triple, node
from ...functions import luma, mix, vector
from ...shell import Overrides, Shell


def _picture(image: Any, coordinates: Any = None, extension: str = "REPEAT") -> Any:
    inputs = {} if coordinates is None else {"Vector": coordinates}
    return node("ShaderNodeTexImage", inputs, image=image, extension=extension)


def _recoloured(name: str, share: Any, gain: float = 1.0) -> Overrides:
    def source(shell: Shell) -> Any:
        return mix(shell[f"usual_{name}"], shell["texture"].vector("Color") * gain, share)

    return {name: source}


def on_leaves(image: Any, share: float) -> Overrides:
    """The crown keeps its gradient, from dark below to light on top."""
    return {
        "texture": lambda _: _picture(image),
        "texel": lambda shell: (0.7 + 0.3 * luma(shell["usual_texel"])) * (1, 1, 1),
        **_recoloured("low", share, 0.5),
        **_recoloured("high", share, 1.15),
    }


def on_cards(image: Any, share: float) -> Overrides:
    return {"texture": lambda _: _picture(image), **_recoloured("colour", share)}


def on_petals(image: Any, share: float) -> Overrides:
    """Only where the last coordinate of `corner` marks a petal."""

    def colour(shell: Shell) -> Any:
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


def on_ground(image: Any, tile: float, mean: Triple) -> Overrides:
    """The ground has the image's `mean` colour already, so this adds only its detail."""

    def colour(shell: Shell) -> Any:
        flat = vector(shell["position"].x, shell["position"].y, 0) / tile
        return shell["usual_colour"] * (_picture(image, flat).vector("Color") / mean)

    return {"colour": colour}


def under_roofs(image: Any) -> Overrides:
    """Hides a drop that is lower than the map's height. A height of zero is open sky."""

    def opacity(shell: Shell) -> Any:
        offset = shell["position"] - shell["roof_corner"]
        options = {"image": image, "interpolation": "Closest", "extension": "EXTEND"}
        height = node("ShaderNodeTexImage", {0: offset / shell["roof_width"]}, **options).vector().x
        return shell["usual_opacity"] * (1 - (height > 0) * (offset.z < height))

    return {"opacity": opacity}
