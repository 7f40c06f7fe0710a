"""Source points become one point per blade, and those become blades."""

from math import tau

from ... import fields
from ...builder import Float, Geometry, Integer, Material, Object, Vector, frame, math, node
from ...fields import number_attribute, on_circle, position, random, stored, vector_attribute
from ...functions import cross, dot, length, mix, normalize, smoothstep, vector
from ...group import geometry_group
from ..paint import painted_grass

TUFTS_PER_METRE = 1.5


@geometry_group
def blade_points(
    source: Geometry,
    spread: Float,
    height_min: Float,
    height_max: Float,
    width_min: Float,
    width_max: Float,
    bend: Float,
    clumping: Float,
    seed: Integer,
) -> Geometry:
    """Scatters blades round each source point, with a yaw, height, width, bend and rank."""
    with frame("Scatter in the plane of the surface"):
        cloud = node("GeometryNodeMeshToPoints", {0: painted_grass(source)}).geometry()
        points = fields.duplicated(cloud, number_attribute("blades")).geometry()
        up = vector_attribute("ground_normal")
        east = normalize(cross(up, (0.01, 1, 0.02)))
        flat = on_circle(random(seed, 0, tau)) * (spread * random(seed + 1) ** 0.5)
        # The ground may curve away from that plane, so roots sink a little as they spread.
        offset = east * flat.x + cross(up, east) * flat.y - up * (0.3 * length(flat))
        points = node("GeometryNodeSetPosition", {0: points, "Offset": offset}).geometry()
    with frame("Neighbours agree in height and lean"):
        tuft = node("ShaderNodeTexVoronoi", {"Vector": position(), "Scale": TUFTS_PER_METRE})
        drift = node("ShaderNodeTexNoise", {"Vector": position(), "Scale": 0.4, "Detail": 1})
        fan = normalize((position() - tuft.vector("Position")) * (1, 1, 0))
        combed = _combed(drift.vector("Color")) + fan * 0.6
        height = smoothstep(0.3, 0.8, mix(drift.number(), tuft.vector("Color").x, 0.3))
        # Stored, or each attribute that reads the two textures would evaluate them again.
        points = stored(points, {"tuft": combed + vector(0, 0, height)})
        agreed = vector_attribute("tuft")
        shared = agreed.z
        tall = mix(random(seed + 2), shared, clumping)
        lean = mix(on_circle(random(seed + 3, 0, tau)), agreed, clumping * 0.8)
    with frame("One record per blade"):
        record = {
            "height": mix(height_min, height_max, tall) * number_attribute("height"),
            "width": random(seed + 4, width_min, width_max) * number_attribute("width"),
            "yaw": math("ARCTAN2", lean.y, lean.x),
            "bend": bend * random(seed + 5, 0.35, 1.3),
            "rank": random(seed + 6),
        }
        # Taller tufts are a little deeper in colour.
        tone = vector_attribute("colour") * (random(seed + 7, 1.02, 1.12) - 0.2 * shared)
        points = stored(stored(points, {"colour": tone}, "FLOAT_COLOR"), record)
        return fields.without(points, "blades", "id", "tuft")


def _combed(noise: Vector) -> Vector:
    return on_circle(dot(noise, (0, 9, 0)))


@geometry_group
def blades(
    points: Geometry,
    template: Object,
    material: Material,
    viewport_share: Float,
    viewport_focus: Vector,
    viewport_distance: Float,
) -> Geometry:
    """Puts a copy of the template on each blade point."""
    points = fields.thinned_in_viewport(points, viewport_share, viewport_focus, viewport_distance)
    with frame("Place the template"):
        height = number_attribute("height")
        points = stored(points, {"blade_height": height})
        up = vector_attribute("ground_normal") + (0, 0, 0.7)
        turn = fields.rotation(up, on_circle(number_attribute("yaw")))
        scale = vector(number_attribute("width"), number_attribute("bend") * height, height)
        shape = fields.geometry_of(template, "ORIGINAL")
        inputs = {"Points": points, "Instance": shape, "Rotation": turn, "Scale": scale}
        instances = node("GeometryNodeInstanceOnPoints", inputs).geometry()
    with frame("Keep only what the material reads"):
        instances = fields.without(instances, "height", "width", "yaw", "bend", "rank")
        mesh = node("GeometryNodeRealizeInstances", {0: instances}).geometry()
        return fields.with_material(mesh, material)
