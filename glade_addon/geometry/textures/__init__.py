"""Every texture, by key. Pixels are RGBA from 0 to 1, indexed [y, x] from the bottom left."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from ..maths import Array
from . import bark, floor, foliage, marks, water
from .atlas import master_masks
from .clouds import clouds
from .rock import rock_face
from .stars import stars
from .tile_noise import tile_noise


@dataclass(frozen=True)
class Texture:
    paint: Callable[[], Array]
    # Whether to store floats. Noise is magnified a hundred times, where 8 bits would show as steps.
    precise: bool = False


TEXTURES = {
    "noise": Texture(cache(tile_noise), precise=True),
    "master_masks": Texture(cache(master_masks)),
    "stars": Texture(cache(stars)),
    "clouds": Texture(cache(clouds)),
    "waves": Texture(cache(water.waves)),
    "rings": Texture(cache(water.rings)),
    "pebbles": Texture(cache(water.pebbles)),
    "rock": Texture(cache(rock_face)),
    "moss": Texture(cache(floor.moss)),
    "litter": Texture(cache(floor.litter)),
    "runes": Texture(cache(marks.runes)),
    "strokes": Texture(cache(marks.strokes)),
    "grass_card": Texture(cache(foliage.grass_card)),
    **{f"leaves_{kind}": Texture(cache(paint)) for kind, paint in foliage.LEAVES.items()},
    **{f"bark_{k}_normal": Texture(partial(bark.normal_map, k)) for k in bark.DETAILS},
    **{f"bark_{k}_masks": Texture(partial(bark.masks, k)) for k in bark.DETAILS},
}
