"""Puts a fairy's body on a motion root."""

from bpy.types import Object

from ....recipe import SETTINGS
from ...build import Build, Place
from ...timeline.animation import Control, add_controls
from ..contact import build_contact_shadow
from ..rigs import build_rig, drive_pose, pose_clock, stock_actions
from .actions import ACTED, ACTIONS, STEERED
from .model import fairy_model
from .pose import fairy_pose
from .settings import Fairy
from .skeleton import FEET_BELOW, LEAN

_ENDLESS = (-1e6, 1e6)
# The controls on her rig. Those of her actions are on her motion root.
CONTROLS = {
    "wing_angle": Control(0.5, "How far the upper wings beat, in radians", (0, 1.5)),
    "wing_phase": Control(0, "Radians added to the beat. Its slope adds to the speed", _ENDLESS),
    "wing_lag": Control(0.3, "Phase of the lower wings, in radians", (-3.2, 3.2)),
    "hover_phase": Control(
        0, "Radians added to her bobbing. Its slope adds to the speed", _ENDLESS
    ),
}
# Controls that take the value of the setting of the same name. They multiply the time, so a key on
# one would make her thrash.
SPEEDS = ("wing_speed", "hover_speed")
SHADOWS = [(0, -0.04, 0.2, 0.24), (0, 0.03, 0.11, 0.09)]


def build_fairy_rig(build: Build, root: Object, name: str, index: int = 0) -> Object | None:
    """Give a motion root the fairy's controls, named actions, rig and skins. Return the rig.

    The root is at her waist, and faces +Y. On the ground it must be upright, and `FEET_BELOW`
    times her size above it. Fairies with another `index` blink at other times.
    """
    fairy = build.recipe[Fairy]
    add_controls(build, root, {n: Control(0, tip) for n, tip in (ACTED | STEERED).items()})
    stock_actions(build, root, ACTIONS, ACTED)
    place = Place((0, 0, 0), (-LEAN, 0, 0), fairy.size)
    if rig := build_rig(build, root, name, fairy_model(fairy), place):
        hover = {"hover_height": Control(fairy.hover, "How far she bobs, in metres", (0, 1))}
        speeds = {speed: _speed(build, speed) for speed in SPEEDS}
        add_controls(build, rig, CONTROLS | hover | speeds)
        drive_pose(build, root, rig, fairy_pose(pose_clock(build, 1.3 * index), fairy.size))
        place = Place((0, 0, (0.008 - FEET_BELOW) * fairy.size), scale=fairy.size)
        build_contact_shadow(build, root, name, SHADOWS, place, "30*stance-29")
    return rig


def _speed(build: Build, name: str) -> Control:
    declared = SETTINGS[f"fairy.{name}"]
    return Control(getattr(build.recipe[Fairy], name), declared.tooltip, declared.limits)
