"""Deletes the blocks that a glade no longer needs, and none that holds work of the artist's."""

import os
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID, Image

from ..recipe import SETTINGS
from . import tags
from .edits import parking
from .edits.finding import is_edited_at_all, unrecorded, with_data
from .edits.roster import is_roster
from .ledger import SHARED, Ledger
from .placement import TRANSFORM
from .root import live_path

# The paths on the root that Remove may delete: the glade's place and its settings.
_OF_THE_ROOT = (
    *TRANSFORM,
    *("rotation_mode", "parent", "matrix_parent_inverse", "empty_display_"),
    *("animation_data.action", '["own_', '["species_'),
    *(live_path(key) for key in SETTINGS),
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
    candidates = unused(unwanted)
    edited = {block for block in candidates if holds_work(ledger, block)}
    doomed = unused(candidates - edited) if edited else candidates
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


def holds_work(ledger: Ledger, block: Any) -> bool:
    if block.get(tags.ROLE) == "root":
        return any(not each.path.startswith(_OF_THE_ROOT) for each in unrecorded(block))
    if block[tags.KEY].startswith("panorama/") and is_last_copy(block):
        return True
    parts = with_data(block) if isinstance(block, bpy.types.Object) else [block]
    return any(is_edited_at_all(ledger, part) for part in parts)


def unused(blocks: Iterable[ID]) -> set[ID]:
    """Those of `blocks` that nothing outside them needs."""
    doomed = set(blocks)
    if not doomed:
        return doomed
    users = bpy.data.user_map(subset=[*doomed])

    def is_needed(block: ID) -> bool:
        is_holder = isinstance(block, bpy.types.Collection)
        if is_holder and not doomed.issuperset((*block.objects, *block.children)):
            return True
        return any(needs(user, block) for user in users[block] - doomed)

    while needed := set(filter(is_needed, doomed)):
        doomed -= needed
    return doomed


def needs(user: ID, block: ID) -> bool:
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
