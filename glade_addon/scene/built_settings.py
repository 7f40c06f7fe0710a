"""Remembers the settings of recent rebuilds, so that a later change can be taken back."""

from typing import Any, NamedTuple

import bpy
from bpy.types import ID, Object, Scene

from ..authoring.species import count_property
from ..rebuild import tags
from ..rebuild.composed import PLANNED_LISTS
from ..rebuild.handles import handles
from ..rebuild.links import LINKS, link_property
from ..rebuild.root import BUILD_SETTINGS, PRESET, is_in_palette, read_value, store_values
from ..rebuild.steps import BUILT, WHOLE
from ..rebuild.stored_biomes import BIOME_LIST
from ..rebuild.stored_layers import LAYER_LIST
from ..recipe import SETTINGS
from ..systems.layers.own_species import all_species
from .biomes import COPIED

# As many as Blender can have undo steps.
_MOST = 256
_SWATCHES = frozenset(filter(is_in_palette, SETTINGS))


class _Link(NamedTuple):
    """Blender's data by its session_uid, since an undo frees what Python holds."""

    uid: int


class _Settings(NamedTuple):
    on_root: dict[str, Any]
    by_handle: dict[int, Any]


# By the root's session_uid and the digest of its build.
_known: dict[tuple[int, str], _Settings] = {}


def remember_settings(scene: Scene, root: Object) -> None:
    """Take the present settings as those that the glade shows."""
    key = root.session_uid, root.get(BUILT, {}).get(WHOLE, "")
    _known.pop(key, None)
    _known[key] = _Settings(
        {name: _plain(root[name]) for name in _root_properties() if name in root},
        {obj.session_uid: _plain(obj.get(tags.FEATURE_SETTINGS)) for obj in handles(scene)},
    )
    if len(_known) > _MOST:
        del _known[next(iter(_known))]


def restore_settings(scene: Scene, root: Object, built: str) -> None:
    """Give the glade, its layers and its features the settings of the build with this digest."""
    if not (known := _known.get((root.session_uid, built))):
        return
    for name in _root_properties():
        if name in known.on_root:
            _put(root, name, known.on_root[name])
        else:
            root.pop(name, None)
    swatches = {k: colour for k, colour in root[BUILD_SETTINGS].items() if k in _SWATCHES}
    store_values(
        root, {k: colour for k, colour in swatches.items() if read_value(root, k) != colour}
    )
    for obj in handles(scene):
        if (settings := known.by_handle.get(obj.session_uid)) is not None:
            _put(obj, tags.FEATURE_SETTINGS, settings)


def _root_properties() -> list[str]:
    lists = LAYER_LIST, BIOME_LIST, COPIED, PLANNED_LISTS
    counts = map(count_property, all_species().values())
    return [BUILD_SETTINGS, PRESET, *lists, *map(link_property, LINKS), *counts]


def _plain(value: Any) -> Any:
    if isinstance(value, ID):
        return _Link(value.session_uid)
    if isinstance(value, list):
        return [*map(_plain, value)]
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return value.to_list() if hasattr(value, "to_list") else value


def _put(obj: Object, name: str, value: Any) -> None:
    if name in obj and _plain(obj[name]) == value:
        return
    if isinstance(value, _Link):
        blocks = (*bpy.data.objects, *bpy.data.collections, *bpy.data.images)
        value = next((block for block in blocks if block.session_uid == value.uid), None)
    obj[name] = value
    obj.update_tag()
