"""An object's spare actions as clips of their own, for a game to switch between."""

from collections.abc import Iterator, Sequence

import numpy as np
from bpy.types import Object

from ...blender.typed import present
from ...geometry.maths import Array
from ..sampling.spare_actions import Take
from .gltf import Z_UP_TO_Y_UP, Document, matrices_y_up
from .transforms import tracks

# In a clip's `extras`: it replaces the object's clip, and is not to be played along with it.
SPARE = "glade_spare"
# Also there: whether it ends as it starts.
LOOPS = "glade_loops"


def write_take(
    document: Document, take: Take, obj: Object, node: int, joints: Sequence[int]
) -> None:
    """Write a take as a clip. `joints` has the node of each of the object's bones in the file."""
    paths = _local_paths(take, obj, node, joints)
    moved = [(target, key, rows) for target, path in paths for key, rows in tracks(path).items()]
    if take.weights is not None:
        moved.append((node, "weights", take.weights.reshape(-1, 1)))
    if moved:
        clip = document.clip(take.name, document.times(take.seconds), moved)
        clip["extras"] = {SPARE: True} | ({} if take.loops is None else {LOOPS: take.loops})


def _local_paths(
    take: Take, obj: Object, node: int, joints: Sequence[int]
) -> Iterator[tuple[int, Array]]:
    if take.path is not None:
        path = matrices_y_up(take.path)
        yield node, path @ Z_UP_TO_Y_UP if obj.type in ("CAMERA", "LIGHT") else path
    if take.bones is not None:
        poses = dict(zip(present(obj.pose).bones, take.bones.swapaxes(0, 1), strict=True))
        for (bone, pose), joint in zip(poses.items(), joints, strict=False):
            yield (
                joint,
                matrices_y_up(np.linalg.pinv(poses[bone.parent]) @ pose if bone.parent else pose),
            )
