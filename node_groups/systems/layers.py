"""A layer's copies, as instances on its points, and their tint."""

from collections.abc import Sequence
from typing import Any

from .. import fields
from ..builder import Collection, Colour, Float, Geometry, Integer, Switch, Vector, node
from ..fields import number_attribute, vector_attribute
from ..functions import dot, mix, saturate, sin, vector
from ..group import geometry_group, shader_group
from ..materials import Shading
from ..shell import Overrides, Shell
from .seasons.wiring import Wiring

# A layer's tint is its object's colour, which every instance takes, in Blender and in an export.
# The alpha is 1 for no tint, and else it falls from the first to the second as the copies vary.
_EVEN, _VARIED = 0.9, 0.5
_UNTINTED = 0.95
# The attribute that is 1 on the points that every camera is far from.
FAR = "far_off"


@geometry_group
def layer_copies(
    points: Geometry, models: Collection, one_of_many: Switch, last_asset: Integer
) -> Geometry:
    """Stands the collection on each point, or with `one_of_many` its child number `variant`.

    Points whose `asset` is past `last_asset` are left for the next modifier.
    """
    return _stood(points, models, one_of_many, number_attribute("asset") > last_asset)


@geometry_group
def far_copies(points: Geometry, models: Collection, asset_number: Integer) -> Geometry:
    """Stands a light model on the far points of one asset. An export leaves this modifier out."""
    asset = number_attribute("asset")
    is_other = (asset > asset_number) + (asset < asset_number) + (number_attribute(FAR) < 0.5)
    return _stood(points, models, False, is_other)


def _stood(
    points: Geometry, models: Collection, one_of_many: Switch | bool, is_left: Float
) -> Geometry:
    source = {"Collection": models, "Separate Children": one_of_many, "Reset Children": False}
    parts = node("GeometryNodeSeparateComponents", {0: points})
    split = node("GeometryNodeSeparateGeometry", {0: parts.geometry("Mesh"), "Selection": is_left})
    forward = fields.on_circle(number_attribute("yaw"))
    inputs = {
        "Points": split.geometry("Inverted"),
        "Instance": node("GeometryNodeCollectionInfo", source).geometry(),
        "Pick Instance": True,
        "Instance Index": number_attribute("variant"),
        "Rotation": fields.rotation(vector_attribute("up"), forward),
        "Scale": number_attribute("size"),
    }
    copies = node("GeometryNodeInstanceOnPoints", inputs).geometry()
    whole = [parts.geometry("Instances"), copies, split.geometry("Selection")]
    return node("GeometryNodeJoinGeometry", {0: whole}).geometry()


def alpha_for(is_tinted: bool, variation: float) -> float:
    """The alpha of the colour of a layer's object."""
    return _EVEN + (_VARIED - _EVEN) * variation if is_tinted or variation else 1.0


def even_tint(colour: Sequence[float]) -> tuple[float, ...]:
    """The tint that all of a layer's copies share, from the colour of its object."""
    return (*colour[:3], _EVEN) if colour[3] < _UNTINTED else (1.0, 1.0, 1.0, 1.0)


@shader_group
def copy_tint(tint: Colour, tint_alpha: Float, origin: Vector) -> Colour:
    """What a copy's colours are multiplied by. It varies with where the copy stands."""
    variation = saturate((tint_alpha - _EVEN) / (_VARIED - _EVEN))
    # Waves and not a hash, since an export keeps a place only to the millimetre.
    lightness = sin(dot(origin, (7.3, 11.9, 0)) + 3 * sin(dot(origin, (-2.9, 1.7, 0))))
    warmth = sin(dot(origin, (-9.7, 5.3, 0)) + 3 * sin(dot(origin, (1.3, 3.7, 0))))
    shift = vector(0.3, 0.04, -0.25) * warmth + 0.35 * lightness
    return mix((1, 1, 1), tint * (shift * variation + 1), tint_alpha < _UNTINTED)


def tinted(shading: Shading, overrides: Overrides) -> Overrides:
    """A material's overrides, with its own colours tinted. Snow and glow stay as they are."""
    wiring = Wiring(overrides)
    wiring.add("copy_tint", lambda shell: shell.call(copy_tint))
    for name in ("colour", *shading.swatches):
        wiring.change(name, lambda shell, usual: usual * shell["copy_tint"])
    return wiring.overrides


def tinted_species(overrides: Overrides) -> Overrides:
    """The same for a material of the artist's. It is tinted last, so a GLB keeps its textures."""

    def change(shell: Shell, surface: Any) -> Any:
        tint = shell.call(copy_tint)
        return surface._replace(colour=surface.colour * tint, albedo=surface.albedo * tint)

    wiring = Wiring(overrides)
    wiring.change("surface", change)
    return wiring.overrides
