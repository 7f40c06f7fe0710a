"""Where the scene's cameras go, which is where grass must be thick."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import numpy as np
from bpy.types import ID, Camera, Object

from ...blender.isolation import enabled, isolated
from ...blender.keys import animated_paths, played_actions
from ...blender.typed import animation_of
from ...geometry.digests import digest
from ...geometry.maths import Array, unit
from ...rebuild import tags
from ...rebuild.animation_digests import (
    driver_description,
    drivers_of,
)
from ...rebuild.edits.parking import is_off
from ...rebuild.object_digests import at_rest, object_digest, root_digest
from ...rebuild.placement import lineage
from ...rebuild.reads import Stage, fact
from ..authored import is_moved
from ..timeline.clock import frame_rate
from ..timeline.settings import Timeline

if TYPE_CHECKING:
    from ..build import Build

# A longer animation is read at this many frames.
MOST_FRAMES = 2000
# Glade's own cameras move slowly, and are read at this many moments of the loop.
_MOMENTS = 90
_OPTICS = ("type", "lens", "sensor_width", "ortho_scale")


@dataclass(frozen=True)
class CameraPath:
    """One camera in glade space, with a row for each of its poses."""

    eyes: Array
    headings: Array
    # The picture's width: in metres at the eye, and the metres that it gains for each one ahead.
    widths: Array
    spreads: Array


def _cameras(build: Build) -> list[Object]:
    found = (obj for obj in build.scene.objects if obj.type == "CAMERA" and not is_off(obj))
    return sorted(found, key=lambda obj: obj.name)


def _placed_by_artist(build: Build) -> list[Object]:
    def is_artists(obj: Object) -> bool:
        return build.find(obj.get(tags.KEY, "")) != obj or is_moved(build, obj)

    return [obj for obj in _cameras(build) if is_artists(obj) or played_actions(obj)]


def _digest(build: Build, cameras: Sequence[Object]) -> object:
    def optics(camera: Object) -> object:
        lens = cast(Camera, camera.data)
        animated = animated_paths(lens)  # The object's digest has the keys.
        return [getattr(lens, name) for name in _OPTICS if name not in animated]

    def driving(camera: Object) -> object:
        return [driver_description(c) for obj in _movers(build, [camera]) for c in drivers_of(obj)]

    digests = sorted(digest(object_digest(obj), optics(obj), driving(obj)) for obj in cameras)
    # What is parented to the root stays where it is in glade space.
    is_apart = not all(build.root in lineage(obj) for obj in cameras)
    return digests and (digests, is_apart and root_digest(build.root), _frames(build, cameras))


def _artists_digest(build: Build) -> object:
    """Glade goes on aiming a camera of its own that was only moved, so that aim is left out."""
    cameras = _placed_by_artist(build)
    moved = [obj for obj in cameras if tags.ID in obj and not played_actions(obj)]
    places = sorted(str((at_rest(obj, "location"), obj.delta_location[:])) for obj in moved)
    return places, _digest(build, [obj for obj in cameras if obj not in moved])


@fact(Stage.START, compared_by=_artists_digest)
def artists_cameras(build: Build) -> list[CameraPath]:
    """The cameras that the artist has added, moved or keyed. One only moved looks straight down."""
    cameras = _placed_by_artist(build)
    found = _paths(build, cameras)
    for camera, path in zip(cameras, found, strict=True):
        if tags.ID in camera and not played_actions(camera):
            path.headings[:] = 0, 0, -1
    return found


@fact(Stage.SWARMS, compared_by=lambda build: _digest(build, _cameras(build)))
def all_cameras(build: Build) -> list[CameraPath]:
    return _paths(build, _cameras(build))


def _paths(build: Build, cameras: Sequence[Object]) -> list[CameraPath]:
    if not cameras:
        return []
    poses = []
    now = build.scene.frame_current
    with enabled(cameras) as shown, isolated([*shown, build.root], now) as apart:
        apart.render.fps, apart.render.fps_base = (
            build.scene.render.fps,
            build.scene.render.fps_base,
        )
        for frame in _frames(build, cameras):
            apart.frame_set(frame)
            depsgraph = apart.view_layers[0].depsgraph
            to_glade = build.root.evaluated_get(depsgraph).matrix_world.inverted_safe()
            for camera in (obj.evaluated_get(depsgraph) for obj in shown):
                matrix, lens = np.array(to_glade @ camera.matrix_world), cast(Camera, camera.data)
                is_flat = lens.type == "ORTHO"
                view = (lens.ortho_scale, 0) if is_flat else (0, lens.sensor_width / lens.lens)
                poses.append((*matrix[:3, 3], *matrix[:3, 2], *view))
    by_camera = np.nan_to_num(poses).reshape(-1, len(cameras), 8).swapaxes(0, 1).round(3)
    distinct = (np.unique(rows, axis=0) for rows in by_camera)
    return [CameraPath(r[:, :3], -unit(r[:, 3:6]), r[:, 6], r[:, 7]) for r in distinct]


def _movers(build: Build, cameras: Sequence[Object]) -> list[ID]:
    carriers = (obj for camera in cameras for obj in lineage(camera) if obj != build.root)
    return [*carriers, *(camera.data for camera in cameras if camera.data)]


def _frames(build: Build, cameras: Sequence[Object]) -> list[int]:
    """The frames on which any of the cameras may have another pose."""
    scene, frames = build.scene, [np.ones(1)]
    movers = _movers(build, cameras)
    moving = [b for b in movers if animation_of(b) or getattr(b, "constraints", ())]
    if any(tags.ID in block for block in moving):
        loop = build.recipe[Timeline].loop * frame_rate(scene)
        frames.append(np.linspace(1, loop, _MOMENTS))
    keys = [a for block in moving for a in played_actions(block) if tags.ID not in a]
    if keys or any(tags.ID not in block for block in moving):
        # A render may ask for frames outside the scene's range.
        ends = [scene.frame_start, scene.frame_end, *(n for k in keys for n in k.frame_range[:])]
        frames.append(np.linspace(min(ends), max(ends), MOST_FRAMES))
    return np.unique(np.concatenate(frames).round().astype(int)).tolist()
