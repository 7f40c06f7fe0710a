"""Instances on points, for the woods on the far hills."""

from ...builder import Collection, Float, Geometry, Vector, node
from ...fields import number_attribute, thinned_in_viewport
from ...functions import vector
from ...group import geometry_group


@geometry_group
def woods(
    points: Geometry, designs: Collection, viewport_focus: Vector, viewport_distance: Float
) -> Geometry:
    """Stands one of the collection's children on each point, by its `design`, `yaw` and `size`."""
    separate = {"Collection": designs, "Separate Children": True, "Reset Children": False}
    inputs = {
        "Points": thinned_in_viewport(points, 1, viewport_focus, viewport_distance),
        "Instance": node("GeometryNodeCollectionInfo", separate).geometry(),
        "Pick Instance": True,
        "Instance Index": number_attribute("design"),
        "Rotation": vector(0, 0, number_attribute("yaw")),
        "Scale": number_attribute("size"),
    }
    return node("GeometryNodeInstanceOnPoints", inputs).geometry()
