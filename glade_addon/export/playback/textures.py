"""The images that the shaders sample, as raw texels with their mipmaps."""

import numpy as np
from bpy.types import Image

from ....node_groups.translate.expressions import Sampler
from ....node_groups.translate.names import identifier
from ...geometry.maths import Array
from ...rebuild import tags
from ..sampling.images import is_cutout, is_srgb, mipmaps, to_srgb
from ..sampling.snapshot import Snapshot

_WRAPS = {"REPEAT": "repeat", "EXTEND": "clamp"}
# The sky and the noise are magnified, so they may be this many times the profile's texture size.
_MAGNIFIED = 8


class Textures:
    def __init__(self, snapshot: Snapshot, files: dict[str, bytes]) -> None:
        self._snapshot, self._files = snapshot, files
        self._numbers: dict[tuple[Image, str, str, float | None], int] = {}
        self.listed: list[dict[str, object]] = []

    def images(self) -> list[Image]:
        return list(dict.fromkeys(image for image, *_ in self._numbers))

    def use(self, sampler: Sampler, cutoff: float | None, is_sky: bool) -> int:
        """A texture's place in the index.

        The material cuts its shape out at an alpha of `cutoff`.
        """
        key = (sampler.image, sampler.interpolation, sampler.extension, cutoff)
        if key not in self._numbers:
            self._numbers[key] = len(self.listed)
            self.listed.append(self._written(sampler, cutoff, is_sky))
        return self._numbers[key]

    def _written(self, sampler: Sampler, cutoff: float | None, is_sky: bool) -> dict[str, object]:
        image = sampler.image
        pixels, largest = self._snapshot.pixels(image), self._snapshot.profile.texture_size
        largest *= _MAGNIFIED if is_sky or image.is_float else 1
        levels = mipmaps(pixels, largest, cutoff if is_cutout(pixels) else None)
        if is_sky and image.get(tags.KEY, "panorama").startswith("panorama"):
            # Its seam would show where the mipmap is chosen across it.
            del levels[1:]
        kind = "rgba16f" if image.is_float else "srgb8_alpha8" if is_srgb(image) else "rgba8"
        path = f"runtime/textures/{len(self.listed)}_{identifier(image.name)}.bin"
        self._files[path] = b"".join(_encoded(level, kind).tobytes() for level in levels)
        return {
            "name": image.name,
            "file": path,
            "width": levels[0].shape[1],
            "height": levels[0].shape[0],
            "levels": len(levels),
            "format": kind,
            "filter": "nearest" if sampler.interpolation == "Closest" else "linear",
            "wrap": _WRAPS[sampler.extension],
        }


def _encoded(pixels: Array, kind: str) -> Array:
    if kind == "rgba16f":
        return np.nan_to_num(pixels).clip(-65504, 65504).astype("<f2")
    coded = to_srgb(pixels) if kind == "srgb8_alpha8" else pixels
    return np.rint(coded.clip(0, 1) * 255).astype(np.uint8)
