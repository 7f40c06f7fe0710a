"""Pixels out of Blender's images, and their mipmaps. They are linear RGBA, indexed [y, x]."""

import numpy as np
from bpy.types import Image

from ...blender.typed import image_size, present
from ...geometry.maths import Array, lifted, linear, srgb

CUTOFF = 0.5
# No export holds an image with a longer side.
LARGEST = 4096
# Three images of the largest size.
_KEPT_BYTES = 3 * 16 * LARGEST**2


def read_pixels(image: Image) -> Array:
    width, height = image_size(image)
    if not width:
        # Its file is missing. Blender shows that in magenta.
        return np.array([[[1, 0, 1, 1]]], np.float32)
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    if image.channels < 4:
        pixels = lifted(np.broadcast_to(pixels, (height, width, 3)), 1).astype(np.float32)
    if is_srgb(image):
        for row in pixels:  # One at a time, since a panorama may fill gigabytes.
            row[:, :3] = linear(row[:, :3])
    while max(pixels.shape[:2]) > LARGEST:
        pixels = _halved(pixels)
    return pixels


class PixelCache:
    """Reads images' pixels, and keeps the latest for as long as they fit in memory."""

    def __init__(self) -> None:
        self._kept: dict[Image, Array] = {}

    def __call__(self, image: Image) -> Array:
        pixels = self._kept.pop(image) if image in self._kept else read_pixels(image)
        while self._kept and sum(each.nbytes for each in self._kept.values()) > _KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        self._kept[image] = pixels
        return pixels


def is_srgb(image: Image) -> bool:
    space = present(image.colorspace_settings)
    return not (image.is_float or space.is_data or space.name.startswith("Linear"))


def to_srgb(pixels: Array) -> Array:
    return np.dstack([srgb(pixels[..., :3]), pixels[..., 3]])


def is_cutout(pixels: Array) -> bool:
    """Whether an image's alpha is an outline: nearly all clear or solid, and some of each."""
    clear, solid = (pixels[..., 3] < 0.02).mean(), (pixels[..., 3] > 0.98).mean()
    return bool(min(clear, solid) > 0.02 and clear + solid > 0.7)


def mipmaps(pixels: Array, largest: int, cutoff: float | None) -> list[Array]:
    """An image's mipmaps, from the first that is no larger than `largest` down to one texel.

    As much of each passes a `cutoff` as of the whole image, so that far leaves do not thin out.
    """
    levels = pyramid(bled(pixels) if cutoff else pixels)
    if cutoff:
        coverage = float((pixels[..., 3] > cutoff).mean())
        levels[1:] = [_covering(level, coverage, cutoff) for level in levels[1:]]
    return [level for level in levels if max(level.shape[:2]) <= largest]


def bled(pixels: Array) -> Array:
    """The image with its clear texels coloured as the solid ones nearby, so that filtering darkens
    no edge.

    Alpha is the last channel, of any number.
    """
    alpha = pixels[..., -1:]
    weighted = pyramid(np.dstack([pixels[..., :-1] * alpha, alpha]))
    colour = np.zeros((1, 1, 1), np.float32)
    for level in reversed(weighted):
        sizes = zip(level.shape[:2], colour.shape, strict=False)
        rows, columns = ((np.arange(new) // 2).clip(0, old - 1) for new, old in sizes)
        own = level[..., :-1] / level[..., -1:].clip(1e-9)
        colour = np.where(level[..., -1:] > 1e-6, own, colour[rows][:, columns])
    return np.dstack([colour, alpha])


def pyramid(pixels: Array) -> list[Array]:
    levels = [pixels]
    while max(levels[-1].shape[:2]) > 1:
        levels.append(_halved(levels[-1]))
    return levels


def _halved(pixels: Array) -> Array:
    for _ in "yx":
        if even := len(pixels) // 2 * 2:
            pixels = (pixels[:even:2] + pixels[1:even:2]) / 2
        pixels = pixels.swapaxes(0, 1)
    return pixels


def _covering(pixels: Array, coverage: float, cutoff: float) -> Array:
    """A mipmap with its alpha scaled, so that the share `coverage` of it passes the cutoff."""
    edge = max(float(np.quantile(pixels[..., 3], 1 - coverage)), 0.05)
    return np.dstack([pixels[..., :3], (pixels[..., 3] * (cutoff + 0.01) / edge).clip(0, 1)])
