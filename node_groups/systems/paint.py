"""What the artist's brush, and the things that stand on the ground, do to source points."""

from .. import fields
from ..builder import Float, Geometry, Vector, math, node
from ..fields import number_attribute, stored, vector_attribute
from ..functions import floor
from ..group import geometry_group

_SPENT = ("paint", "paint_colour", "blocked", "soil", "seat", "hold")


def _density(paint: Vector) -> Float:
    return (1 + paint.x) * (1 - number_attribute("blocked"))


def _coloured(name: str) -> Vector:
    inputs = {"Name": "paint_colour"}
    paint = node("GeometryNodeInputNamedAttribute", inputs, data_type="FLOAT_COLOR").vector()
    share = node("FunctionNodeSeparateColor", {0: paint}).number("Alpha")
    return vector_attribute(name) * (1 - share) + paint


@geometry_group
def painted_grass(points: Geometry) -> Geometry:
    """Applies the painted density, height, width and colour."""
    paint = vector_attribute("paint")
    changed = {
        "blades": floor(number_attribute("blades") * _density(paint) + fields.random(0, 0, 0.999)),
        "height": number_attribute("height") * math("POWER", 2, paint.y),
        "width": number_attribute("width") * math("POWER", 2, paint.z),
    }
    points = stored(stored(points, changed), {"colour": _coloured("colour")}, "FLOAT_COLOR")
    return fields.without(points, *_SPENT)


@geometry_group
def painted_blades(points: Geometry) -> Geometry:
    """Shows a stroke on points that are a blade each, until they are grown again."""
    paint = vector_attribute("paint")
    changed = {
        "height": number_attribute("height") * math("POWER", 2, paint.y),
        "width": number_attribute("width") * math("POWER", 2, paint.z),
    }
    points = stored(stored(points, changed), {"colour": _coloured("colour")}, "FLOAT_COLOR")
    thinned = fields.deleted(points, number_attribute("rank") + 1e-6 > _density(paint))
    return fields.without(thinned, *_SPENT)


@geometry_group
def painted_flowers(points: Geometry) -> Geometry:
    """Applies the painted density, size and colour."""
    paint = vector_attribute("paint")
    size = number_attribute("size") * math("POWER", 2, paint.y + paint.z)
    points = stored(stored(points, {"size": size}), {"tint": _coloured("tint")}, "FLOAT_COLOR")
    thinned = fields.deleted(points, number_attribute("rank") + 1e-6 > _density(paint))
    return fields.without(thinned, *_SPENT)
