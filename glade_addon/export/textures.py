"""The images that the materials sample, as PNG files whose channels have names."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from bpy.types import Image

from ..rebuild import tags
from .file_names import FileNames
from .png import png
from .sampling.images import CUTOFF, bled, is_cutout, is_srgb, mipmaps, to_srgb
from .sampling.snapshot import Snapshot

_NORMAL = ("normal x", "normal y, up the image", "normal z", "unused")
_PLAIN = ("red", "green", "blue", "alpha")
# By the pattern of a texture's key, what red, green, blue and alpha hold.
CHANNELS = {
    "noise": ("broad noise", "fine noise", "billows", "unused"),
    "master_masks": ("shading", "gloss", "glow", "unused"),
    "stars": ("brightness", "phase of twinkling", "warmth", "unused"),
    "clouds": ("depth inside a cloud", "normal up", "normal across", "cover at which it shows"),
    "runes": ("unused", "unused", "unused", "coverage"),
    "strokes": ("direction x", "direction y", "direction z", "unused"),
    "waves": _NORMAL,
    "rings": ("normal x", "normal y, up the image", "strength", "time offset"),
    "pebbles": ("on a pebble", "each pebble's number", "shading", "unused"),
    "rock": ("normal across", "normal up", "tone", "bareness"),
    "moss": ("height", "height a little further up", "light", "fine noise"),
    "litter": ("light on leaves", "each leaf's hue", "height", "light on needles"),
    "grass_card": ("tone", "tone", "tone", "coverage"),
    "leaves_*": ("red tint", "green tint", "blue tint", "coverage"),
    "bark_*_normal": _NORMAL,
    "bark_*_masks": ("occlusion", "curvature", "stain", "unused"),
}


def write_textures(
    snapshot: Snapshot, images: Iterable[Image], files: dict[str, bytes]
) -> list[dict[str, object]]:
    names, listed, largest = FileNames(), [], snapshot.profile.texture_size
    for image in images:
        key, pixels = image.get(tags.KEY, ""), snapshot.pixels(image)
        if pixels[..., :3].max() > 1:
            continue  # A PNG cannot hold it. The runtime has it.
        is_outline = is_cutout(pixels)
        if max(pixels.shape[:2]) > largest:
            pixels = mipmaps(pixels, largest, CUTOFF if is_outline else None)[0]
        pixels = bled(pixels) if is_outline else pixels
        meanings = next((m for pattern, m in CHANNELS.items() if fnmatchcase(key, pattern)), _PLAIN)
        path = f"textures/{names.claim(image.name if meanings is _PLAIN else key)}.png"
        files[path] = png(
            to_srgb(pixels) if is_srgb(image) else pixels, 16 if image.is_float else 8
        )
        channels = dict(zip("rgba", meanings, strict=True))
        listed.append(
            {"name": image.name, "file": path, "srgb": is_srgb(image), "channels": channels}
        )
    return listed
