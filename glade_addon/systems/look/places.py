"""The block that holds the shared values which follow objects, such as the dragon's position.

Blender evaluates a scene's properties before any geometry. One that read an object on a path would
form a dependency cycle, so the scene only points to these values.
"""

from typing import cast

import bpy
from bpy.types import ID, Scene, Speaker

from ....node_groups.shell import PLACES
from ...blender.typed import present


def places_of(scene: Scene) -> ID | None:
    return scene.get(PLACES)


def shares_places(scene: Scene) -> bool:
    """Whether a copy of the scene points to the same block of places."""
    held = places_of(scene)
    return bool(held and held.users > 1)


def own_places(scene: Scene) -> ID:
    """The scene's block, made anew if it has none or shares one with a copy of itself."""
    held = places_of(scene)
    if not held or held.library or shares_places(scene):
        # Any kind of block but an object would do, and nothing else in a glade uses a speaker's
        # data.
        scene[PLACES] = bpy.data.speakers.new(".Glade Places")
    return scene[PLACES]


def drop_places(scene: Scene) -> None:
    held = places_of(scene)
    scene.pop(PLACES, None)
    if held and not held.users:
        bpy.data.speakers.remove(cast(Speaker, held))


def holder_of(scene: Scene, name: str) -> ID:
    """The block that has this shared property. For an evaluated scene it is an evaluated one."""
    return scene if name in scene else present(places_of(scene))
