"""Evaluates objects apart, so that the artist's frame, mode and selection stay as they are."""

from collections.abc import Generator, Iterable
from contextlib import contextmanager

import bpy
from bpy.types import Object, Scene

_MARK = "glade_isolation"


def is_isolation(scene: Scene) -> bool:
    return _MARK in scene


@contextmanager
def isolated(objects: Iterable[Object], frame: int = 1) -> Generator[Scene]:
    """A scene that holds only these objects, evaluated at a frame."""
    scene = bpy.data.scenes.new("Glade Isolation")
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
def enabled(objects: Iterable[Object]) -> Generator[list[Object]]:
    """Yield the objects, with an enabled copy of each disabled one, which is never evaluated."""
    given = list(objects)
    copies = {obj: obj.copy() for obj in given if obj.hide_viewport}
    try:
        for copy in copies.values():
            copy.hide_viewport = False
        yield [copies.get(obj, obj) for obj in given]
    finally:
        if copies:
            bpy.data.batch_remove([*copies.values()])
