"""The key light's shadows: one depth map of the land ahead of the camera."""

from dataclasses import replace

import moderngl
import numpy as np

from .camera import Camera, View
from .frame import FrameBlock
from .glade import Glade, Moment
from .materials import UNITS
from .maths import Array, aimed, bearing
from .meshes import Draw
from .scenery import Contents, Scenery

# Metres: how far above and below its centre the map holds receivers, and how deep it is each way.
HEIGHT, DEPTH = 14.0, 400.0
# Metres that a receiver counts as nearer to the light.
BIAS = 0.04
# Casters are chosen for a view this many times as wide as the map's.
PLANNED_AHEAD = 1.1
# Radians by which ripples widen the view. Under a lower light, shadows come from anywhere.
_RIPPLED, _LOWEST_LIGHT = 0.05, 0.05
CLIP_TO_MAP = np.array(
    [[0.5, 0, 0, 0.5], [0, 0.5, 0, 0.5], [0, 0, 0.5, 0.5 - BIAS / (2 * DEPTH)], [0, 0, 0, 1]]
)


def light_view(to_light: Array, centre: Array, radius: float, texels: int) -> View:
    """The view along the light at a disc. It moves by whole texels, so that edges do not crawl."""
    yaw, pitch = bearing(-to_light)
    half = radius, radius * abs(np.sin(pitch)) + HEIGHT * np.cos(pitch), -DEPTH
    matrix = aimed((0, 0, 0), yaw, pitch).T / np.append(half, 1)[:, None]
    matrix[:3, 3] = -np.rint(matrix[:3, :3] @ centre * (texels / 2)) / (texels / 2)
    return View(matrix, centre + to_light * DEPTH)


def shading_limits(seen: View, to_light: Array, lowest: float) -> Array | None:
    """Tests for `packed_boxes`, which those pass that may shade a view above the height `lowest`.

    The view counts as the upright wedge round it, which also holds all that it sees in a mirror.
    """
    corners = np.linalg.inv(seen.matrix[[0, 1, 3], :3]) @ [(-1, -1, 1, 1), (-1, 1, -1, 1), [1] * 4]
    rays = corners[0] + 1j * corners[1]
    ahead = rays.sum() or 1
    angles = np.angle(rays / ahead)
    if np.abs(angles).max() > np.pi / 2 - _RIPPLED or to_light[2] < _LOWEST_LIGHT:
        return None
    inward = np.angle(ahead) + np.array([angles.min(), angles.max()])
    inward += np.array([1, -1]) * (np.pi / 2 - _RIPPLED)
    normals = np.c_[np.cos(inward), np.sin(inward)]
    # How far a shadow reaches into the wedge for each metre of its caster's height.
    slant = np.maximum(-normals @ to_light[:2], 0) / to_light[2]
    offsets = -normals @ seen.eye[:2] - slant * lowest
    return np.c_[normals, slant, offsets, np.abs(normals), slant, 1 + slant].astype("f4")


class Shadows:
    """The shadow pass. `distance` is how far ahead of the camera shadows reach.

    Unless the quality has swaying shadows, the plants' map is kept for as long as its view is the
    same, and each frame adds only the objects to a copy of it.
    """

    def __init__(self, contents: Contents, glade: Glade, texels: int, distance: float) -> None:
        self._contents, self._glade = contents, glade
        self._texels, self._radius = texels, 0.65 * distance
        self.scenery = Scenery(contents, "casts_shadow", ["CASTING"], scale=0)
        context, size = contents.context, (texels, texels)
        self._map = context.depth_texture(size)
        self._map.repeat_x = self._map.repeat_y = False
        self._kept, self._kept_view = None, b""
        self._wider: View | None = None
        if contents.quality.swaying_shadows:
            self._target = context.framebuffer(depth_attachment=self._map)
        else:
            # moderngl copies depth only along with a colour.
            self._target, self._kept = (
                context.framebuffer(context.renderbuffer(size, 1), depth)
                for depth in (self._map, context.depth_texture(size))
            )

    def draw(self, moment: Moment, camera: Camera, seen: View, block: FrameBlock) -> None:
        centre, to_light = self._centre(camera), np.array(moment.uniforms["light_direction"])
        view = light_view(to_light, centre, self._radius, self._texels)
        block.values["to_shadow_map"] = (CLIP_TO_MAP @ view.matrix).T
        block.values["shadow_texel"] = 2 * self._radius / self._texels
        block.values["shadow_step"] = 1 / self._texels
        block.use(view, self.scenery.detail.scale)
        wider = self._planned_for(view)
        if not self._kept:
            lowest = (self._glade.ground.height(camera.eye) or 0) - HEIGHT
            wider = replace(wider, limits=shading_limits(seen, to_light, lowest))
        plants, objects = self.scenery.seen(wider, wider.eye)
        if not self._kept:
            self._draw_plants(plants, moment, self._target)
        else:
            if self._kept_view != view.matrix.tobytes():
                still = self._glade.moment(0, moment.controls)
                self._contents.materials.follow(still.uniforms)
                self._draw_plants(plants, still, self._kept)
                self._contents.materials.follow(moment.uniforms)
                self._kept_view = view.matrix.tobytes()
            self._contents.context.copy_framebuffer(self._target, self._kept)
        self._target.use()
        self._contents.draw(objects, moment)
        self._map.use(UNITS["shadow_map"])

    def _centre(self, camera: Camera) -> Array:
        centre = camera.eye - camera.matrix[:3, 2] * (0.5 * self._radius)
        if self._kept:
            step = self._radius / 4
            centre = np.rint(centre / step) * step
        centre[2] = (self._glade.ground.height(centre) or 0) + HEIGHT / 3
        return centre

    def _draw_plants(
        self, plants: list[Draw], moment: Moment, target: moderngl.Framebuffer
    ) -> None:
        target.use()
        target.clear()
        self._contents.draw(plants, moment)

    def _planned_for(self, view: View) -> View:
        """A wider view that holds this one, so that the casters are seldom planned again."""
        if not self._wider or not self._wider.holds(view):
            self._wider = view.widened(PLANNED_AHEAD)
        return self._wider
