"""A frame, as a short list of passes."""

from collections.abc import Iterator, Mapping

import moderngl
from PIL import Image

from .camera import Camera
from .errors import InputError
from .frame import FrameBlock
from .glade import Glade, Moment
from .maths import Size
from .mirror import Mirror
from .picture import Picture
from .quality import DEFAULT_QUALITY, QUALITIES, Quality
from .scenery import Contents, Scenery
from .shadows import Shadows


class Renderer:
    """Draws a glade in an OpenGL 3.3 context."""

    def __init__(
        self, context: moderngl.Context, glade: Glade, quality: Quality | str = DEFAULT_QUALITY
    ) -> None:
        self.context, self.glade = context, glade
        self.quality = quality = QUALITIES[quality] if isinstance(quality, str) else quality
        self._largest = context.info["GL_MAX_TEXTURE_SIZE"]
        self._block, self._size = FrameBlock(context), (0, 0)
        with glade.folder.reading():
            index, allowed = glade.index, glade.index["quality"]
            texels = min(round(allowed["shadow_size"] * quality.shadows), self._largest)
            features = {
                "SHADOWS": texels,
                "SOFT_SHADOWS": quality.shadows >= 1,
                "LAMPS": index["lamps"],
                "MULTISAMPLED": quality.samples,
            }
            contents = Contents(context, glade, quality, frozenset(filter(features.get, features)))
            self._contents, self._scenery = contents, Scenery(contents)
            self.residency = contents.residency
            self._shadows = self._mirror = None
            if texels:
                self._shadows = Shadows(contents, glade, texels, allowed["shadow_distance"])
            scale = allowed["mirror_scale"] * quality.mirror
            # Water of format 1 needs an image even to mirror the sky.
            lacks_sky = any(each["mirror"] and not each["has_sky"] for each in index["materials"])
            if index["mirrors"] and (scale or lacks_sky):
                self._mirror = Mirror(contents, index["mirrors"], scale)
            self._bloom = index["bloom"] if quality.bloom and allowed["bloom"] else None

    @property
    def counts(self) -> Mapping[str, int]:
        """The last frame's "draw calls" and "triangles", over all passes."""
        return self._contents.counts

    def compile(self, moment: Moment) -> None:
        """Compile all the shaders now, so that no frame stalls as a thing comes into view."""
        self._contents.start_frame(moment)
        self._contents.sward.compile()
        passes = (each.scenery for each in (self._shadows, self._mirror) if each)
        for scenery in filter(None, (self._scenery, *passes)):
            scenery.compile()

    def draw(self, moment: Moment, camera: Camera, target: moderngl.Framebuffer) -> None:
        """Fill the target's viewport with an sRGB picture."""
        for _ in self.passes(moment, camera, target):
            pass

    def image(self, moment: Moment, camera: Camera, size: Size) -> Image.Image:
        target = self.framebuffer(size)
        self.draw(moment, camera, target)
        return Image.frombytes("RGB", size, target.read(), "raw", "RGB", 0, -1)

    def framebuffer(self, size: Size) -> moderngl.Framebuffer:
        """A target to draw into, away from any window."""
        if max(size) > self._largest:
            raise InputError(f"This OpenGL draws at most {self._largest} pixels a side.")
        return self.context.framebuffer(self.context.renderbuffer(size))

    def passes(self, moment: Moment, camera: Camera, target: moderngl.Framebuffer) -> Iterator[str]:
        """Draw a frame, and stop after each pass to yield its name."""
        contents, block, size = self._contents, self._block, target.viewport[2:]
        if size != self._size:
            self._resize(size)
        picture, view = self._picture, camera.view(size)
        self.residency.follow(camera.eye)
        contents.start_frame(moment)
        block.start_frame(camera.eye, moment.lamps)
        if self._shadows:
            self._shadows.draw(moment, camera, view, block)
            yield "shadows"
        if self._mirror:
            self._mirror.draw(moment, view, block)
            yield "mirror"
        picture.target.use()
        picture.target.clear()
        block.use(view, self._scenery.detail.scale)
        plants, objects = self._scenery.seen(view, camera.eye)
        contents.sward.draw(view, moment, contents.counts)
        contents.draw(plants, moment)
        yield "plants"
        contents.draw(self._mirror.with_images(objects) if self._mirror else objects, moment)
        yield "objects"
        contents.draw_sky(view)
        yield "sky"
        contents.draw_blended(plants + objects, moment, picture.target)
        picture.resolve()
        yield "glows"
        picture.bloom()
        yield "bloom"
        picture.finish(target)
        yield "finish"

    def _resize(self, size: Size) -> None:
        width, height = (max(round(side * self.quality.resolution), 1) for side in size)
        with self.glade.folder.reading():
            self._picture = Picture(self.context, (width, height), self.quality, self._bloom)
        self._block.values["pixels"] = width, height
        if self._mirror:
            self._mirror.resize((width, height))
        self._size = size
