"""Movers: constraints that add to a bone's own transform, which so stays free for an artist's keys.

A mover is a Transformation constraint with an empty source range. It reads nothing of its target,
and always gives the low end of its result range, which a driver sets.
"""

from typing import Any

from bpy.types import Object

# By kind: the constraint's name, what it changes, and the suffix of that result's properties.
MOVERS = {
    "turn": ("Glade Turn", "ROTATION", "_rot"),
    "shift": ("Glade Shift", "LOCATION", ""),
    "swell": ("Glade Swell", "SCALE", "_scale"),
}


def add_mover(constraints: Any, kind: str, target: Object | None) -> None:
    """Put a mover first among an object's or a bone's constraints. It is idle with no target."""
    mover = constraints.new("TRANSFORM")
    mover.name, mover.map_to, _ = MOVERS[kind]
    mover.target, mover.owner_space, mover.show_expanded = target, "LOCAL", False
    mover.to_euler_order, mover.mix_mode_rot, mover.mix_mode_scale = "XYZ", "BEFORE", "MULTIPLY"
    if len(constraints) > 1:
        constraints.move(len(constraints) - 1, 0)


def mover_path(bone: str, kind: str, axis: int) -> str:
    """The data path, from a rig, of what a bone's mover adds along or about one axis."""
    name, _, suffix = MOVERS[kind]
    return f'pose.bones["{bone}"].constraints["{name}"].to_min_{"xyz"[axis]}{suffix}'
