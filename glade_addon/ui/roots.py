"""Finds a scene's root fast enough for drawing, and says when it must be left alone."""

from typing import Any

from .. import scene as glade
from ..errors import InputError
from ..recipe import check_format
from ..scene import tags
from ..scene.root import VERSION

# Every drawn property asks for the root, and a search visits every tree. Names outlast an undo.
_root_names: dict[int, str] = {}


def root_of(scene: Any) -> Any:
    root = scene.objects.get(_root_names.get(scene.session_uid, ""))
    if root is None or root.get(tags.ROLE) != "root":
        root = glade.find_root(scene)
        _root_names[scene.session_uid] = root.name if root else ""
    return root


def forget_roots() -> None:
    _root_names.clear()


def check_readable(root: Any) -> None:
    check_format(root.get(VERSION), f"The glade {root.name!r}")


def check_editable(root: Any) -> None:
    check_readable(root)
    if root.library:
        raise InputError(f"This glade is linked from {root.library.filepath}. Change it there.")


def required_root(scene: Any) -> Any:
    root = root_of(scene)
    if root is None:
        raise InputError(f"The scene {scene.name!r} has no glade. Create one first.")
    return root


def is_readable(root: Any) -> bool:
    try:
        check_readable(root)
    except InputError:
        return False
    return True


def editable_root(scene: Any) -> Any:
    """The root, or None if there is none that may be changed."""
    root = root_of(scene)
    return root if root and not root.library and is_readable(root) else None
