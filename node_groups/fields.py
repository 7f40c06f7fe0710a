"""Short names for the field and attribute nodes that every geometry group needs."""

from collections.abc import Mapping
from math import tau

from .builder import Direction, Float, Geometry, Node, Number, Object, Socket, Vector, node
from .functions import cos, length, sin, vector

DATA_TYPES: dict[type[Socket], str] = {Float: "FLOAT", Vector: "FLOAT_VECTOR"}


def position() -> Vector:
    return node("GeometryNodeInputPosition").vector()


def normal() -> Vector:
    return node("GeometryNodeInputNormal").vector()


def number_attribute(name: str) -> Float:
    return node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT").number()


def vector_attribute(name: str) -> Vector:
    return node(
        "GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT_VECTOR"
    ).vector()


def stored(
    geometry: Geometry,
    attributes: Mapping[str, Socket],
    data_type: str | None = None,
    domain: str = "POINT",
) -> Geometry:
    for name, value in attributes.items():
        inputs = {"Geometry": geometry, "Name": name, "Value": value}
        kind = data_type or DATA_TYPES[type(value)]
        store = node("GeometryNodeStoreNamedAttribute", inputs, data_type=kind, domain=domain)
        geometry = store.geometry()
    return geometry


def without(geometry: Geometry, *names: str) -> Geometry:
    for name in names:
        geometry = node("GeometryNodeRemoveAttribute", {0: geometry, "Name": name}).geometry()
    return geometry


def random(seed: Number, low: Number = 0.0, high: Number = 1.0) -> Float:
    inputs = {"Min": low, "Max": high, "Seed": seed}
    return node("FunctionNodeRandomValue", inputs, data_type="FLOAT").number()


def random_direction(seed: Number) -> Vector:
    """A random direction, uniform on the unit sphere."""
    z = random(seed, -1, 1)
    return on_circle(random(seed + 1, 0, tau)) * (1 - z * z) ** 0.5 + vector(0, 0, z)


def on_circle(angle: Float) -> Vector:
    return vector(cos(angle), sin(angle), 0)


def rotation(up: Direction, forward: Direction) -> Socket:
    """The rotation that turns Z to `up`, and Y as near to `forward` as it can."""
    axes = node("FunctionNodeAxesToRotation", {0: up, 1: forward}, secondary_axis="Y")
    return axes.output(Socket)


def geometry_of(source: Object, space: str = "RELATIVE") -> Geometry:
    return node("GeometryNodeObjectInfo", {0: source}, transform_space=space).geometry("Geometry")


def raycast(target: Geometry, start: Vector, direction: Vector) -> Node:
    inputs = {"Target Geometry": target, "Source Position": start, "Ray Direction": direction}
    return node("GeometryNodeRaycast", inputs)


def realised_copies(
    points: Geometry, template: Geometry, turn: Socket, scale: Direction
) -> Geometry:
    inputs = {"Points": points, "Instance": template, "Rotation": turn, "Scale": scale}
    instances = node("GeometryNodeInstanceOnPoints", inputs).geometry()
    return node("GeometryNodeRealizeInstances", {0: instances}).geometry()


def duplicated(points: Geometry, amount: Number) -> Node:
    return node("GeometryNodeDuplicateElements", {0: points, "Amount": amount}, domain="POINT")


def with_material(geometry: Geometry, material: Socket) -> Geometry:
    return node("GeometryNodeSetMaterial", {0: geometry, "Material": material}).geometry()


def thinned_in_viewport(points: Geometry, share: Number, focus: Vector, reach: Float) -> Geometry:
    """Drop points from the viewport only. Renders keep them all.

    The viewport keeps those whose `rank` is within `share`, and which are within `reach` of the
    focus, unless that is zero.
    """
    far = (length((position() - focus) * (1, 1, 0)) > reach) * (reach > 0)
    dropped = node("GeometryNodeIsViewport").number() * (far + (number_attribute("rank") > share))
    return deleted(points, dropped)


def deleted(points: Geometry, selection: Float) -> Geometry:
    return node("GeometryNodeDeleteGeometry", {0: points, "Selection": selection}).geometry()
