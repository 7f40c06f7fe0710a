"""Puts a dragon's body on a motion root."""

from bpy.types import Object

from ....rebuild import tags
from ...build import Build, Place
from ...timeline.animation import Control, add_controls
from ..contact import build_contact_shadow
from ..rigs import build_rig, drive_pose, pose_clock, stock_actions
from .actions import ACTED, ACTIONS, STEERED
from .model import dragon_model
from .pose import dragon_pose
from .settings import Dragon
from .skeleton import FEET

# They lie within its feet, so that none hangs over the edge of a cliff.
SHADOWS = [(0, 0.05, 1.05, 1.6), *((x, y + 0.1, 0.5, 0.72) for x, y, _ in FEET)]
# Its legs are down, and neither reach for the ground nor push off it.
ON_GROUND = "10*stance-9-8*abs(reach)"


def build_dragon_rig(
    build: Build, root: Object, name: str, size: float, curl: int = 1, lead: float = 0
) -> Object | None:
    """Give a motion root the dragon's controls, named actions, rig and skin. Return the rig.

    The root is level with its soles, and faces +Y. At rest it curls to its right (1) or its left
    (-1). Its wings and breath are `lead` seconds ahead of the clock.
    """
    add_controls(build, root, {n: Control(0, tip) for n, tip in (ACTED | STEERED).items()})
    stock_actions(build, root, ACTIONS, ACTED)
    rig = build_rig(build, root, name, dragon_model(build.recipe[Dragon]), Place(scale=size))
    if rig:
        drive_pose(build, root, rig, dragon_pose(pose_clock(build, lead), curl))
        place = Place((0, 0, 0.035 * size), scale=size)
        # The clearing's schedule lifts it before its legs push.
        strength = ON_GROUND + "-4*height" * ("height" in root[tags.CONTROLS])
        build_contact_shadow(build, root, name, SHADOWS, place, strength)
    return rig
