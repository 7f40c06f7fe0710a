"""Leaf cards in an envelope, and the larger envelope that lends them its normals."""

from math import pi

from ... import fields
from ...builder import Float, Geometry, Integer, Material, Object, Switch, Vector, frame, node
from ...fields import normal, position, random, random_direction, stored, vector_attribute
from ...functions import cross, dot, length, maximum, minimum, mix, normalize, smoothstep, vector
from ...group import geometry_group

SKIN = 0.002
# An attribute of the envelope: where each point was before the artist moved it.
GROWN_AT = "grown_at"
# How much lower in the crown a leaf counts, for its colour, if other clumps hang over it.
SHADED = 0.9
TETRAHEDRON = ((0.6, 0.6, 0.6), (0.6, -0.6, -0.6), (-0.6, 0.6, -0.6), (-0.6, -0.6, 0.6))


@geometry_group
def facing_out(envelope: Object) -> Geometry:
    """The envelope, turned right side out if it is inside out."""
    mesh = fields.geometry_of(envelope)
    bounds = node("GeometryNodeBoundBox", {0: mesh})
    # From a little below the middle, so that a flat envelope ends up facing the sky.
    middle = (bounds.vector("Min") + bounds.vector("Max")) * 0.5 - (0, 0, 0.01)
    volume = dot(position() - middle, normal()) * node("GeometryNodeInputMeshFaceArea").number()
    total = node("GeometryNodeAttributeStatistic", {0: mesh, "Attribute": volume}, domain="FACE")
    return node("GeometryNodeFlipFaces", {0: mesh, "Selection": total.number("Sum") < 0}).geometry()


@geometry_group
def outer_faces(lobes: Geometry) -> Geometry:
    """Drops the faces that lie inside another lobe."""
    hit = fields.raycast(lobes, position() + normal() * SKIN, normal())
    leaving_a_lobe = dot(hit.vector("Hit Normal"), normal()) > 0
    inputs = {0: lobes, "Selection": leaving_a_lobe}
    return node("GeometryNodeDeleteGeometry", inputs, domain="FACE").geometry()


@geometry_group
def normal_shell(geometry: Geometry, envelope: Object, margin: Float) -> Geometry:
    """The envelope, a little larger, smooth, and without its buried faces."""
    inputs = {0: facing_out(envelope), "Offset": normal() * margin}
    larger = node("GeometryNodeSetPosition", inputs).geometry()
    return node("GeometryNodeSetShadeSmooth", {0: outer_faces(larger)}).geometry()


@geometry_group
def points_in_envelope(
    envelope: Geometry, density: Float, share: Float, fill: Float, inset: Float, seed: Integer
) -> Geometry:
    """Points through the outer `fill` of an envelope: a `share` of `density` to a square metre."""
    # Evenly spaced cards leave far fewer holes than random ones. This gap keeps one candidate in
    # three.
    spacing = {"Density Max": 3 * density, "Distance Min": 0.67 * density**-0.5}
    inputs = {"Mesh": outer_faces(envelope), "Density Factor": share, "Seed": seed} | spacing
    scatter = node("GeometryNodeDistributePointsOnFaces", inputs, distribute_method="POISSON")
    inward = -scatter.vector("Normal")
    # Going in from the surface, unlike filling a voxel grid, also suits an open or flat envelope.
    across = fields.raycast(envelope, position() + inward * SKIN, inward).number("Hit Distance")
    depth = minimum(across, 6) * 0.5 * (1 - random(seed, 1 - fill, 1) ** (1 / 3))
    # A card that stood half out of the crown would look like a stray tuft.
    depth = maximum(depth, minimum(inset, 0.3 * across))
    moved = node("GeometryNodeSetPosition", {0: scatter.geometry(), "Offset": inward * depth})
    return moved.geometry()


@geometry_group
def points_at_tips(trunk: Geometry, count: Float, radius: Float, seed: Integer) -> Geometry:
    """About `count` points, uniform in balls round the trunk's `tip` vertices."""
    inputs = {0: trunk, "Selection": fields.number_attribute("tip")}
    tips = fields.without(node("GeometryNodeMeshToPoints", inputs).geometry(), "pith")
    size = node("GeometryNodeAttributeDomainSize", {0: tips}, component="POINTCLOUD").number()
    points = fields.duplicated(tips, count / size + 1).geometry()
    offset = random_direction(seed + 1) * (radius * random(seed) ** (1 / 3))
    return node("GeometryNodeSetPosition", {0: points, "Offset": offset}).geometry()


