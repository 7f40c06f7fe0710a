"""Sets Glade's timeline markers. One that the artist has moved or renamed is theirs."""

from collections.abc import Mapping

from bpy.types import Scene

# On the scene: the frame of each marker that Glade set, by name.
MARKED = "glade_markers"


def set_markers(scene: Scene, frames: Mapping[str, int]) -> None:
    earlier = dict(scene.get(MARKED, {}))
    for marker in list(scene.timeline_markers):
        if earlier.get(marker.name) == marker.frame and not marker.camera:
            scene.timeline_markers.remove(marker)
    added = {name: frame for name, frame in frames.items() if name not in scene.timeline_markers}
    for name, frame in added.items():
        scene.timeline_markers.new(name, frame=frame)
    scene.pop(MARKED, None)
    if added:
        scene[MARKED] = added
