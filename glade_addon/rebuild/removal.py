"""Deletes a whole glade, and leaves what the artist made or edited as plain data."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID, Object, Scene

from ..blender.typed import animation_of, present
from . import tags
from .animation_digests import action_of
from .disposal import holds_work, keep_saved, needs, unused
from .edits import parking
from .edits.driven import curves_by_path
from .edits.records import load
from .ledger import Ledger, tagged
from .placement import lineage


def discard(scene: Scene, glade_id: str, spared: Iterable[ID] = ()) -> bool:
    """Delete a whole glade, but for what is edited or `spared`. Return whether any of it stays."""
    ledger = Ledger(scene, glade_id, {})
    parking.park(ledger)
    own = set(ledger.blocks.values())
    kept = {block for block in own if holds_work(ledger, block)}.union(spared)
    collections = {block for block in own if isinstance(block, bpy.types.Collection)}
    designs = {c for c in collections if c.get(tags.ROLE) == "design"}
    hidden = {c for c in collections if c[tags.KEY] in ("designs", parking.KEY)}
    workshops = {c for c in hidden if c[tags.KEY] == "designs"}
    in_designs = {obj for design in designs | workshops for obj in design.objects}
    placed = {b for b in own if isinstance(b, bpy.types.Object)} - in_designs - kept
    kept |= (needed := _needed_after_remove(placed, own, kept))
    kept |= {c for c in hidden if any(o in kept or o not in own for o in c.all_objects)}
    placed, folders = placed - needed, collections - designs - kept

    for obj in bpy.data.objects:
        if obj.parent in placed and obj not in placed:
            _adopt_parent_place(obj)
    for folder in folders:
        _rescue_guests(folder, own - kept, scene.collection)
    keyed = [action for action in map(action_of, placed) if action and tags.ID not in action]
    deleted = [b for kind, b in tagged(glade_id) if kind == "objects" and not b.users_collection]
    rest = own - placed - folders - kept
    ledger.roster.delete()
    bpy.data.batch_remove([*placed, *folders, *deleted])
    bpy.data.batch_remove([*unused(rest)])
    survivors = [block for _, block in tagged(glade_id)]
    for block in (*(kept & {*survivors}), *keyed):
        keep_saved(block)
    for block in survivors:
        _stop_orphaned_drivers(block)
    # What was painted, planted or edited stays, as plain data.
    for block in (*survivors, *keyed, *(obj for obj in scene.objects if _is_artists(obj))):
        tags.strip(block)
    return bool(survivors)


def _needed_after_remove(placed: set[Object], own: set[ID], kept: set[ID]) -> set[Object]:
    """Those of `placed` that the artist's work points to, and the parts of all that stay.

    A parent alone is not needed, because its children can stay where they are without it.
    """
    users = bpy.data.user_map(subset=[*placed])

    def is_needed_by(user: Any, obj: Object) -> bool:
        if user.id_type == "OBJECT" and (user in own or user.parent == obj):
            pointers = [
                getattr(m, name, None) for m in user.modifiers for name in ("object", "target")
            ]
            pointers += [getattr(c, "target", None) for c in user.constraints if user not in own]
            return obj in pointers and (user in kept or user not in own)
        is_plumbing = user in own or user.id_type in ("SPEAKER", "COLLECTION")
        return not is_plumbing and needs(user, obj)

    needed = {obj for obj in placed if any(is_needed_by(user, obj) for user in users[obj])}
    staying = {obj for obj in kept | needed if obj.get(tags.ROLE) != "root"}
    return needed | {obj for obj in placed if not staying.isdisjoint(lineage(obj))}


def _stop_orphaned_drivers(block: ID) -> None:
    """Remove Glade's own drivers that read what is gone, since they would only print errors."""
    for path, curves in curves_by_path(block).items():
        variables = (variable for curve in curves for variable in present(curve.driver).variables)
        is_orphaned = any(not variable.targets[0].id for variable in variables)
        if is_orphaned and path in load(block, tags.DRIVERS):
            for curve in curves:
                present(animation_of(block)).drivers.remove(curve)


def _is_artists(obj: Object) -> bool:
    return (tags.ROLE in obj or tags.PARKED in obj) and tags.ID not in obj and not obj.library


def _adopt_parent_place(obj: Object) -> None:
    """Unparent an object, leaving it where it stands."""
    above = present(obj.parent).matrix_world @ obj.matrix_parent_inverse
    obj.parent = None
    # Multiplying even by the identity could give its rotation other angles.
    if not above.is_identity:
        obj.matrix_basis = above @ obj.matrix_basis


def _rescue_guests(folder: Any, going: set[ID], home: Any) -> None:
    for guests, links in ((folder.objects, home.objects), (folder.children, home.children)):
        for guest in set(guests) - going - set(links):
            links.link(guest)
