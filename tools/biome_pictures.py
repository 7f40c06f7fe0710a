"""The picture of each built-in biome, for the panel, and the sheet of them all in the manual."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw

from ..glade_addon import scene as glade
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.biome_files import BIOME_FOLDER, built_in_biomes
from ..glade_addon.recipe.lists import checked_feature
from ..glade_addon.systems.terrain.ground import ground_of
from ..glade_player.camera import Camera
from ..node_groups.group import title
from .drawn_pictures import MANUAL, grown, shooter

_LAND = {"terrain.size": 80, "terrain.landform": "clearing", "terrain.relief": 2.5, "sky.hour": 15}
_EYE, _TARGET = np.array([(0.5, -22.0, 2.4), (0.0, 0.0, 3.0)])
_PATH = {"kind": "path", "points": [[3, -36], [0, -12], [4, 2], [-3, 16], [2, 36]], "width": 1.4}
_POND = {"kind": "pond", "at": [-3, -8], "radius": 5.5}
_WET = ("marsh", "shore")
_CELL, _COLUMNS, _ICON = (400, 250), 3, (128, 128)


def biomes(_folder: Path) -> None:
    names = [*built_in_biomes()]
    sheet = Image.new("RGB", (_COLUMNS * _CELL[0], -(-len(names) // _COLUMNS) * _CELL[1]))
    for index, name in enumerate(names):
        picture = _picture(name)
        left = (picture.width - picture.height) // 2
        square = picture.crop((left, 0, left + picture.height, picture.height))
        square.resize(_ICON, Image.Resampling.LANCZOS).save(
            BIOME_FOLDER / f"{name}.jpg", quality=85
        )
        cell = picture.resize(_CELL, Image.Resampling.LANCZOS)
        ImageDraw.Draw(cell).text(
            (8, 226), title(name), "white", font_size=16, stroke_width=2, stroke_fill="#20352c"
        )
        sheet.paste(cell, (index % _COLUMNS * _CELL[0], index // _COLUMNS * _CELL[1]))
    sheet.save(MANUAL / "images/biomes.jpg", quality=82)


def _picture(name: str) -> Image.Image:
    ground = replace(built_in_biomes()[name].ground, everywhere=True)
    feature = checked_feature(name, _POND if name in _WET else _PATH)
    scene = grown(
        replace(load_preset("blank").changed(_LAND), biomes=(ground,), features=(feature,))
    )
    eye, target = ground_of(glade.open_build(scene)).above(np.array([_EYE, _TARGET]))
    with TemporaryDirectory() as folder:
        return shooter(scene, Path(folder))(Camera.looking(eye, target, 1.15), (800, 500))
