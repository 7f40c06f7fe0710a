"""Instances on points, for the woods on the far hills."""

from ..builder import Collection, Geometry, node
from ..functions import vector
from ..group import geometry_group
from .fields import number_attribute


@geometry_group
def woods(points: Geometry, designs: Collection) -> Geometry:
    """Stands one of the collection's children on each point, by its `design`, `yaw` and `size`."""
    separate = {"Collection": designs, "Separate Children": True, "Reset Children": False}
    inputs = {
        "Points": points,
        "Instance": node("GeometryNodeCollectionInfo", separate).geometry(),
        "Pick Instance": True,
        "Instance Index": number_attribute("design"),
        "Rotation": vector(0, 0, number_attribute("yaw")),
        "Scale": number_attribute("size"),
    }
    return node("GeometryNodeInstanceOnPoints", inputs).geometry()
