"""The cube and the light of Blender's default file, which would spoil a glade's first picture."""

from itertools import product
from math import dist

from bpy.types import Mesh, Object, PointLight, Scene
from mathutils import Matrix

# On the scene: the names of the objects that Glade was asked to hide.
_HIDDEN = "glade_hidden_startup"
_CORNERS = sorted(product((-1, 1), repeat=3))
_LIGHT_PLACE, _LIGHT_WATTS = (4.0762, 1.0055, 5.9039), 1000


def startup_objects(scene: Scene) -> list[Object]:
    """Those that still show, and are as Blender made them. Their names depend on its language."""
    found = (obj for obj in scene.objects if _is_cube(obj) or _is_light(obj))
    return [obj for obj in found if not (obj.hide_render or _is_in_use(obj))]


def hide_startup_objects(scene: Scene) -> None:
    if objects := startup_objects(scene):
        scene[_HIDDEN] = [obj.name for obj in objects]
    for obj in objects:
        _set_hidden(scene, obj, True)


def show_startup_objects(scene: Scene) -> None:
    for obj in filter(None, map(scene.objects.get, scene.pop(_HIDDEN, ()))):
        _set_hidden(scene, obj, False)


def _set_hidden(scene: Scene, obj: Object, hidden: bool) -> None:
    obj.hide_render = hidden
    for layer in (layer for layer in scene.view_layers if obj.name in layer.objects):
        obj.hide_set(hidden, view_layer=layer)


def _is_cube(obj: Object) -> bool:
    if not isinstance(mesh := obj.data, Mesh) or len(mesh.vertices) != len(_CORNERS):
        return False
    corners = sorted(vertex.co[:] for vertex in mesh.vertices)
    return corners == _CORNERS and obj.matrix_basis == Matrix.Identity(4)


def _is_light(obj: Object) -> bool:
    if not isinstance(light := obj.data, PointLight):
        return False
    return light.energy == _LIGHT_WATTS and dist(obj.location[:], _LIGHT_PLACE) < 0.001


def _is_in_use(obj: Object) -> bool:
    """Whether the artist has built on it, or another scene would lose it too."""
    added = obj.modifiers, obj.constraints, obj.animation_data, obj.parent, obj.children
    return any(added) or bool(obj.library) or len(obj.users_scene) > 1
