"""Knows which data is this glade's, and writes only what the artist has not changed.

Each block carries a key, and records of what Glade left in it. Properties, drivers and the parts
of a mesh are recorded one by one. What is written as a whole, such as a node tree, is an aspect,
with two digests: of what it was made from, and of what Glade left there.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID, Collection, Object, Scene

from ..geometry.digests import digest
from . import tags
from .aspects import ASPECTS
from .edits.differences import differences_in
from .edits.records import load, store
from .edits.roster import Roster
from .edits.values import Values
from .node_digests import is_same

KINDS = (
    "objects",
    "collections",
    "meshes",
    "curves",
    "armatures",
    "actions",
    "cameras",
    "lights",
    "lightprobes",
    "materials",
    "worlds",
    "node_groups",
    "images",
)
# On the root: by key, the step that made each object, so that a missing one counts as deleted.
MADE = "glade_objects"
SHARED = "shared"
# By aspect: the lists that writing it makes anew, with all the details that its digest leaves out.
_REMADE = {"spline": ("splines",), "bones": ("bones",), "keys": ("fcurves", "groups", "layers")}


@cache
def code_digest() -> str:
    """A digest of Glade's code and Blender's version, so that updates refresh unedited data."""
    package = Path(__file__).parents[2]
    builders = ("geometry", "place", "blender", "rebuild", "systems", "authoring", "scene")
    folders = ("node_groups", *(f"glade_addon/{name}" for name in builders))
    files = sorted(path for folder in folders for path in (package / folder).rglob("*.py"))
    return digest([path.read_text("utf-8") for path in files], bpy.app.version[:2])


def tagged(glade_id: str) -> Iterator[tuple[str, Any]]:
    for kind in KINDS:
        for block in getattr(bpy.data, kind):
            if block.get(tags.ID) == glade_id and not block.library:
                yield kind, block


def is_edited(block: ID, aspect: str) -> bool:
    record = block.get(tags.ASPECT_DIGESTS, {}).get(aspect)
    return record is not None and not is_same(ASPECTS[aspect](block), record["left"])


def edited_aspects(block: ID) -> list[str]:
    # A later Glade may have recorded more.
    known = (aspect for aspect in block.get(tags.ASPECT_DIGESTS, {}) if aspect in ASPECTS)
    return [aspect for aspect in known if is_edited(block, aspect)]


@contextmanager
def amending(blocks: Iterable[ID], aspect: str) -> Generator[None]:
    """Count what changes meanwhile in this aspect of the blocks as Glade's work, not an edit."""
    untouched = [
        b for b in blocks if aspect in b.get(tags.ASPECT_DIGESTS, ()) and not is_edited(b, aspect)
    ]
    yield
    for block in untouched:
        block[tags.ASPECT_DIGESTS][aspect]["left"] = ASPECTS[aspect](block)


def has_edited_details(block: ID, aspect: str) -> bool:
    remade = _REMADE.get(aspect)
    return bool(remade) and any(each.path.startswith(remade) for each in differences_in(block))


