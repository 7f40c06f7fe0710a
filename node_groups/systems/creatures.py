"""The snake on its track, fairy wings, points of light, and butterflies that face the eye."""

from .. import fields
from ..builder import Colour, Float, Geometry, Object, Vector, frame, math, node
from ..functions import cross, maximum, mix, normalize, saturate, smoothstep
from ..group import geometry_group, shader_group
from .common import Cutout


@geometry_group
def along_track(model: Geometry, track: Object, progress: Float) -> Geometry:
    """Lays a model on a track: its Y becomes distance along that, and its Z the track's `up`."""
    with frame("The track as a curve"):
        points = node("GeometryNodeMeshToPoints", {0: fields.geometry_of(track, "ORIGINAL")})
        line = node("GeometryNodePointsToCurves", {0: points.geometry()}).geometry()
        curve = node("GeometryNodeSetSplineCyclic", {0: line, "Cyclic": True}).geometry()
        total = node("GeometryNodeCurveLength", {0: curve}).number()
    with frame("Each cross-section keeps its shape in the track's own frame"):
        rest = fields.position()
        inputs = {
            "Curves": curve,
            "Value": fields.vector_attribute("up"),
            "Factor": math("FRACT", progress + rest.y / total),
        }
        sample = node("GeometryNodeSampleCurve", inputs, data_type="FLOAT_VECTOR")
        right = normalize(cross(sample.vector("Tangent"), sample.vector("Value")))
        up = cross(right, sample.vector("Tangent"))
        placed = sample.vector("Position") + right * rest.x + up * rest.z
        return node("GeometryNodeSetPosition", {0: model, "Position": placed}).geometry()


@shader_group
def gossamer_surface(colour: Colour, texel: Colour) -> Cutout:
    """A see-through wing that shines along its veins and its edge."""
    shine = mix(colour, (1.6, 1.7, 1.7), texel.z * texel.z * 0.8)
    return Cutout(shine, colour, 0.34 + 0.66 * texel.z)


@shader_group
def spark_surface(tint: Colour, tint_alpha: Float, radius: Float) -> Cutout:
    """A soft disc with a hot core. It adds to what is behind it, by `alpha`."""
    halo = saturate(1 - radius) ** 3 * 0.8
    core = smoothstep(0.24, 0.1, radius) * 5
    return Cutout(tint * (halo + core) + core * 0.1, tint, tint_alpha)


@shader_group
def face_eye(position: Vector, origin: Vector, eye: Vector) -> Vector:
    """The offset that tips an object's Z axis toward the eye, by the shortest turn."""
    toward, arm = normalize(eye - origin), position - origin
    axis = cross((0, 0, 1), toward)
    swung = cross(axis, arm)
    return swung + cross(axis, swung) / maximum(1 + toward.z, 1e-3)


@shader_group
def butterfly_vertex(position: Vector, origin: Vector, eye: Vector, facing_camera: Float) -> Vector:
    """Shows a butterfly's back to the eye, if it is set to."""
    return face_eye(position, origin, eye) * facing_camera
