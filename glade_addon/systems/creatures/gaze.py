"""The empty that a creature watches, and the constraints that turn its head to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bpy.types import Object

from ...blender.typed import present
from ...rebuild import tags
from ...rebuild.drivers import Driver, Drivers, controls_of
from ..build import Build, Place

WATCH = {"watch": "How much its head turns to its Gaze empty, from 0 to 1"}
_NAME = "Glade Gaze"


@dataclass(frozen=True)
class Gaze:
    """`bones` has each bone's forward axis, and its share of the turn toward `target`."""

    target: Object | None
    bones: Mapping[str, tuple[str, float]]

    def constrain(self, rig: Object) -> None:
        for bone in (each for each in present(rig.pose).bones if each.name in self.bones):
            track: Any = bone.constraints.get(_NAME) or bone.constraints.new("DAMPED_TRACK")
            track.name, track.target, track.show_expanded = _NAME, self.target, False
            track.track_axis, track.influence = self.bones[bone.name][0], 0

    def drivers(self, root: Object, rig: Object) -> Drivers:
        bones, read = present(rig.pose).bones, controls_of(root, "watch")
        return {
            track.path_from_id("influence"): Driver(f"{share}*watch", read)
            for name, (_, share) in self.bones.items()
            if name in bones and (track := bones[name].constraints.get(_NAME))
        }


def build_gaze(build: Build, root: Object, name: str, at: tuple[float, ...]) -> Object | None:
    key, folder = f"{root[tags.KEY]}/gaze", build.folder("Creatures")
    if gaze := build.object(key, f"{name} Gaze", "gaze", folder, parent=root, place=Place(at)):
        build.set(gaze, empty_display_size=0.03 * at[1])
    return gaze
