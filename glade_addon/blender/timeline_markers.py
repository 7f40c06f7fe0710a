"""Sets Glade's timeline markers. One that the artist has moved or renamed is theirs."""

from collections.abc import Mapping

from bpy.types import Scene

# On the scene: the frame of each marker that Glade set for the dragons or the fairies, by name.
MARKED, MARKED_FOR_FAIRIES = "glade_markers", "glade_fairy_markers"


def clear_markers(scene: Scene) -> None:
    for record in (MARKED, MARKED_FOR_FAIRIES):
        set_markers(scene, {}, record)


def set_markers(scene: Scene, frames: Mapping[str, int], record: str = MARKED) -> None:
    """Replace the markers that are listed under `record`."""
    earlier = dict(scene.get(record, {}))
    for marker in list(scene.timeline_markers):
        if earlier.get(marker.name) == marker.frame and not marker.camera:
            scene.timeline_markers.remove(marker)
    added = {name: frame for name, frame in frames.items() if name not in scene.timeline_markers}
    for name, frame in added.items():
        scene.timeline_markers.new(name, frame=frame)
    scene.pop(record, None)
    if added:
        scene[record] = added
