"""The shadow of a crown: a few opaque flakes, between which the sun dapples the ground."""

from ... import fields
from ...builder import Float, Geometry, Material, Object, frame, node
from ...fields import normal, number_attribute, position, random, random_direction, stored
from ...group import geometry_group
from .canopy import GROWN_AT, facing_out, outer_faces

CORNERS = 6
# Metres by which the boughs' stand-in lies under the bark, which it would else speckle in Cycles.
UNDER_BARK = 0.008


@geometry_group
def crown_skin(
    geometry: Geometry,
    envelope: Object,
    material: Material,
    flake_size: Float,
    density: Float,
    setback: Float,
    evergreen: Float,
) -> Geometry:
    """Flakes over the envelope, which cast a crown's shadow in a fraction of its cards' time."""
    with frame("Scatter. In autumn each flake shrinks to its anchor"):
        spacing = {"Density Max": 3 * density, "Distance Min": 0.67 * density**-0.5}
        inputs = {"Mesh": outer_faces(fields.without(facing_out(envelope), GROWN_AT))} | spacing
        scatter = node("GeometryNodeDistributePointsOnFaces", inputs, distribute_method="POISSON")
        points = stored(scatter.geometry(), {"anchor": position()})
    with frame("Flakes that lie roughly along the surface"):
        facing = scatter.vector("Normal") + random_direction(1) * 0.5
        flake = node("GeometryNodeMeshCircle", {"Vertices": CORNERS}, fill_type="NGON").geometry()
        turn = fields.rotation(facing, random_direction(3))
        flakes = fields.realised_copies(
            points, flake, turn, flake_size * random(5, 0.35, 0.65) * (1, 1, 1)
        )
    with frame("Ragged edges"):
        corner = position() - fields.vector_attribute("anchor")
        inputs = {0: flakes, "Offset": corner * random(6, -0.35, 0.3)}
        ragged = node("GeometryNodeSetPosition", inputs).geometry()
        marked = stored(ragged, {"travel": setback, "evergreen": evergreen})
    return fields.with_material(marked, material)


@geometry_group
def with_boughs(geometry: Geometry, trunk: Object) -> Geometry:
    """Adds the trunk and its boughs. The twigs are most of the wood, and the flakes hide theirs."""
    inputs = {0: fields.geometry_of(trunk), "Offset": normal() * -UNDER_BARK}
    wood = node("GeometryNodeSetPosition", inputs).geometry()
    is_hidden = (number_attribute("twig") > 0.2) * (number_attribute("shelter") > 0.6)
    parts = [geometry, fields.deleted(wood, is_hidden)]
    return node("GeometryNodeJoinGeometry", {0: parts}).geometry()
