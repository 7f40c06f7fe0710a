"""Turns instances, hair and points into one plain mesh."""

from ..glade_addon.blender.compat import CURVE_TO_MESH_HAS_SCALE
from .builder import Geometry, Material, Object, node
from .group import geometry_group


@geometry_group
def realised(points: Geometry, source: Object, material: Material) -> Geometry:
    """A copy of the source at each point's `matrix`. Strands become tubes, and points balls."""
    given = node("GeometryNodeObjectInfo", {"Object": source}).geometry("Geometry")
    parts = node("GeometryNodeSeparateComponents", {0: given})
    radius = node("GeometryNodeInputRadius").number()
    ring = node("GeometryNodeCurvePrimitiveCircle", {"Resolution": 3}).geometry()
    # Without this, each segment of a strand would be cut into twelve.
    strands = node("GeometryNodeSetSplineResolution", {0: parts.geometry("Curve"), "Resolution": 1})
    tubes = node("GeometryNodeCurveToMesh", {0: strands.geometry(), 1: ring})
    if CURVE_TO_MESH_HAS_SCALE:
        tubes.feed({"Scale": radius})
    ball = node("GeometryNodeMeshIcoSphere", {"Subdivisions": 1}).geometry()
    on_points = {"Points": parts.geometry("Point Cloud"), "Instance": ball, "Scale": radius}
    balls = node("GeometryNodeInstanceOnPoints", on_points).geometry()
    made = node("GeometryNodeJoinGeometry", {0: [tubes.geometry(), balls]}).geometry()
    made = node("GeometryNodeSetMaterial", {0: made, "Material": material}).geometry()
    whole = node("GeometryNodeJoinGeometry", {0: [parts.geometry("Mesh"), made]}).geometry()

    copies = node("GeometryNodeInstanceOnPoints", {"Points": points, "Instance": whole}).geometry()
    matrix = node("GeometryNodeInputNamedAttribute", {"Name": "matrix"}, data_type="FLOAT4X4")
    placed = node("GeometryNodeSetInstanceTransform", {0: copies, "Transform": matrix.vector()})
    bare = node("GeometryNodeRemoveAttribute", {0: placed.geometry(), "Name": "matrix"})
    return node("GeometryNodeRealizeInstances", {0: bare.geometry()}).geometry()
