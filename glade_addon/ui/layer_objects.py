"""The objects that hold the layers' copies, found fast enough for drawing."""

from collections import Counter

from bpy.types import Mesh, Object, Scene

from ..rebuild import tags
from .roots import cached_search


def layer_id_of(obj: Object | None) -> int | None:
    """The id of the layer whose copies an object holds, if it is such an object."""
    if not obj or obj.get(tags.ROLE) != "layer" or tags.ID not in obj or tags.UNWANTED in obj:
        return None
    return int(obj[tags.KEY].split("/")[1])


def layer_objects(scene: Scene) -> list[tuple[int, Object]]:
    """Each such object, after its layer's id."""
    found = ((layer_id_of(obj), obj) for obj in cached_search(scene, _search))
    return [(number, obj) for number, obj in found if number is not None]


def copy_counts(scene: Scene) -> Counter[int]:
    """How many copies each layer has, by its id."""
    counts: Counter[int] = Counter()
    for number, obj in layer_objects(scene):
        counts[number] += len(obj.data.vertices) if isinstance(obj.data, Mesh) else 0
    return counts


def _search(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if obj.get(tags.ROLE) == "layer" and not obj.library]