@geometry_group
def leaf_card(single: Switch) -> Geometry:
    """Three unit quads that cross along Z, or a single one that faces along Y."""
    size = {"Size X": 1, "Size Y": 1, "Vertices X": 2, "Vertices Y": 2}
    grid = node("GeometryNodeMeshGrid", size)
    quad = stored(grid.geometry(), {"UVMap": grid.vector("UV Map")}, "FLOAT2", "CORNER")
    points = node("GeometryNodePoints", {"Count": 3 - 2 * single}).geometry()
    turn = vector(pi / 2, 0, node("GeometryNodeInputIndex").number() * (2 * pi / 3))
    return fields.realised_copies(points, quad, turn, (1, 1, 1))


@geometry_group
def canopy(
    geometry: Geometry,
    envelope: Object,
    shell: Object,
    trunk: Object,
    material: Material,
    at_tips: Switch,
    density: Float,
    fill: Float,
    tip_radius: Float,
    card_size: Float,
    card_stretch: Float,
    hang: Float,
    splay: Float,
    taper: Float,
    seed: Integer,
    solid_colour: Vector,
    open_below: Float,
    single_quads: Switch,
) -> Geometry:
    """Scatters leaf cards through the envelope, or round the branch tips."""
    with frame("Scatter"):
        volume = fields.without(facing_out(envelope), GROWN_AT)
        bounds = node("GeometryNodeBoundBox", {0: volume})
        low, high = bounds.vector("Min"), bounds.vector("Max")
        rise = (position().z - low.z) / (high.z - low.z)
        tapered = 1 - taper * rise**3
        densest, share = density / (1 - taper) ** 2, ((1 - taper) / tapered) ** 2
        share *= 1 - open_below * smoothstep(-0.2, -0.7, normal().z)
        through = points_in_envelope(volume, densest, share, fill, 0.22 * card_size, seed)
        count = node("GeometryNodeAttributeDomainSize", {0: through}, component="POINTCLOUD")
        clustered = points_at_tips(fields.geometry_of(trunk), count.number(), tip_radius, seed)
        choice = {"Switch": at_tips, "False": through, "True": clustered}
        points = node("GeometryNodeSwitch", choice, input_type="GEOMETRY").geometry()
    with frame("Turn and size the cards"):
        from_centre = position() - (low + high) * 0.5
        hanging = normalize(from_centre * (1, 1, 0)) * -splay + (0, 0, 1)
        seen = _nearest_normal(fields.geometry_of(shell), 0.6 * card_size)
        # A card whose axis pointed out of the crown would be seen edge-on.
        lying = normalize(cross(seen, random_direction(seed + 3)))
        up = mix(lying, normalize(hanging), hang)
        # A single quad must face out of the crown. Its tilt keeps the outline ragged.
        turn = fields.rotation(up, random_direction(seed + 5) + seen * (1.5 * single_quads))
        scale = vector(1, 1, card_stretch) * (card_size * random(seed + 7, 0.75, 1.25) * tapered)
        cards = fields.realised_copies(points, leaf_card(single_quads), turn, scale)
    with frame("Solid shading shows the first colour attribute"):
        cards = stored(cards, {"solid_colour": solid_colour}, "FLOAT_COLOR")
    with frame("What the material reads"):
        cards = stored(cards, {"face_normal": normal() * 0.5 + 0.5}, "FLOAT_COLOR")
        # Stored first, or the shell would be sampled again for each attribute.
        cards = stored(cards, {"envelope_normal": seen})
        sampled = vector_attribute("envelope_normal")
        shading = {
            "crown_rise": rise - SHADED * (1 - length(sampled)),
            "envelope_normal": normalize(sampled),
            "crown_normal": normalize(from_centre / (high - low)),
        }
        smooth = node("GeometryNodeSetShadeSmooth", {0: stored(cards, shading)}).geometry()
        return fields.with_material(smooth, material)


def _nearest_normal(shell: Geometry, blur: Float) -> Vector:
    """The normal of the nearest part of the shell, which is shorter where less sky is seen.

    It is blurred across the creases, where cards of two lobes mingle and would show as speckle.
    """

    def sampled(mesh: Geometry, at: Vector) -> Vector:
        inputs = {"Mesh": mesh, "Value": vector_attribute("smooth"), "Sample Position": at}
        return node("GeometryNodeSampleNearestSurface", inputs, data_type="FLOAT_VECTOR").vector()

    skyward = normalize(normal() + (0, 0, 0.9))
    above = fields.raycast(shell, position() + normal() * (0.1 * blur), skyward)
    covered = above.number("Is Hit") * smoothstep(6, 2, above.number("Hit Distance") / blur)
    # Stored first, because Sample Nearest Surface would take each face's flat normal.
    sharp = stored(shell, {"smooth": normal() * (1 - 0.5 * covered)})
    total = vector_attribute("smooth")
    for corner in TETRAHEDRON:
        total += sampled(sharp, position() + blur * corner)
    return sampled(stored(sharp, {"smooth": total / (len(TETRAHEDRON) + 1)}), position())
