"""Finds a scene's root and its few special objects, fast enough for drawing."""

from collections.abc import Callable
from typing import Any, cast

import bpy
from bpy.types import Object, Scene

from ..errors import InputError
from ..rebuild import tags
from ..rebuild.root import check_editable, check_readable, find_root

Search = Callable[[Scene], list[Object]]

# Every drawn property asks for the root, and a search visits every tree. Names outlast an undo.
_root_names: dict[int, str] = {}
_found_names: dict[tuple[int, Search], list[str]] = {}


def root_of(scene: Scene) -> Object | None:
    root = scene.objects.get(_root_names.get(scene.session_uid, ""))
    if root is None or root.get(tags.ROLE) != "root":
        root = find_root(scene)
        _root_names[scene.session_uid] = root.name if root else ""
    return root


def cached_search(scene: Scene, search: Search) -> list[Object]:
    """The local objects that `search` finds, cached for drawing until the collections change."""
    key = scene.session_uid, search
    objects: Any = bpy.data.objects
    found = [objects.get((name, None)) for name in _found_names.get(key, ())]
    if key not in _found_names or None in found:
        found = search(scene)
        _found_names[key] = [obj.name for obj in found]
    return found


def forget_roots() -> None:
    _root_names.clear()
    _found_names.clear()


def is_readable(root: Object) -> bool:
    return _passes(check_readable, root)


def root_if_editable(scene: Scene) -> Object | None:
    root = root_of(scene)
    return root if root and _passes(check_editable, root) else None


def _passes(check: Callable[[Object], object], root: Object) -> bool:
    try:
        check(root)
    except InputError:
        return False
    return True


def glade_properties(scene: Scene) -> Any:
    """`scene.glade`, whose properties are made at run time, and so have no static type."""
    return cast(Any, scene).glade
