"""Lays a straight model along a closed track."""

from ..builder import Float, Geometry, Object, frame, math, node
from ..functions import cross, normalize
from ..group import geometry_group
from . import fields


@geometry_group
def along_track(model: Geometry, track: Object, progress: Float) -> Geometry:
    """The model's Y becomes distance along the track, and its Z the track's `up`."""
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
