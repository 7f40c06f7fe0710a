"""Evaluates objects apart, so that the artist's frame, mode and selection stay as they are."""

from collections.abc import Generator, Iterable
from contextlib import contextmanager
from typing import Any

import bpy

_MARK = "glade_isolation"


def is_isolation(scene: Any) -> bool:
    return _MARK in scene


@contextmanager
def isolated(objects: Iterable[Any], frame: int = 1) -> Generator[Any]:
    """A scene that holds only these objects, evaluated at a frame."""
    scene: Any = bpy.data.scenes.new("Glade Isolation")
    scene[_MARK] = True
    try:
        for obj in dict.fromkeys(objects):
            scene.collection.objects.link(obj)
        scene.frame_current = frame
        scene.view_layers[0].update()
        yield scene
    finally:
        bpy.data.scenes.remove(scene)


@contextmanager
def enabled(objects: Iterable[Any]) -> Generator[list[Any]]:
    """The objects, with a copy in place of each that is disabled, and so is never evaluated."""
    given = list(objects)
    copies = {obj: obj.copy() for obj in given if obj.hide_viewport}
    try:
        for copy in copies.values():
            copy.hide_viewport = False
        yield [copies.get(obj, obj) for obj in given]
    finally:
        if copies:
            bpy.data.batch_remove([*copies.values()])
