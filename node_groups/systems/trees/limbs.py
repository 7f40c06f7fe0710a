"""Limbs that follow an edited envelope."""

from ... import fields
from ...builder import Float, Geometry, Object, Vector, frame, node
from ...fields import normal, number_attribute, position, stored, vector_attribute
from ...functions import dot, length, maximum, normalize
from ...group import geometry_group
from .canopy import GROWN_AT, TETRAHEDRON, facing_out


@geometry_group
def follow_envelope(wood: Geometry, envelope: Object, grown_points: Float) -> Geometry:
    """Moves limbs as the envelope has been moved, and draws in those that still stick out.

    A ring of a limb moves whole, with the `pith` at its centre. Its `give` is 0 at the fork and 1
    in the crown, and its `slack` is how far it grew from the nearest twig's end.
    """
    pith, give, slack = (
        vector_attribute("pith"),
        number_attribute("give"),
        number_attribute("slack"),
    )
    with frame("How far each point of the envelope is from where it grew"):
        now = fields.geometry_of(envelope)
        grown_at = node(
            "GeometryNodeInputNamedAttribute", {"Name": GROWN_AT}, data_type="FLOAT_VECTOR"
        )
        shift = (position() - grown_at.vector()) * grown_at.number("Exists")
        shifts = stored(now, {"shift": shift})
        grown = node("GeometryNodeSetPosition", {0: shifts, "Offset": -shift}).geometry()
    with frame("Limbs between the clumps take a blend of theirs"):
        first, *others = (
            _nearest(grown, vector_attribute("shift"), pith + slack * corner)
            for corner in TETRAHEDRON
        )
        moved = sum(others, first) * (give / len(TETRAHEDRON))
    with frame("Draw in what is further out than it grew"):
        surface = facing_out(envelope)
        inward = _nearest(surface, position(), pith + moved) - pith - moved
        is_outside = dot(inward, _nearest(surface, normal(), pith + moved)) < 0
        drawn = normalize(inward) * (maximum(length(inward) - slack, 0) * is_outside * give)
        followed = node("GeometryNodeSetPosition", {0: wood, "Offset": moved + drawn}).geometry()
    with frame("Under an envelope that is as it grew, or is gone, they stay"):
        count = node("GeometryNodeAttributeDomainSize", {0: now}, component="MESH")
        most = node("GeometryNodeAttributeStatistic", {0: now, "Attribute": length(shift)})
        changes = most.number("Max") + (count.number("Point Count") - grown_points) ** 2
        is_edited = (changes > 1e-3) * (count.number("Face Count") > 0)
        choice = {"Switch": is_edited, "False": wood, "True": followed}
    return node("GeometryNodeSwitch", choice, input_type="GEOMETRY").geometry()


def _nearest(mesh: Geometry, value: Vector, at: Vector) -> Vector:
    inputs = {"Mesh": mesh, "Value": value, "Sample Position": at}
    return node("GeometryNodeSampleNearestSurface", inputs, data_type="FLOAT_VECTOR").vector()
