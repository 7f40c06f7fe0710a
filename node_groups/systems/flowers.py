"""Flowers on source points, and the shading that they share with reeds and lily pads."""

from .. import fields
from ..builder import Colour, Float, Geometry, Material, Object, Switch, Vector, frame, node
from ..fields import number_attribute, vector_attribute
from ..functions import dot, mix, normalize
from ..group import geometry_group, shader_group
from .common import Surface
from .look.light import cel_bands, illuminate, light_through
from .seasons.anchors import placed_anchors, with_feet
from .weather import snow_share, weathered


@geometry_group
def flowers(
    points: Geometry,
    template: Object,
    material: Material,
    viewport_share: Float,
    viewport_focus: Vector,
    viewport_distance: Float,
    seasons: Switch,
) -> Geometry:
    """Stands the template on each point, and tints its petals with the point's `tint`."""
    with frame("Place the template"):
        shown = fields.thinned_in_viewport(
            points, viewport_share, viewport_focus, viewport_distance
        )
        turn = fields.rotation(vector_attribute("lean"), fields.on_circle(number_attribute("yaw")))
        shape = fields.geometry_of(template, "ORIGINAL")
        size = vector_attribute("size")
        mesh = fields.realised_copies(with_feet(shown, seasons), shape, turn, size)
        mesh = placed_anchors(mesh, seasons)
    with frame("What the material reads"):
        colour = mix(
            vector_attribute("colour"), vector_attribute("tint"), number_attribute("petal")
        )
        mesh = fields.stored(mesh, {"colour": colour}, "FLOAT_COLOR")
        height = number_attribute("blade_height") * number_attribute("size")
        mesh = fields.stored(mesh, {"blade_height": height})
        mesh = fields.without(mesh, "tint", "petal", "lean", "yaw", "size", "rank")
        return fields.with_material(
            node("GeometryNodeSetShadeSmooth", {0: mesh}).geometry(), material
        )


@shader_group
def petal_normal(normal: Vector, view: Vector, key_direction: Vector) -> Vector:
    """A petal's normal, which is mostly the ground's, so that a drift shades as the grass does."""
    facing = normal * mix(-1.0, 1.0, dot(normal, view) > 0)
    return normalize(facing * 0.35 + key_direction * 0.3 + (0, 0, 1))


@shader_group
def flower_surface(
    colour: Colour,
    rise: Float,
    position: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Surface:
    """Vertex colour in cel light, some of which comes through the petals."""
    snow = snow_share(position, 0.1 + 0.3 * rise, snow_cover)
    albedo = weathered(colour, 0.6 * wetness, snow)
    through = 0.55 + 0.5 * light_through(lit_normal, view, key_direction)
    banded = cel_bands(light, key_colour, bands, softness) * through
    return Surface(illuminate(albedo, shade, banded + key_colour * 0.08), albedo)
