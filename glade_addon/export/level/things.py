"""The named things of a level: buildings, bridges, creatures and the artist's objects."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array
from ...geometry.solids.prisms import tops_at
from ..runtime import Thing
from ..sampling.inventory import Placed
from ..sampling.snapshot import Snapshot
from .owners import BRIDGES, OBJECTS, Owner, owner_of
from .solids import Solids


def things_of(snapshot: Snapshot, solids: Solids, slots: Mapping[int, Object]) -> list[Thing]:
    """`slots` has the object that each slot belongs to."""
    inventory = snapshot.inventory
    own_slots: dict[Owner | None, list[int]] = defaultdict(list)
    for slot, obj in slots.items():
        if obj.type != "CAMERA":
            own_slots[owner_of(inventory.lineages.get(obj, [obj])[0])].append(slot)
    parts: dict[Owner | None, list[Placed]] = defaultdict(list)
    for placed in inventory.placed:
        parts[owner_of(placed.owner)].append(placed)
    found: dict[Owner, Thing] = {}
    for obj in inventory.matrices:
        owner = None if obj in inventory.lineages or obj.type == "CAMERA" else owner_of(obj)
        if owner and owner.obj == obj:
            path = _unscaled(_path(snapshot, solids, owner, parts[owner]))
            is_fixed = any(map(snapshot.is_scattered, parts[owner]))
            carried = [] if is_fixed else own_slots[owner]
            found[owner] = Thing(owner.key, owner.group, owner.name, path, carried, is_fixed)
    return [replace(thing, parent=_parent(owner, found)) for owner, thing in found.items()]


def _parent(owner: Owner, things: Mapping[Owner, Thing]) -> str:
    """The key of the nearest thing that an artist's object is parented to, or nothing."""
    obj, moves = owner.obj, len(things[owner].path) > 1
    while owner.group == OBJECTS and (obj := obj.parent):
        above = owner_of(obj)
        # One that moves would take along a child that a constraint holds still.
        if above and above in things and (moves or len(things[above].path) == 1):
            return things[above].key
    return ""


def _path(snapshot: Snapshot, solids: Solids, owner: Owner, parts: list[Placed]) -> Array:
    """Where a thing is through time. Some objects' origins are far from their meshes."""
    if parts and parts[0].skin and not parts[0].skin.rig:
        joints = snapshot.joints_of(parts[0])
        return joints[:, joints.shape[1] // 2]
    path = snapshot.path_of(owner.obj).astype(float)
    if owner.group == BRIDGES and parts and len(path) == 1:
        points = parts[0].in_glade(parts[0].model.surfaces[0].positions)
        path[0, :3, 3] = middle = (points.min(axis=0) + points.max(axis=0)) / 2
        for rows in solids.prisms.get(owner.key, ()):
            path[0, 2, 3] = np.nan_to_num(tops_at(rows, middle[None, :2])[0], nan=middle[2])
    return path


def _unscaled(path: Array) -> Array:
    """The same places and turns, so that what is added to a thing keeps its own size."""
    path = np.nan_to_num(path.astype(float))
    left, _, right = np.linalg.svd(path[:, :3, :3])
    left[:, :, 2] *= np.sign(np.linalg.det(left @ right))[:, None]
    path[:, :3, :3] = left @ right
    return path
