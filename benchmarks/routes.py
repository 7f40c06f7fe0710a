"""What routes cost: a frame change, and the wait after a point is moved."""

import itertools

import bpy

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.routes import Route
from ..glade_addon.scene.routes import add_route, route_as_found
from .timing import median_seconds


def main() -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene, frames = present(bpy.context.scene), itertools.count(1, 7)
    root = glade.create(scene, load_preset("blank").changed({"dragon.enabled": True}))

    def frame_change(label: str) -> None:
        seconds = median_seconds(lambda: scene.frame_set(next(frames)), 41)
        print(f"{'Frame change':16}{seconds * 1e3:6.2f} ms with {label}")

    def move() -> None:
        handle.location.x += 0.5
        glade.rebuild(scene)

    frame_change("one dragon on its schedule")
    handle = add_route(scene, route_as_found(scene, Route()))
    frame_change("one dragon on a route")
    print(f"{'Moved route':16}{median_seconds(move, 5):6.2f} s")
    glade.write_values(root, {"dragon.count": 4})
    glade.rebuild(scene)
    frame_change("four dragons on routes")
