"""Keeps what is edited but switched off in a hidden collection, until it is wanted again.

Only the object's collections change, so its own visibility, keyed or not, stays the artist's.
"""

import bpy
from bpy.types import Collection, Object

from .. import tags
from ..ledger import Ledger

KEY, NAME = "parked", "Glade Parked"
# Stands for the scene's own collection, to which a custom property cannot point.
_SCENE = "scene"


def is_parked(obj: Object) -> bool:
    return tags.PARKED in obj


def homes_of(ledger: Ledger, obj: Object) -> list[Collection]:
    """The collections that the object is in, or goes back to."""
    lot = ledger.blocks.get(("collections", KEY))
    held = obj[tags.PARKED].values() if is_parked(obj) else ()
    earlier = [ledger.scene.collection if home == _SCENE else home for home in held]
    present = ledger.collections_of(obj)
    return [home for home in dict.fromkeys([*earlier, *present]) if home and home != lot]


def is_off(obj: Object) -> bool:
    """Whether an object is switched off.

    A tree's own parts and what grows on a thing go with it, but the artist's other children stay.
    """
    if tags.UNWANTED in obj:
        return True
    if not obj.parent or tags.ID in obj:
        return False
    return (tags.ROLE in obj or _is_mounted(obj)) and is_off(obj.parent)


def park(ledger: Ledger) -> None:
    """Park all that is switched off, and bring the rest back."""
    scene = ledger.scene
    changing = [o for o in scene.objects if (is_parked(o) or is_off(o)) and not o.library]
    if not changing:
        return
    ledger.forget_collections()
    shown = _shown_collections(scene.collection)
    in_scene = {scene.collection, *scene.collection.children_recursive}
    for obj in changing:
        if is_off(obj):
            _park(ledger, obj, shown)
        else:
            _bring_back(ledger, obj, in_scene)
    if lot := ledger.blocks.get(("collections", KEY)):
        _hide(lot)
    ledger.forget_collections()


def _is_mounted(obj: Object | None) -> bool:
    return obj is not None and (obj.get(tags.ROLE) == "mount" or _is_mounted(obj.parent))


def _shown_collections(collection: Collection) -> set[Collection]:
    """A collection and those under it, without the parked objects' and the designs'.

    Designs are drawn only as instances, so their parts need no parking.
    """
    children = (c for c in collection.children if c.get(tags.KEY) not in ("designs", KEY))
    return {collection}.union(*map(_shown_collections, children))


def _park(ledger: Ledger, obj: Object, shown: set[Collection]) -> None:
    leaving = [home for home in ledger.collections_of(obj) if home in shown]
    if not leaving:
        return
    homes = [_SCENE if h == ledger.scene.collection else h for h in homes_of(ledger, obj)]
    obj[tags.PARKED] = {str(index): home for index, home in enumerate(homes)}
    lot = _lot(ledger)
    if lot not in ledger.collections_of(obj):
        lot.objects.link(obj)
    for home in leaving:
        home.objects.unlink(obj)


def _bring_back(ledger: Ledger, obj: Object, in_scene: set[Collection]) -> None:
    homes, present = homes_of(ledger, obj), ledger.collections_of(obj)
    if not in_scene.intersection(homes):
        homes.append(ledger.scene.collection)
    for home in homes:
        if home not in present:
            home.objects.link(obj)
    for lot in present:
        if lot.get(tags.KEY) == KEY:
            lot.objects.unlink(obj)
    del obj[tags.PARKED]


def _lot(ledger: Ledger) -> Collection:
    lot = ledger.block("collections", KEY, lambda: bpy.data.collections.new(NAME), shared=True)
    if lot not in ledger.scene.collection.children_recursive:
        (ledger.blocks.get(("collections", "glade")) or ledger.scene.collection).children.link(lot)
    return lot


def _hide(lot: Collection) -> None:
    if not (lot.hide_viewport and lot.hide_render):
        lot.hide_viewport = lot.hide_render = True
