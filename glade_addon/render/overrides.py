"""Sets Blender properties, for good or for a while."""

from collections.abc import Generator, Mapping
from contextlib import contextmanager

from bpy.types import Scene


def assign(owner: object, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        setattr(owner, name, value)


@contextmanager
def overridden(owner: object, values: Mapping[str, object]) -> Generator[None]:
    """Set `values` on `owner` for the length of the block.

    They are restored in the order given, so name a property before those whose choices it limits.
    """
    before = {name: getattr(owner, name) for name in values}
    try:
        assign(owner, values)
        yield
    finally:
        assign(owner, before)


@contextmanager
def on_frame(scene: Scene, frame: int) -> Generator[None]:
    """Go to `frame` for the length of the block."""
    current, subframe = scene.frame_current, scene.frame_subframe
    scene.frame_set(frame)
    try:
        yield
    finally:
        scene.frame_set(current, subframe=subframe)
