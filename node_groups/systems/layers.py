"""A layer's copies, as instances on its points."""

from .. import fields
from ..builder import Collection, Geometry, Switch, node
from ..fields import number_attribute, vector_attribute
from ..group import geometry_group


@geometry_group
def layer_copies(points: Geometry, models: Collection, one_of_many: Switch) -> Geometry:
    """Stands the collection on each point, or with `one_of_many` its child number `variant`."""
    source = {"Collection": models, "Separate Children": one_of_many, "Reset Children": False}
    forward = fields.on_circle(number_attribute("yaw"))
    inputs = {
        "Points": points,
        "Instance": node("GeometryNodeCollectionInfo", source).geometry(),
        "Pick Instance": True,
        "Instance Index": number_attribute("variant"),
        "Rotation": fields.rotation(vector_attribute("up"), forward),
        "Scale": number_attribute("size"),
    }
    return node("GeometryNodeInstanceOnPoints", inputs).geometry()
