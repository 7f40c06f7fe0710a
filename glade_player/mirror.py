"""The mirror images of the nearest water. Only the part of the picture that it covers is drawn."""

from collections.abc import Sequence

import moderngl
import numpy as np

from .camera import View
from .folder import Entry
from .frame import FrameBlock
from .gl import is_software, light_texture
from .glade import Moment
from .materials import UNITS
from .maths import Array, Size
from .meshes import Draw, Mesh
from .mirror_choice import MOST_IMAGES, MirrorChoice
from .objects import Piece
from .scenery import Contents, Scenery

# Ripples look this share of the picture's height beyond the water's outline.
MARGIN = 0.06
# What is mirrored has the detail of so many times its distance, and so many metres more.
COARSER, SETBACK = 2.0, 40.0
SKY_ONLY_SCALE = 0.2
# Metres beyond its box in which water shows all of an image, as in glsl/surface.frag.
SLACK = 0.05


class Mirror:
    """The mirror pass.

    `scale` is an image's share of the picture's size: at 0 it shows only sky.
    """

    def __init__(self, contents: Contents, levels: Sequence[Entry], scale: float) -> None:
        self._contents, self._scale = contents, min(scale, 1) or SKY_ONLY_SCALE
        self.scenery = (
            Scenery(contents, "in_mirror", coarser=COARSER, setback=SETBACK) if scale else None
        )
        self._choice = MirrorChoice(levels)
        self._heights = [float(level["height"]) for level in levels]
        self._boxes = np.array([[level["low"], level["high"]] for level in levels], float)
        self._whole: set[Mesh] = set()
        # By level, the meshes that lie in its box. Software works out the sky even where the image
        # covers it, unless it is compiled out.
        still = (piece for piece in contents.pieces if piece.draw.mesh.material.entry["mirror"])
        pieces = list(still) if is_software(contents.context) else []
        self._waters = [_within(pieces, *box) for box in self._boxes]

    def with_images(self, draws: list[Draw]) -> list[Draw]:
        """The draws, with a cheaper shader for water that shows only the first image."""
        return [
            draw._replace(defines=draw.defines | {"IMAGE_ONLY"})
            if draw.mesh in self._whole
            else draw
            for draw in draws
        ]

    def resize(self, size: Size) -> None:
        context = self._contents.context
        self._size = max(round(size[0] * self._scale), 1), max(round(size[1] * self._scale), 1)
        self._images = [light_texture(context, self._size) for _ in self._heights[:MOST_IMAGES]]
        depth = context.depth_renderbuffer(self._size)
        self._targets = [context.framebuffer(image, depth) for image in self._images]

    def draw(self, moment: Moment, seen: View, block: FrameBlock) -> None:
        mirrors = block.values["mirrors"]
        # Until all are drawn, whatever mirrors within an image shows the sky.
        mirrors["share"], shares = 0, np.zeros(MOST_IMAGES)
        self._whole = set()
        for number, (level, share) in enumerate(self._choice.shares(seen).items()):
            low, high = self._boxes[level]
            rectangle = seen.rectangle(low, high, self._size, MARGIN)
            if min(rectangle[2:]) <= 0:
                continue
            whole, corner = seen.mirrored(self._heights[level]), np.array(rectangle[:2])
            bounds = np.array([corner + 0.5, corner + rectangle[2:] - 0.5]) / self._size
            mirrors[number] = whole.matrix.T, bounds.ravel(), low, 0, high, 0
            shares[number], target = share, self._targets[number]
            if number == 0 and share == 1:
                self._whole = self._waters[level]
            target.viewport = rectangle
            target.use()
            target.clear()
            self._draw(moment, whole.cropped(rectangle, self._size), seen, block, target)
        mirrors["share"] = shares
        for number, image in enumerate(self._images):
            image.use(UNITS[f"mirror_image_{number}"])

    def _draw(
        self,
        moment: Moment,
        view: View,
        seen: View,
        block: FrameBlock,
        target: moderngl.Framebuffer,
    ) -> None:
        if not self.scenery:
            self._contents.draw_sky(view)
            return
        block.use(view, self.scenery.detail.scale, mirrored=True)
        plants, objects = self.scenery.seen(view, seen.eye)
        draws = plants + objects
        self._contents.context.front_face = "cw"
        self._contents.draw(draws, moment)
        self._contents.draw_sky(view)
        self._contents.draw_blended(draws, moment, target)
        self._contents.context.front_face = "ccw"


def _within(pieces: Sequence[Piece], low: Array, high: Array) -> set[Mesh]:
    """The meshes of which every piece stays in a box."""
    inside, outside = set[Mesh](), set[Mesh]()
    for piece in pieces:
        centre, reach = piece.box[:3, 0], piece.box[4:7, 0] + piece.box[7, 0] - SLACK
        fits = (centre - reach >= low).all() and (centre + reach <= high).all()
        (inside if fits else outside).add(piece.draw.mesh)
    return inside - outside
