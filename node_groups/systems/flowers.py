"""Flowers on source points, and the shading that they share with all small plants."""

from .. import fields
from ..builder import Colour, Float, Geometry, Material, Object, Switch, Vector, frame, node
from ..fields import number_attribute, vector_attribute
from ..functions import (
    absolute,
    dot,
    floor,
    luma,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
)
from ..group import geometry_group, shader_group
from .common import Surface
from .look.light import cel_bands, cloud_shadow, illuminate, light_through, under_clouds
from .seasons.anchors import placed_anchors, with_feet
from .weather import snow_share, weathered
from .wind import wind_gust

# Metres from the eye at which a plant's parts are no longer shaded one by one.
FORMLESS = 16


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
def plant_markings(colour: Colour, across: Float, normal: Vector, near: Float) -> Colour:
    """Detail too fine for the mesh. Where `across` is 0 there is none."""
    with frame("A leaf has a pale midrib at 0.5, and is darker beyond, as if folded"):
        rib = smoothstep(0.05, 0.03, absolute(across - 0.5))
        folded = mix(colour, colour * (0.64, 0.72, 0.86), (across > 0.5) * near)
        leaf = mix(folded, colour * (1.6, 1.3, 1.3), rib * near * 0.8)
    with frame("Below 0, each whole number starts a row of florets, which is dark at its foot"):
        # The normal turns round a spike, and so cuts each row into scallops.
        rows = 0.6 * absolute(sin(dot(normal, (5, 4, 1)))) - across
        row = rows - floor(rows)
        lightness = 0.62 + 0.52 * smoothstep(0, 0.7, row) - 0.52 * smoothstep(0.85, 1, row)
        return leaf * mix(1.0, lightness, (across < -0.5) * near * near)


@shader_group
def field_tones(colour: Colour, position: Vector, distance: Float) -> Colour:
    """Warm and cool patches, metres wide. Far off, dark spots pale, or they would speckle."""
    warp = sin(dot(position, (0.31, 0.47, 0))) * 1.7
    patch = sin(0.63 * position.x + warp) * sin(0.71 * position.y - warp)
    lift = minimum(maximum(0.19 / (luma(colour) + 0.001), 1), 4)
    return colour * (vector(0.11, 0.1, 0.02) * patch + mix(1.0, lift, smoothstep(8, 32, distance)))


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
    across: Float,
    normal: Vector,
    distance: Float,
    time: Float,
    loop: Float,
    clouds: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
) -> Surface:
    """Vertex colour in cel light. Near the eye each part has its form, and far off they are one."""
    # With no normal linked there is no form to show.
    near = smoothstep(FORMLESS, 0.2 * FORMLESS, distance) * dot(normal, normal)
    with frame("Albedo. Tops brighten as a gust passes"):
        gust = wind_gust(position, time, loop, wind_heading) * wind_gusts * saturate(wind_strength)
        snow = snow_share(position, 0.1 + 0.3 * rise, snow_cover)
        marked = plant_markings(field_tones(colour, position, distance), across, normal, near)
        albedo = weathered(marked, 0.6 * wetness, snow)
    with frame("The light on the whole drift"):
        sunlit = key_colour * maximum(dot(lit_normal, key_direction), 0)
        banded = cel_bands(light, key_colour, bands, softness)
        # A bright petal would burn out in the full light, and go muddy in a cloud's full shadow.
        peak = maximum(albedo.x, maximum(albedo.y, albedo.z))
        bright = smoothstep(0.35, 0.85, peak)
        held_back = cloud_shadow(position, time, loop, clouds, snow) * (1 - 0.7 * bright)
        clouded = under_clouds(banded, sunlit, held_back)
        whole = mix(0.82, 0.57, bright) + 0.2 * gust * rise
        whole += 0.5 * light_through(lit_normal, view, key_direction)
    with frame("A side that faces the sun is lit, and one that faces away glows in its own hue"):
        facing = normal * mix(-1.0, 1.0, dot(normal, view) > 0)
        sun = dot(facing, key_direction)
        hue = albedo / (peak + 0.01)
        glow = mix(hue, (1, 0.9, 0.4), 0.4) * (
            smoothstep(-0.05, -0.75, sun) / maximum(key_direction.z + 0.3, 0.5)
        )
        form = glow + (0.42 + 0.76 * smoothstep(-0.05, 0.5, sun))
        sky = shade * (1 + near * (0.2 * facing.z + 0.14 * sun))
    lit = clouded * mix((1, 1, 1), form, near) * whole
    return Surface(illuminate(albedo, sky, lit + key_colour * 0.08), albedo)
