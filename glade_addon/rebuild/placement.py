"""Where things stand in glade space, and keeping them on the ground."""

from collections.abc import Iterator

import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from ..blender.keys import animated_paths
from ..blender.typed import mesh_data, present
from ..geometry.maths import Array
from . import tags
from .edits.parking import is_off
from .feet import foot_of
from .root import find_root

LAND = ("terrain", "hills")
TREES = ("tree", "bush")
# The role of the empty in the middle of a placed building's floor.
BUILDING = "building"
SEATED = (*TREES, "plant", "prop", "pond", "landing", "windmill", "home", "circle")
TRANSFORM = ("location", "rotation_euler", "rotation_quaternion", "scale")
_UNMOVED = 1e-4


def with_roles(scene: Scene, *roles: str) -> Iterator[Object]:
    """The objects with these roles that are switched on and can be changed in this file."""
    found = (obj for obj in scene.objects if obj.get(tags.ROLE) in roles)
    return (obj for obj in found if not (obj.library or is_off(obj)))


def plant_sources(scene: Scene, *roles: str) -> list[Object]:
    return [*filter(is_plant_source, with_roles(scene, *roles))]


def is_plant_source(obj: Object) -> bool:
    """Whether a tile or a patch still holds source points.

    One that has faces had its modifiers applied, and is a plain model.
    """
    return obj.type == "MESH" and not mesh_data(obj).polygons


def lineage(obj: Object | None) -> list[Object]:
    return [obj, *lineage(obj.parent)] if obj else []


def glade_matrix(root: Object, obj: Object) -> Matrix:
    """The matrix from an object's space to the glade's, valid even before it is evaluated."""
    if obj == root:
        return Matrix.Identity(4)
    if not (parent := obj.parent):
        return root.matrix_world.inverted_safe() @ obj.matrix_basis
    local = obj.matrix_parent_inverse @ obj.matrix_basis
    if parent == root:
        return local
    if parent.constraints:
        return root.matrix_world.inverted_safe() @ parent.matrix_world @ local
    return glade_matrix(root, parent) @ local


def place_of(root: Object, obj: Object) -> Vector:
    """Where an object's foot is, in glade space."""
    return glade_matrix(root, obj) @ foot_of(obj)


def attach(obj: Object, parent: Object, root: Object) -> None:
    """Parent an object, so that its own transform is for now in glade space."""
    obj.parent = parent
    obj.pop(tags.SURFACE, None)
    if parent != root:
        obj.matrix_parent_inverse = parent.matrix_world.inverted_safe() @ root.matrix_world
        # A second user keeps the parent, and so this object's place, through a Join or a Delete.
        obj[tags.SURFACE] = parent


def is_keyed(obj: Object) -> bool:
    return "location" in animated_paths(obj)


def spot(root: Object, obj: Object) -> Array:
    """An object's 2D place. One that moves counts as standing where it was last seated."""
    is_away = tags.SEAT in obj and (is_keyed(obj) or _is_carried(root, obj))
    return np.array(obj[tags.SEAT][:2] if is_away else place_of(root, obj)[:2])


def spots(root: Object, objects: list[Object]) -> Array:
    return np.array([spot(root, obj) for obj in objects]).reshape(-1, 2)


def standing_trees(scene: Scene) -> tuple[list[Object], Array]:
    """The trees, the bushes and the roofed buildings, and a row of measurements for each.

    A row has x, y, trunk radius, crown radius and height.
    """
    trees = [obj for obj in with_roles(scene, *TREES, "home", BUILDING) if tags.EXTENT in obj]
    root = present(find_root(scene))

    def row(obj: Object) -> tuple[float, ...]:
        """An object's x, y and scale, and its extent."""
        if obj.animation_data or _is_carried(root, obj):
            place, scale = spot(root, obj), [1] if "scale" in animated_paths(obj) else obj.scale[:]
        else:
            matrix = glade_matrix(root, obj)
            place, scale = matrix @ foot_of(obj), matrix.to_scale()[:]
        stance = *place[:2], max(map(abs, scale))
        if obj[tags.ROLE] == BUILDING:  # As finely as a recipe holds it.
            stance = np.round(stance, 3).tolist()
        return *stance, *obj[tags.EXTENT].to_list()

    rows = np.array([row(obj) for obj in trees]).reshape(-1, 6)
    return trees, np.c_[rows[:, :2], rows[:, 2:3] * rows[:, 3:]].round(4)


def _is_carried(root: Object, obj: Object) -> bool:
    """Whether the keys of a parent, or of the root, move an object through the glade."""
    if obj.parent == root:
        return False
    movers = {*lineage(obj.parent)} ^ {*lineage(root)}
    return any(animated_paths(mover).intersection(TRANSFORM) for mover in movers)


def _rests_on_ground(root: Object, obj: Object) -> bool:
    """Whether an object is to be seated on the ground.

    It is not if it rides on another seated thing, or stands on one of the artist's meshes.
    """
    if obj.parent == root or tags.SEAT not in obj:
        return tags.SEAT in obj
    if _is_carried(root, obj) or any(tags.SEAT in above for above in lineage(obj.parent)):
        return False
    if not obj.parent or obj.parent.type != "MESH":
        return True
    is_unmoved = (place_of(root, obj) - Vector(obj[tags.SEAT])).length < 0.01
    return is_unmoved and obj.get(tags.SURFACE) != obj.parent


def seat(root: Object, objects: list[Object], floors: Array) -> None:
    """Drop each object that was moved onto its row of `floors`. One only lifted keeps its lift."""
    for obj, (x, y, floor) in zip(objects, floors.tolist(), strict=True):
        if not _rests_on_ground(root, obj):
            continue
        *before, last_floor = obj[tags.SEAT]
        is_moved = np.hypot(x - before[0], y - before[1]) > _UNMOVED
        rise = floor - (place_of(root, obj).z if is_moved else last_floor)
        if abs(rise) > _UNMOVED:
            above = glade_matrix(root, obj.parent) if obj.parent else root.matrix_world.inverted()
            above = above @ obj.matrix_parent_inverse if obj.parent else above
            step = above.to_3x3().inverted_safe() @ Vector((0, 0, rise))
            place = obj.delta_location if is_keyed(obj) else obj.location
            place += step
        if is_moved or abs(rise) > _UNMOVED:
            obj[tags.SEAT] = x, y, floor
