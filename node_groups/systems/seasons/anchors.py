"""Carries the points that a flower's parts shrink to from its template to each copy."""

from ... import fields
from ...builder import Geometry, Switch, node
from ...fields import number_attribute, position, vector_attribute
from ...group import geometry_group


def _only_with(seasons: Switch, plain: Geometry, changed: Geometry) -> Geometry:
    choice = {"Switch": seasons, "False": plain, "True": changed}
    return node("GeometryNodeSwitch", choice, input_type="GEOMETRY").geometry()


@geometry_group
def with_feet(points: Geometry, seasons: Switch) -> Geometry:
    """Notes where each flower stands, for Placed Anchors."""
    return _only_with(seasons, points, fields.stored(points, {"foot": position()}))


@geometry_group
def placed_anchors(flowers: Geometry, seasons: Switch) -> Geometry:
    """Moves each vertex's `anchor` as its flower was moved, which realising does not do."""
    turn = fields.rotation(vector_attribute("lean"), fields.on_circle(number_attribute("yaw")))
    scaled = vector_attribute("anchor") * vector_attribute("size")
    anchor = node("FunctionNodeRotateVector", {0: scaled, 1: turn}).vector()
    placed = fields.stored(flowers, {"anchor": anchor + vector_attribute("foot")})
    return _only_with(seasons, flowers, fields.without(placed, "foot"))
