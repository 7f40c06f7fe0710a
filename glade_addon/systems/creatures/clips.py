"""Each named action as a clip of bone matrices, for a game that has no drivers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from bpy.types import Action, Object

from ...blender.compat import action_curves
from ...blender.typed import present
from ...geometry.maths import Array
from ...geometry.posing import posed_matrices
from ...rebuild import tags
from .dragon import actions as dragon_actions
from .dragon.pose import dragon_pose
from .fairy import actions as fairy_actions
from .fairy.pose import fairy_pose
from .fairy.skeleton import FEET_BELOW
from .formulas import Clock
from .rigs import stocked_actions


@dataclass(frozen=True)
class Clip:
    """One action alone. `bones` are in the rig's space, and indexed [frame, bone].

    `soles` is the height of the ground under the standing creature, from its motion root.
    """

    name: str
    loops: bool
    bones: Array
    soles: float


def clips_of(rig: Object, fps: float) -> Iterator[Clip]:
    """Yield a clip for each action of one of Glade's rigs, with the artist's changes to its keys.

    Its wings and its breath are fitted to whole cycles, so a clip can repeat.
    """
    if not (root := rig.parent) or rig.get(tags.ROLE) != "rig":
        return
    is_fairy, size = root.get(tags.ROLE) == "fairy", rig.scale.z
    kind = fairy_actions if is_fairy else dragon_actions
    given = {**root.get(tags.CONTROLS, {}), **rig.get(tags.CONTROLS, {})}
    held = {name: rig.get(name, value) for name, value in given.items()}
    for name, action in stocked_actions(root).items():
        first, last = action.frame_range
        steps = max(round(last - first), 1)
        clock = Clock(fps, steps / fps)
        formulas = fairy_pose(clock, size) if is_fairy else dragon_pose(clock)
        values = held | _keyed(action, np.linspace(first, last, steps + 1))
        names = present(rig.pose).bones.keys()
        own = formulas.matrices(names, values | {"frame": np.arange(steps + 1) + 1.0})
        yield Clip(name, kind.ACTIONS[name].loops, _posed(rig, own), -FEET_BELOW * size * is_fairy)


def _keyed(action: Action, frames: Array) -> dict[str, Array]:
    """By control, its values on these frames."""
    curves = (curve for curve in action_curves(action) if curve.data_path.startswith('["'))
    return {c.data_path[2:-2]: np.array([*map(c.evaluate, frames.tolist())]) for c in curves}


def _posed(rig: Object, own: Array) -> Array:
    bones = [each.bone for each in present(rig.pose).bones]
    parents = [bones.index(bone.parent) if bone.parent else None for bone in bones]
    return posed_matrices(np.array([bone.matrix_local for bone in bones]), parents, own)
