"""Finds meshes whose attributes change, or whose shape does other than by joints or shape keys.

Too many things can deform a mesh to list them. So Blender evaluates each mesh that might change on
a few frames, and it is compared with what the export would draw.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from bpy.types import Mesh, Modifier, Object

from ...blender.keys import animated_paths, keyed_curves
from ...blender.meshes import read_attribute, read_values
from ...blender.typed import mesh_data, present
from ...geometry.maths import Array, lifted
from ...rebuild import tags
from ..sampling.inventory import Placed
from ..sampling.morphs import at_rest, offsets, shape_keys
from ..sampling.motion import may_move
from ..sampling.shown import members_of
from ..sampling.snapshot import Snapshot
from ..sampling.stage import MESHED_TYPES, Stage, to_glade
from ..sampling.surfaces import read_attributes
from ..scratch import evaluate

# The moments to compare, as shares of the frame range. They are uneven, so that no cycle looks the
# same at all of them.
_PROBES = np.arange(1, 8) * 0.618034 % 1
_MOST_KEYS = 16
# The largest difference that goes unreported, as a share of the mesh's size.
_TOLERANCE = 0.005
_SAMPLED = 64
_FROZEN = (
    "It changes shape by something other than an armature or shape keys,"
    " and stays as on the current frame."
)
_REPAINTED = (
    "Its UVs, colours, materials or other attributes change with time,"
    " but stay as on the current frame."
)
_INEXACT = (
    "It poses otherwise than in Blender. An export follows the four strongest bones of a vertex,"
    " shape keys and Mirror modifiers, and moves a mesh with its armature."
)


def note_deformations(snapshot: Snapshot) -> None:
    inventory, timeline = snapshot.inventory, snapshot.motion.timeline
    suspects = [obj for obj in inventory.places if _may_deform(obj)]
    if not suspects:
        return
    stage = Stage(snapshot.scene, snapshot.root, snapshot.scratch, suspects, posed=True)
    posed = {
        placed.owner: placed
        for obj in suspects
        for placed in inventory.own[obj]
        if not placed.is_instance and (placed.skin or placed.model.shapes)
    }
    stage.evaluate()
    shapes_now, paint_now = _contents(stage)
    for moment in _moments(snapshot, suspects):
        depsgraph = evaluate(stage.scene, timeline.first_frame + moment)
        shapes, paint = _contents(stage)
        for actor, obj in stage.cast.items():
            if obj in posed:
                shown = actor.evaluated_get(depsgraph)
                to_space = to_glade(snapshot.root, depsgraph) @ np.array(shown.matrix_world)
                points = lifted(_positions(mesh_data(shown)), 1) @ to_space[:3].T
                if not _is_posed_alike(snapshot, posed[obj], moment, points):
                    snapshot.note(_INEXACT, obj)
            elif not _are_alike(shapes_now[obj], shapes[obj]):
                snapshot.note(_FROZEN, obj)
            is_comparable = _sizes(shapes_now[obj]) == _sizes(shapes[obj])
            if is_comparable and not _are_alike(paint_now[obj], paint[obj]):
                snapshot.note(_REPAINTED, obj)


def _may_deform(obj: Object) -> bool:
    def is_glades(modifier: Modifier) -> bool:
        if modifier.type in ("ARMATURE", "DATA_TRANSFER"):
            return tags.ROLE in obj
        return tags.ID in (getattr(modifier, "node_group", None) or ())

    if obj.instance_type == "COLLECTION" and obj.instance_collection and not members_of(obj):
        # A collection with one of Glade's objects in it is taken as a whole.
        return any(map(may_move, obj.instance_collection.all_objects))
    if obj.type != "MESH":
        return obj.type in MESHED_TYPES and tags.ROLE not in obj
    keys = mesh_data(obj).shape_keys
    is_plain = not keys or (
        shape_keys(obj) and all(path.endswith(".value") for path in animated_paths(keys))
    )
    is_keyed = mesh_data(obj).animation_data or not is_plain
    is_carrier = obj.instance_type in ("VERTS", "FACES") or obj.parent_type in (
        "ARMATURE",
        "LATTICE",
    )
    return bool(is_keyed or is_carrier or not all(map(is_glades, obj.modifiers)))


def _moments(snapshot: Snapshot, suspects: list[Object]) -> list[int]:
    """The samples to compare: the probes, the current frame, and some keys of modifiers."""
    timeline = snapshot.motion.timeline
    last = len(timeline.seconds) - 2
    curves = (
        c for obj in suspects for c in keyed_curves(obj) if c.data_path.startswith("modifiers[")
    )
    keyed = sorted(
        {round(key.co.x) - timeline.first_frame for c in curves for key in c.keyframe_points}
    )
    moments = [timeline.current, *np.rint(_PROBES * last), *keyed[:: len(keyed) // _MOST_KEYS + 1]]
    return np.unique(np.clip(moments, 0, last)).astype(int).tolist()


def _contents(stage: Stage) -> tuple[dict[Object, list[Array]], dict[Object, list[Array]]]:
    """The shapes and the paint of each object on the stage.

    Shapes are its meshes' points and its instances' places, in its own space. Paint is its meshes'
    attributes and materials.
    """
    shapes: dict[Object, list[Array]] = defaultdict(list)
    paint: dict[Object, list[Array]] = defaultdict(list)
    places, read = defaultdict(list), set()
    for owner, instance in stage.shown():
        obj = instance.object
        if instance.is_instance:
            within = instance.parent.matrix_world.inverted_safe() @ instance.matrix_world
            places[owner].append([row[:] for row in within])
        if obj.type == "MESH" and (owner, obj.data.as_pointer()) not in read:
            read.add((owner, obj.data.as_pointer()))
            shapes[owner].append(_positions(obj.data))
            paint[owner] += _attributes(obj.data)
    for owner, matrices in places.items():
        shapes[owner].append(np.reshape(matrices, (-1, 4)))
    return shapes, paint


def _positions(mesh: Mesh) -> Array:
    return read_attribute(mesh.attributes["position"]) if mesh.vertices else np.empty((0, 3))


def _attributes(mesh: Mesh) -> Iterator[Array]:
    for domain in ("POINT", "CORNER", "FACE"):
        yield from (rows for _, rows in sorted(read_attributes(mesh, domain).items()))
    if mesh.materials:
        numbers = np.array(
            [present(each.original).session_uid if each else 0 for each in mesh.materials]
        )
        slots = read_values(mesh.polygons, "material_index", 1, np.int32)
        yield numbers.take(slots, mode="clip")


def _sizes(arrays: list[Array]) -> list[tuple[int, ...]]:
    return [each.shape for each in arrays]


def _are_alike(first: list[Array], second: list[Array]) -> bool:
    return _sizes(first) == _sizes(second) and all(
        np.abs(a - b).max() <= _TOLERANCE * np.ptp(a, axis=0).max() + 1e-5
        for a, b in zip(first, second, strict=True)
        if a.size
    )


def _is_posed_alike(snapshot: Snapshot, placed: Placed, moment: int, actual: Array) -> bool:
    numbers = np.concatenate([surface.points for surface in placed.model.surfaces])
    drawn = _drawn(snapshot, placed, moment)
    allowed = _TOLERANCE * np.ptp(drawn, axis=0).max() + 1e-5
    is_same_mesh = len(actual) == len(placed.model.mesh.vertices)
    if is_same_mesh and np.abs(actual[numbers] - drawn).max() <= allowed:
        return True
    # A Mirror modifier welds other vertices once it is posed, which renumbers them.
    is_mirrored = placed.skin and len(placed.skin.copies) > 1 and len(actual)
    return bool(is_mirrored) and max(_gap(drawn, actual), _gap(actual, drawn)) <= allowed


def _drawn(snapshot: Snapshot, placed: Placed, moment: int) -> Array:
    """The vertices of a mesh as the export would draw them at a moment, in glade space."""
    path, weights, found = snapshot.path_of_part(placed), snapshot.weights_of(placed)[moment], []
    for surface in placed.model.surfaces:
        points, matrices = surface.positions, path[min(moment, len(path) - 1)]
        if len(weights):
            moved = np.tensordot(weights, offsets(surface, len(weights))[..., :3], 1)
            points = at_rest(surface).positions + moved
        if skin := placed.skin:
            joints, pulls = skin.pulls(surface)
            posed = snapshot.joints_of(placed)[moment] @ skin.binds
            matrices = np.einsum("vjrc,vj->vrc", posed[joints], pulls)
        found.append((matrices @ lifted(points, 1)[..., None])[:, :3, 0])
    return np.vstack(found)


def _gap(points: Array, among: Array) -> float:
    """The greatest distance from a sample of `points` to the nearest of `among`."""
    sample = points[:: len(points) // _SAMPLED + 1]
    return max(float(np.linalg.norm(among - point, axis=1).min()) for point in sample)