class Ledger:
    """The record of a glade's data in one scene.

    `blocks` are the glade's own, by kind and key. `copies` only carry the same tags.
    """

    def __init__(self, scene: Scene, glade_id: str, made: Any) -> None:
        self.scene, self.glade_id, self.made = scene, glade_id, made
        self.system = SHARED
        self.finished: list[str] = []
        self.wanted: set[tuple[str, str]] = set()
        # The same in order and with repeats, so that a part of a step can tell which are its own.
        self.asked: list[tuple[str, str]] = []
        self.new_objects: set[Object] = set()
        # Whether a mesh had to wait because it is open in Edit mode.
        self.postponed = False
        self.roster = Roster(glade_id)
        self._written: list[tuple[ID, str]] = []
        self._collections: dict[Object, list[Collection]] = {}

        present, absent = set(scene.objects), []
        found: dict[tuple[str, str], list[ID]] = defaultdict(list)
        for kind, block in tagged(glade_id):
            if kind != "objects" or block in present:
                found[kind, block[tags.KEY]].append(block)
            else:
                absent.append(block)
        listed, roots = self.roster.blocks, found.get(("objects", "root"), present)
        # An appended glade has left its roster behind, and a copied scene's lists the original's.
        self.has_roster = not listed.isdisjoint(roots)
        choices = {
            address: [block for block in blocks if block in listed or not self.has_roster]
            for address, blocks in found.items()
        }
        # By kind and key. The kind, such as "objects", gives a block's type.
        self.blocks: dict[tuple[str, str], Any] = {
            address: tags.original(some) for address, some in choices.items() if some
        }
        self.copies = [b for at, some in found.items() for b in some if b != self.blocks.get(at)]
        # Tagged objects that are in other scenes or in none, and that Glade did not make.
        self.strays = [obj for obj in absent if obj not in listed]

    def block(self, kind: str, key: str, new: Callable[[], Any], shared: bool = False) -> Any:
        """The block with this key, made by `new` if there is none."""
        if (kind, key) not in self.blocks:
            block = self.blocks[kind, key] = new()
            block[tags.ID], block[tags.KEY], block[tags.NAME] = self.glade_id, key, block.name
            block[tags.SYSTEM], block[tags.ASPECT_DIGESTS] = SHARED if shared else self.system, {}
            self.roster.add(block)
            if kind == "objects":
                self.made[key] = self.system
                self.new_objects.add(block)
        return self.keep(kind, key)

    def keep(self, kind: str, key: str) -> Any:
        """Count a block as wanted, and call it back if it is parked."""
        self.wanted.add((kind, key))
        self.asked.append((kind, key))
        block = self.blocks[kind, key]
        if kind == "objects":
            block.pop(tags.UNWANTED, None)
        elif block.pop(tags.PARKED, False):
            block.use_fake_user = False
        return block

    def values(self, block: ID) -> Values:
        return Values(block, self._has_stayed)

    def accept(self, block: ID) -> None:
        """Take whatever is unusual in a block as Glade's, such as what a loaded file gave it."""
        self.values(block).take_back(*(each.path for each in differences_in(block)))

    def _has_stayed(self, reference: str) -> bool:
        id_type, _, key = reference.partition(":")
        block = self.blocks.get((f"{id_type.lower()}s", key))
        return block is not None and block not in self.new_objects

    def collections_of(self, obj: Object) -> list[Collection]:
        """The collections that an object is in.

        It is cached, since `users_collection` searches every collection each time.
        """
        if not self._collections:
            for collection in (*bpy.data.collections, *(s.collection for s in bpy.data.scenes)):
                for member in collection.objects:
                    self._collections.setdefault(member, []).append(collection)
        return self._collections.get(obj) or [*obj.users_collection]

    def forget_collections(self) -> None:
        self._collections.clear()

    def was_deleted(self, object_key: str) -> bool:
        return object_key in self.made and ("objects", object_key) not in self.blocks

    def deleted(self) -> list[str]:
        return [*filter(self.was_deleted, self.made)]

    @cached_property
    def deleted_at_start(self) -> list[str]:
        """The keys of the deleted objects, listed once, since no step deletes or restores one."""
        return self.deleted()

    def forget_deleted(self, object_key: str) -> None:
        """Have a deleted object made again, if it is ever asked for."""
        del self.made[object_key]
        if object_key in self.deleted_at_start:
            self.deleted_at_start.remove(object_key)

    def outdate_all(self) -> None:
        """Have all that is still Glade's written again, when it is next asked for."""
        for block in self.blocks.values():
            for record in block.get(tags.ASPECT_DIGESTS, {}).values():
                record["from"] = ""
            if drivers := load(block, tags.DRIVERS):
                store(block, tags.DRIVERS, {path: ["", *row[1:]] for path, row in drivers.items()})

    def write(self, block: ID, aspect: str, source: object, write: Callable[[], object]) -> None:
        """Call `write`, unless the aspect already comes from `source` or is the artist's."""
        made_from = digest(code_digest(), source)
        record = block[tags.ASPECT_DIGESTS].get(aspect)
        if record and (record["from"] == made_from or is_edited(block, aspect)):
            return
        if record and has_edited_details(block, aspect):
            return
        if getattr(block, "is_editmode", False):
            self.postponed = True
            return
        write()
        block[tags.ASPECT_DIGESTS][aspect] = {"from": made_from, "left": ""}
        self._written.append((block, aspect))

    @contextmanager
    def working_for(self, system: str) -> Generator[None]:
        self.system, self.postponed = system, False
        try:
            yield
            self.finished.append(system)
        finally:
            # Digests are taken only now, because one aspect can mask another, as a driver masks a
            # location.
            for block, aspect in self._written:
                block[tags.ASPECT_DIGESTS][aspect]["left"] = ASPECTS[aspect](block)
            self._written.clear()

    def is_unwanted(self, address: tuple[str, str]) -> bool:
        """Whether the system that made this block has run again, and did not ask for it."""
        return address not in self.wanted and self.blocks[address].get(tags.SYSTEM) in self.finished

    def unwanted(self) -> list[ID]:
        made = (at for system in self.finished for at in self._by_system.get(system, ()))
        return [self.blocks[at] for at in made if at in self.blocks and at not in self.wanted]

    @cached_property
    def _by_system(self) -> dict[str, list[tuple[str, str]]]:
        """The blocks of each step. One that is made later is wanted, so it need not be listed."""
        found = defaultdict(list)
        for address, block in self.blocks.items():
            found[block.get(tags.SYSTEM)].append(address)
        return found
