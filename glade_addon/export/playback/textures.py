"""The images that the shaders sample, as tables of texels with their mipmaps."""

from collections.abc import Sequence

import numpy as np
from bpy.types import Image

from ....node_groups.translate.expressions import Sampler
from ...geometry.maths import Array
from ...rebuild import tags
from ..impostors.views import Atlas
from ..packing.blocks import Block, Blocks, Table
from ..sampling.images import is_cutout, is_srgb, mipmaps, to_srgb
from ..sampling.snapshot import Snapshot

_WRAPS = {"REPEAT": "repeat", "EXTEND": "clamp"}
# The sky and the noise are magnified, so they may be this many times the profile's texture size.
_MAGNIFIED = 8
# The longest side of the mipmap that a page shows until the rest has arrived.
_PREVIEW = 32


class Textures:
    def __init__(self, snapshot: Snapshot, blocks: Blocks) -> None:
        self._snapshot, self._blocks = snapshot, blocks
        self._numbers: dict[tuple[Image | Atlas, str, str, float | None], int] = {}
        self.listed: list[dict[str, object]] = []

    def images(self) -> list[Image]:
        return list(dict.fromkeys(image for image, *_ in self._numbers if isinstance(image, Image)))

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
        if isinstance(image, Atlas):
            return self._atlas(image)
        pixels, largest = self._snapshot.pixels(image), self._snapshot.profile.texture_size
        largest *= _MAGNIFIED if is_sky or image.is_float else 1
        levels = mipmaps(pixels, largest, cutoff if is_cutout(pixels) else None)
        if is_sky and image.get(tags.KEY, "panorama").startswith("panorama"):
            # Its seam would show where the mipmap is chosen across it.
            del levels[1:]
        kind = "rgba16f" if image.is_float else "srgb8_alpha8" if is_srgb(image) else "rgba8"
        preview = sum(max(level.shape[:2]) > _PREVIEW for level in levels[:-1])
        return {
            "name": image.name,
            "width": levels[0].shape[1],
            "height": levels[0].shape[0],
            "levels": len(levels),
            "tables": self._tables(levels, kind, preview),
            "preview": preview,
            "format": kind,
            "filter": "nearest" if sampler.interpolation == "Closest" else "linear",
            "wrap": _WRAPS[sampler.extension],
        }

    def _atlas(self, atlas: Atlas) -> dict[str, object]:
        """It needs no preview, since a mesh stands in for an impostor that has not arrived."""
        height, width, _ = atlas.levels[0].shape
        last = len(atlas.levels) - 1
        return {
            "name": atlas.name,
            "width": width,
            "height": height,
            "levels": last + 1,
            "tables": self._tables([level / 255 for level in atlas.levels], "rgba8", last),
            "preview": last,
            "format": "rgba8",
            "filter": "linear",
            "wrap": "clamp",
        }

    def _tables(self, levels: Sequence[Array], kind: str, preview: int) -> list[Table | None]:
        """A table for each mipmap that a reader cannot make by halving the one before."""
        tables: list[Table | None] = []
        last = None
        for number, level in enumerate(levels):
            texels = _encoded(level, kind)
            if last is not None and number != preview and kind != "rgba16f":
                last = halved(last)
                if np.abs(last.astype(np.int16) - texels).max() <= 1:
                    tables.append(None)
                    continue
            block = Block.of(texels.reshape(-1, 4), 1, grid=texels.shape[1])
            tables.append(self._blocks.table(block))
            last = texels
        return tables


def halved(texels: Array) -> Array:
    """The next mipmap of bytes, as the format defines it."""
    sums = texels.astype(np.uint16)
    for _ in "yx":
        even = len(sums) // 2 * 2
        sums = (sums[:even:2] + sums[1:even:2] if even else 2 * sums).swapaxes(0, 1)
    return ((sums + 2) >> 2).astype(np.uint8)


def _encoded(pixels: Array, kind: str) -> Array:
    if kind == "rgba16f":
        return np.nan_to_num(pixels).clip(-65504, 65504).astype("<f2").view("<u2")
    coded = to_srgb(pixels) if kind == "srgb8_alpha8" else pixels
    return np.rint(coded.clip(0, 1) * 255).astype(np.uint8)
