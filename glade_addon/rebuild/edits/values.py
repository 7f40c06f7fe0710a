"""Sets properties one by one, and leaves alone each that the artist has changed."""

from collections.abc import Callable, Container, Mapping
from functools import cached_property
from typing import Any, cast

import bpy
from bpy.types import ID, Action

from ...blender.compat import action_curves, assign_action, lasting_path
from .. import tags
from ..animation_digests import action_of, drivers_of
from .records import ABSENT, is_alike, load, read_path, recorded, store, write_path

ACTION = "animation_data.action"
# Deleting one of these empties the pointers to it, which is no edit of the blocks that held them.
_DELETABLE = ("OBJECT:", "COLLECTION:")


class Values:
    """The properties of one block that Glade has set, and what it `left` in each.

    `has_stayed` tells whether the object or collection that a record names is still there.
    """

    def __init__(self, block: ID, has_stayed: Callable[[str], bool]) -> None:
        self.block, self._has_stayed = block, has_stayed
        self.left = load(block, tags.VALUES)

    def is_artists(self, path: str) -> bool:
        if path not in self.left:
            return False
        driven = self._driven.get(path, ())
        if path in self._keyed or (driven and path not in load(self.block, tags.DRIVERS)):
            return True
        now, left = self._read(path), self.left[path]
        if driven and now != ABSENT:
            return not is_alike(undriven(now, driven), undriven(left, driven))
        return not (is_alike(now, left) or (now is None and self._is_lost(left)))

    def edited(self) -> list[str]:
        return [path for path in self.left if self.is_artists(path)]

    def write(self, values: Mapping[str, object]) -> list[str]:
        """Set those of the values that are still Glade's. Return the paths that changed."""
        due = [
            path
            for path, value in values.items()
            if self._is_due(path, value) and not self.is_artists(path)
        ]
        for path in due:
            if path == ACTION:
                assign_action(self.block, cast(Action | None, values[path]))
            else:
                write_path(self.block, path, values[path])
            self.left[path] = self._read(path)
        if due:
            self.save()
        return due

    def take_back(self, *paths: str) -> None:
        """Count these as Glade's again, whatever they hold now."""
        self.left |= {path: self._read(path) for path in paths}
        self.save()

    def forget(self, prefix: str) -> None:
        self.left = {path: v for path, v in self.left.items() if not path.startswith(prefix)}
        self.save()

    def save(self) -> None:
        store(self.block, tags.VALUES, self.left)

    def _is_due(self, path: str, value: object) -> bool:
        if path not in self.left or not is_alike(self.left[path], recorded(value)):
            return True
        return isinstance(value, bpy.types.ID) and self._is_lost(self.left[path])

    def _is_lost(self, left: object) -> bool:
        return isinstance(left, str) and left.startswith(_DELETABLE) and not self._has_stayed(left)

    def _read(self, path: str) -> Any:
        return recorded(action_of(self.block)) if path == ACTION else read_path(self.block, path)

    @cached_property
    def _keyed(self) -> set[str]:
        action = action_of(self.block)
        return {lasting_path(c.data_path) for c in action_curves(action)} if action else set()

    @cached_property
    def _driven(self) -> dict[str, set[int]]:
        return driven_components(self.block)


def driven_components(block: ID) -> dict[str, set[int]]:
    """By path, the indices that a driver sets."""
    driven: dict[str, set[int]] = {}
    for curve in drivers_of(block):
        driven.setdefault(lasting_path(curve.data_path), set()).add(curve.array_index)
    return driven


def undriven(value: object, driven: Container[int]) -> list[object]:
    """The components of a recorded value that no driver sets."""
    parts = value if isinstance(value, list) else [value]
    return [part for index, part in enumerate(parts) if index not in driven]
