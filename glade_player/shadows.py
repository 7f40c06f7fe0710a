"""The key light's shadows: one depth map of the land ahead of the camera."""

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
# All casters have the detail of this distance, so that no shadow changes as the camera moves.
SETBACK = 40.0
# Metres that a receiver counts as nearer to the light.
BIAS = 0.04
# Casters are chosen for a view this many times as wide as the map's.
PLANNED_AHEAD = 1.1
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


class Shadows:
    """The shadow pass. `distance` is how far ahead of the camera shadows reach.

    Unless the quality has swaying shadows, the plants' map is kept for as long as its view is the
    same, and each frame adds only the objects to a copy of it.
    """

    def __init__(self, contents: Contents, glade: Glade, texels: int, distance: float) -> None:
        self._contents, self._glade = contents, glade
        self._texels, self._radius = texels, 0.65 * distance
        self._scenery = Scenery(contents, "casts_shadow", ["CASTING"], scale=0, setback=SETBACK)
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

    def draw(self, moment: Moment, camera: Camera, block: FrameBlock) -> None:
        view = self._view(moment, camera)
        block.values["to_shadow_map"] = (CLIP_TO_MAP @ view.matrix).T
        block.values["shadow_texel"] = 2 * self._radius / self._texels
        block.values["shadow_step"] = 1 / self._texels
        block.use(view, self._scenery.detail.scale)
        wider = self._planned_for(view)
        plants, objects = self._scenery.seen(wider, wider.eye)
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

    def _view(self, moment: Moment, camera: Camera) -> View:
        centre = camera.eye - camera.matrix[:3, 2] * (0.5 * self._radius)
        if self._kept:
            step = self._radius / 4
            centre = np.rint(centre / step) * step
        centre[2] = (self._glade.ground.height(centre) or 0) + HEIGHT / 3
        to_light = np.array(moment.uniforms["light_direction"])
        return light_view(to_light, centre, self._radius, self._texels)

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
