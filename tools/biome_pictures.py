"""The picture of each built-in biome, for the panel, and the sheet of them all in the manual."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from ..glade_addon import scene as glade
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.biome_files import BIOME_FOLDER, built_in_biomes
from ..glade_addon.recipe.lists import checked_feature
from ..glade_addon.systems.terrain.ground import ground_of
from ..glade_player.camera import Camera
from ..node_groups.group import title
from .pictures import grown, labelled, played, save_for_page, sheet, shot

_LAND = {"terrain.size": 80, "terrain.landform": "clearing", "terrain.relief": 2.5, "sky.hour": 15}
_EYE, _TARGET = np.array([(0.5, -22.0, 2.4), (0.0, 0.0, 3.0)])
_PATH = {"kind": "path", "points": [[3, -36], [0, -12], [4, 2], [-3, 16], [2, 36]], "width": 1.4}
_POND = {"kind": "pond", "at": [-3, -8], "radius": 5.5}
_WET = ("marsh", "shore")
_CELL, _COLUMNS, _ICON = (400, 250), 3, (128, 128)


def biomes() -> None:
    pictures = []
    for name in built_in_biomes():
        picture = _picture(name)
        ImageOps.fit(picture, _ICON).save(BIOME_FOLDER / f"{name}.jpg", quality=85)
        pictures.append(labelled(picture, title(name)))
    save_for_page(sheet(pictures, _COLUMNS), "biomes")


def _picture(name: str) -> Image.Image:
    ground = replace(built_in_biomes()[name].ground, everywhere=True)
    feature = checked_feature(name, _POND if name in _WET else _PATH)
    scene = grown(
        replace(load_preset("blank").changed(_LAND), biomes=(ground,), features=(feature,))
    )
    eye, target = ground_of(glade.open_build(scene)).above(np.array([_EYE, _TARGET]))
    with played(scene) as renderer:
        return shot(renderer, Camera.looking(eye, target, 1.15), _CELL)
