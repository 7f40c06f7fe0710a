"""Everything that moves, sampled through the scene's frame range."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import atan
from typing import Any

import numpy as np
from bpy.types import Camera, Depsgraph, Key, Object, RenderSettings, Scene

from ...blender.keys import animated_paths
from ...blender.meshes import read_values
from ...blender.typed import animation_of, present
from ...geometry.maths import Array
from ...rebuild import tags
from ...systems.timeline.clock import frame_rate
from ..limits import check_frames
from ..scratch import Scratch, evaluate
from .curves import is_constant
from .keys import has_keyed_visibility, hold
from .morphs import shape_keys
from .stage import to_glade

# The last sample is taken this far short of the end, where the clock has not yet wrapped.
_JUST_BEFORE = 1e-3


@dataclass(frozen=True)
class Timeline:
    fps: float
    first_frame: int
    duration: float
    start: float

    @classmethod
    def of(cls, scene: Scene) -> "Timeline":
        fps, first = frame_rate(scene), scene.frame_start
        duration = (scene.frame_end + 1 - first) / fps
        return cls(fps, first, duration, min(max((scene.frame_current - first) / fps, 0), duration))

    @cached_property
    def seconds(self) -> Array:
        """The time of a sample for each frame, and one for the end.

        Fewer would alias a beating wing.
        """
        return np.linspace(0, self.duration, round(self.duration * self.fps) + 1)

    @cached_property
    def current(self) -> int:
        """The sample nearest to the current frame."""
        return int(np.abs(self.seconds - self.start).argmin())


class Motion:
    """The tracks of all that moves, with a row for each of the timeline's samples.

    What stands still has none.

    `matrices` lead to glade space, and a rig's `bones` to the rig's. A row of `lenses` has a
    camera's field of view and its clipping, and one of `shown` is 1 or 0.
    """

    def __init__(
        self, scene: Scene, root: Object, scratch: Scratch, objects: Iterable[Object]
    ) -> None:
        self.timeline = Timeline.of(scene)
        self.scene = scratch.empty_copy(scene)
        self._root = root
        self._scratch = scratch
        self._actors = {obj: self._enter(obj) for obj in objects if may_move(obj)}
        joints = sum(len(present(obj.pose).bones) for obj in self._actors if obj.type == "ARMATURE")
        check_frames(scene.frame_end + 1 - scene.frame_start, len(self._actors) + joints)
        self.matrices: dict[Object, Array] = {}
        self.tints: dict[Object, Array] = {}
        self.bones: dict[Object, Array] = {}
        self.progress: dict[Object, Array] = {}
        self.shape_keys: dict[Object, Array] = {}
        self.lenses: dict[Object, Array] = {}
        self.shown: dict[Object, Array] = {}

    def sample(self, *also: Callable[[Depsgraph], None]) -> None:
        """Go through the frames once. Each of `also` is given the depsgraph on each."""
        frames = self.timeline.first_frame + self.timeline.seconds * self.timeline.fps
        frames[-1] -= _JUST_BEFORE
        readers = {obj: list(self._readers(obj)) for obj in self._actors}
        spaces = np.empty((len(frames), 4, 4), np.float32)
        for row, frame in enumerate(frames.round(4).tolist()):
            depsgraph = evaluate(self.scene, frame)
            for record in also:
                record(depsgraph)
            spaces[row] = to_glade(self._root, depsgraph)
            for obj, actor in self._actors.items():
                evaluated = actor.evaluated_get(depsgraph)
                for track, read in readers[obj]:
                    value = read(evaluated, depsgraph)
                    if not row:
                        track[obj] = np.empty((len(frames), *np.shape(value)), np.float32)
                    track[obj][row] = value
        for obj, world in self.matrices.items():
            self.matrices[obj] = spaces @ world
        for obj, columns in self.bones.items():
            self.bones[obj] = columns.reshape(len(frames), -1, 4, 4).swapaxes(2, 3)
        for track in (self.matrices, self.tints, self.lenses):
            for obj in [obj for obj, values in track.items() if is_constant(values)]:
                if obj.type != "ARMATURE" or track is not self.matrices:
                    del track[obj]
        self.shown = {obj: values for obj, values in self.shown.items() if not values.all()}

    def _readers(
        self, obj: Object
    ) -> Iterator[tuple[dict[Object, Array], Callable[[Any, Depsgraph], Any]]]:
        """Yield each track of an object, and a function that reads a row when it is evaluated."""
        yield self.matrices, lambda now, _: [row[:] for row in now.matrix_world]
        if obj.animation_data:
            yield self.tints, lambda now, _: now.color[:]
        if obj.type == "ARMATURE":
            yield self.bones, lambda now, _: read_values(now.pose.bones, "matrix", 16)
        if obj.modifiers and "progress" in obj:
            yield self.progress, lambda now, _: now["progress"]
        if keys := shape_keys(obj):
            yield self.shape_keys, lambda _, graph: _weights(keys.evaluated_get(graph))
        if obj.type == "CAMERA":
            yield self.lenses, lambda now, _: lens_of(now.data, self.scene.render)
        elif has_keyed_visibility(obj):
            is_lamp = obj.type == "LIGHT"
            yield self.shown, lambda now, _: not now.hide_render and (now.visible_camera or is_lamp)

    def _enter(self, obj: Object) -> Object:
        if obj.hide_viewport or obj.modifiers or "hide_viewport" in animated_paths(obj):
            obj = self._scratch.add(obj.copy())
            hold(obj, hide_viewport=False)
            for modifier in obj.modifiers:
                modifier.show_viewport = False
        self.scene.collection.objects.link(obj)
        return obj


def aspect_of(render: RenderSettings) -> float:
    """The picture's width for each unit of its height, as it is shown."""
    width = render.resolution_x * render.pixel_aspect_x
    return width / (render.resolution_y * render.pixel_aspect_y)


def lens_of(camera: Camera, render: RenderSettings) -> tuple[float, float, float]:
    """The angle across the picture's longer side, and the near and the far clipping."""
    aspect = aspect_of(render)
    sensor = {
        "AUTO": camera.sensor_width,
        "HORIZONTAL": camera.sensor_width / min(aspect, 1),
        "VERTICAL": camera.sensor_height * max(aspect, 1),
    }[camera.sensor_fit]
    return 2 * atan(sensor / 2 / camera.lens), camera.clip_start, camera.clip_end


def may_move(obj: Object | None) -> bool:
    """Whether anything that is sampled of an object can change with the frame."""
    if obj is None or obj.get(tags.ROLE) == "root":
        return False
    is_on_shape = obj.parent and (obj.parent.type == "CURVE" or "VERTEX" in obj.parent_type)
    is_posed = obj.type == "ARMATURE" or "progress" in obj or shape_keys(obj)
    is_zoomed = obj.type == "CAMERA" and animation_of(present(obj.data))
    is_own = obj.animation_data or obj.constraints or is_posed or is_zoomed
    return bool(is_own or is_on_shape or may_move(obj.parent))


def _weights(keys: Key) -> Array:
    is_muted = read_values(keys.key_blocks, "mute", 1, bool)
    return np.where(is_muted, 0, read_values(keys.key_blocks, "value", 1))[1:]
