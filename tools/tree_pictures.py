"""The manual's picture of a wood, from among its trunks and from beneath a crown."""

from dataclasses import replace

import numpy as np
from PIL import Image

from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.lists import checked_layers
from ..glade_player.camera import Camera
from .pictures import grown, played, save_for_page, shot

_LAND = {"terrain.size": 110, "terrain.resolution": 161, "grass.blades": 150_000, "sky.hour": 10}
_LAYERS = [
    {"asset": "thick, maple, slender", "density": 0.022, "spacing": 3},
    {"asset": "sapling", "density": 0.004},
    {"asset": "stump", "density": 0.003},
    {"asset": "fern", "density": 0.08},
]
# The eye, the subject and the width in pixels.
_VIEWS = (((0, 0, 1.7), (5, 10, 3.2), 760), ((10, -10, 1.7), (8, -8, 9), 440))
_HEIGHT = 480


def trees() -> None:
    recipe = load_preset("blank").changed(_LAND)
    with played(grown(replace(recipe, layers=checked_layers(_LAYERS, "trees")))) as renderer:
        views = [
            shot(renderer, Camera.looking(np.array(eye), np.array(at), 1.35), (width, _HEIGHT))
            for eye, at, width in _VIEWS
        ]
    save_for_page(Image.fromarray(np.hstack([*map(np.asarray, views)])), "trees")
