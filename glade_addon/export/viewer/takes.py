"""An object's spare actions as clips of their own, for a game to switch between."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...shapes.maths import Array
from ..sampling.spare_actions import Take
from .gltf import Z_UP_TO_Y_UP, Document, matrices_y_up
from .transforms import tracks

# In a clip's `extras`: it replaces the object's clip, and is not to be played along with it.
SPARE = "glade_spare"


def write_take(document: Document, take: Take, obj: Any, node: int, joints: Sequence[int]) -> None:
    """`joints` has the node of each of its bones, if they are in the file."""
    samplers, channels, times = [], [], None
    for target, path in _local_paths(take, obj, node, joints):
        times = document.times(take.seconds) if times is None else times
        for key, rows in tracks(path).items():
            channels.append({"sampler": len(samplers), "target": {"node": target, "path": key}})
            samplers.append({"input": times, "output": document.samples(rows)})
    if channels:
        clip = {"name": take.name, "samplers": samplers, "channels": channels}
        document.add("animations", clip | {"extras": {SPARE: True}})


def _local_paths(
    take: Take, obj: Any, node: int, joints: Sequence[int]
) -> Iterator[tuple[int, Array]]:
    if take.path is not None:
        path = matrices_y_up(take.path)
        yield node, path @ Z_UP_TO_Y_UP if obj.type in ("CAMERA", "LIGHT") else path
    if take.bones is not None:
        poses = dict(zip(obj.pose.bones, take.bones.swapaxes(0, 1), strict=True))
        for (bone, pose), joint in zip(poses.items(), joints, strict=False):
            yield (
                joint,
                matrices_y_up(np.linalg.pinv(poses[bone.parent]) @ pose if bone.parent else pose),
            )
