"""Deletes Glade's data without taking anything of the artist's with it."""

import os
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID, Image, Object, Scene

from ..blender.typed import animation_of, present
from ..recipe import SETTINGS
from . import tags
from .animation_digests import action_of
from .edits import parking
from .edits.driven import curves_by_path
from .edits.finding import is_edited_at_all, unrecorded, with_data
from .edits.records import load
from .edits.roster import is_roster
from .ledger import SHARED, Ledger, tagged
from .placement import TRANSFORM, lineage
from .root import live_property

# The paths on the root that Remove may delete: the glade's place and its settings.
_OF_THE_ROOT = (
    *(*TRANSFORM, "rotation_mode", "parent", "matrix_parent_inverse", "empty_display_"),
    *(
        "instance_type",
        "show_instancer_for_viewport",
        "animation_data.action",
        '["own_',
        '["species_',
    ),
    *(f'["{live_property(key)}"]' for key in SETTINGS),
)


def mark_unwanted(ledger: Ledger) -> None:
    """Mark the objects that a finished step no longer wants, so that later steps pass over them."""
    for block in ledger.unwanted():
        if isinstance(block, bpy.types.Object):
            block[tags.UNWANTED] = True


def tidy(ledger: Ledger) -> None:
    """After a rebuild: delete what is no longer needed, and park what holds an artist's work."""
    loose = [b for (kind, _), b in ledger.blocks.items() if kind != "objects" and not b.users]
    shared = [b for b in ledger.blocks.values() if b.get(tags.SYSTEM) == SHARED]
    dispose(ledger, {*ledger.unwanted(), *loose, *shared})
    parking.park(ledger)
    if (lot := ledger.blocks.get(("collections", parking.KEY))) and not lot.objects:
        dispose(ledger, {lot})


def dispose(ledger: Ledger, unwanted: set[ID]) -> None:
    """Delete those of the glade's blocks that nothing else needs, and that nobody has edited."""
    candidates = _unused(unwanted)
    edited = {block for block in candidates if holds_work(ledger, block)}
    doomed = _unused(candidates - edited) if edited else candidates
    for kind, key in [address for address, block in ledger.blocks.items() if block in doomed]:
        del ledger.blocks[kind, key]
        if kind == "objects":
            del ledger.made[key]
    if doomed:  # Even an empty batch has every collection evaluated again.
        bpy.data.batch_remove([*doomed])
        ledger.forget_collections()
    for block in edited:
        keep_saved(block)


def keep_saved(block: ID) -> None:
    """Give a block that nothing uses a fake user, without which Blender would not save it."""
    if not block.users and not isinstance(block, bpy.types.Object):
        block.use_fake_user, block[tags.PARKED] = True, True


def is_last_copy(image: Image) -> bool:
    """Whether an image was packed from a file that is now gone."""
    path = bpy.path.abspath(image.filepath)
    return bool(image.packed_file) and not os.path.isfile(path)  # noqa: PTH113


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
    bpy.data.batch_remove([*_unused(rest)])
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
        return not is_plumbing and _needs(user, obj)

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


def holds_work(ledger: Ledger, block: Any) -> bool:
    if block.get(tags.ROLE) == "root":
        return any(not each.path.startswith(_OF_THE_ROOT) for each in unrecorded(block))
    if block[tags.KEY].startswith("panorama/") and is_last_copy(block):
        return True
    parts = with_data(block) if isinstance(block, bpy.types.Object) else [block]
    return any(is_edited_at_all(ledger, part) for part in parts)


def _unused(blocks: Iterable[ID]) -> set[ID]:
    """Those of `blocks` that nothing outside them needs."""
    doomed = set(blocks)
    if not doomed:
        return doomed
    users = bpy.data.user_map(subset=[*doomed])

    def is_needed(block: ID) -> bool:
        is_holder = isinstance(block, bpy.types.Collection)
        if is_holder and not doomed.issuperset((*block.objects, *block.children)):
            return True
        return any(_needs(user, block) for user in users[block] - doomed)

    while needed := set(filter(is_needed, doomed)):
        doomed -= needed
    return doomed


def _needs(user: ID, block: ID) -> bool:
    """Whether `user` really needs a block.

    Merely listing it in a scene or a collection does not count, unless that is a design.
    """
    if isinstance(user, bpy.types.Collection):
        return user.get(tags.ROLE) == "design"
    if isinstance(user, bpy.types.Scene):
        is_listed = isinstance(block, bpy.types.Object | bpy.types.Collection)
        return not is_listed or any(marker.camera == block for marker in user.timeline_markers)
    is_interface = isinstance(
        user, bpy.types.Screen | bpy.types.WindowManager | bpy.types.WorkSpace
    )
    return not (is_interface or is_roster(user))


def _adopt_parent_place(obj: Object) -> None:
    """Unparent an object, leaving it where it stands."""
    lineage = present(obj.parent).matrix_world @ obj.matrix_parent_inverse
    obj.parent = None
    # Multiplying even by the identity could give its rotation other angles.
    if not lineage.is_identity:
        obj.matrix_basis = lineage @ obj.matrix_basis


def _rescue_guests(folder: Any, going: set[ID], home: Any) -> None:
    for guests, links in ((folder.objects, home.objects), (folder.children, home.children)):
        for guest in set(guests) - going - set(links):
            links.link(guest)
