"""Actions that an object has in stock, such as a character's walk and run, but does not play."""

from collections.abc import Iterator
from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import Action, Key, Object
from mathutils import Matrix

from ...blender.compat import action_curves, assign_action
from ...blender.meshes import read_values
from ...blender.typed import present
from ...geometry.maths import Array
from ...rebuild import tags
from ...systems.creatures.clips import clips_of
from ..limits import check_frames
from ..scratch import evaluate
from .morphs import shape_keys
from .snapshot import Snapshot

_PLACING = ("location", "rotation_", "scale", "delta_")


@dataclass(frozen=True)
class Take:
    """One action, played alone. Each array has a row for each of `seconds`, or is None if unmoved.

    `path` is the object's matrix in the space of `parent`, and `bones` are in the object's.
    `weights` are its shape keys' values.
    """

    name: str
    seconds: Array
    path: Array | None
    bones: Array | None
    weights: Array | None = None
    # Whether it is made to repeat, where that is known.
    loops: bool | None = None


def takes(obj: Object, parent: Object, snapshot: Snapshot) -> Iterator[Take]:
    for action in spare_actions(obj):
        paths = [curve.data_path for curve in action_curves(action)]
        is_placed = any(path.startswith(_PLACING) for path in paths)
        is_posed = obj.type == "ARMATURE" and any(path.startswith("pose.bones[") for path in paths)
        if is_placed or is_posed:
            seconds, path, bones = _played(obj, parent, action, snapshot)
            yield Take(
                action.name, seconds, path if is_placed else None, bones if is_posed else None
            )


def named_takes(rig: Object, ground: float, fps: float) -> Iterator[Take]:
    """Yield the named actions of one of Glade's rigs.

    The creature stands at the height `ground` above its motion root.
    """
    for clip in clips_of(rig, fps):
        path = np.tile(np.array(rig.matrix_local), (len(clip.bones), 1, 1))
        path[:, 2, 3] += ground - clip.soles
        yield Take(clip.name, np.arange(len(path)) / fps, path, clip.bones, loops=clip.loops)


def shape_takes(obj: Object, fps: float) -> Iterator[Take]:
    """Yield the spare actions of an object's shape keys.

    A key that one does not move keeps its value.
    """
    if not (keys := shape_keys(obj)):
        return
    for action in spare_actions(keys):
        curves = {curve.data_path: curve for curve in action_curves(action)}
        frames = _frames(action, len(keys.key_blocks))
        columns = [
            np.clip([*map(curve.evaluate, frames)], key.slider_min, key.slider_max)
            if (curve := curves.get(key.path_from_id("value")))
            else np.full(len(frames), key.value)
            for key in keys.key_blocks[1:]
        ]
        yield Take(action.name, np.arange(len(frames)) / fps, None, None, np.transpose(columns))


def _frames(action: Action, movers: int) -> range:
    first, last = (round(action.frame_range[at]) for at in (0, 1))
    check_frames(last + 1 - first, movers)
    return range(first, last + 1)


def spare_actions(obj: Object | Key) -> list[Action]:
    """The spare actions of an object or its shape keys: stashed ones, and loose ones that fit a
    rig.
    """
    if tags.ROLE in obj:
        return []
    tracks = obj.animation_data.nla_tracks if obj.animation_data else ()
    # Blender stashes an action on a muted track.
    found = [strip.action for track in tracks if track.mute for strip in track.strips]
    if isinstance(obj, Object) and obj.type == "ARMATURE":
        loose = (each for each in bpy.data.actions if each.users == each.use_fake_user)
        found += [action for action in loose if _fits(action, obj) and tags.ID not in action]
    playing = obj.animation_data and obj.animation_data.action
    return [action for action in dict.fromkeys(found) if action and action != playing]


def _fits(action: Action, rig: Object) -> bool:
    bones = tuple(bone.path_from_id() for bone in present(rig.pose).bones)
    return any(curve.data_path.startswith(bones) for curve in action_curves(action))


def _played(
    obj: Object, parent: Object, action: Action, snapshot: Snapshot
) -> tuple[Array, Array, Array]:
    scratch = snapshot.scratch
    bench, actor = scratch.empty_copy(snapshot.scene), scratch.add(obj.copy())
    bench.collection.objects.link(actor)
    assign_action(actor, action)
    actor.hide_viewport, present(actor.animation_data).use_nla = False, False
    for modifier in actor.modifiers:
        modifier.show_viewport = False
    bones = present(actor.pose).bones if obj.type == "ARMATURE" else ()
    for bone in bones:
        # What this action does not key is at rest, and not as another action left it.
        bone.matrix_basis = Matrix()
    path, poses = [], []
    for frame in _frames(action, 1 + len(bones)):
        depsgraph = evaluate(bench, frame)
        now = actor.evaluated_get(depsgraph)
        path.append(parent.evaluated_get(depsgraph).matrix_world.inverted_safe() @ now.matrix_world)
        poses.append(
            read_values(present(now.pose).bones, "matrix", 16) if bones else np.empty((0, 16))
        )
    seconds = np.arange(len(path)) / snapshot.motion.timeline.fps
    return seconds, np.array(path), np.reshape(poses, (len(path), len(bones), 4, 4)).swapaxes(2, 3)
