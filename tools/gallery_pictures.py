"""What `tools/gallery.py` does in Blender."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from PIL import Image

from ..glade_addon.place.settings import Terrain
from ..glade_addon.recipe import load_preset, presets
from ..glade_addon.recipe.toml import PRESET_FOLDER
from ..glade_addon.render.quality import QUALITIES
from ..glade_addon.systems.timeline.settings import Timeline
from . import (
    asset_pictures,
    biome_pictures,
    creature_pictures,
    drawn_pictures,
    own_pictures,
    page_pictures,
    season_pictures,
    tree_pictures,
)
from .pictures import GALLERY, grown, labelled, played, rendered, sheet, shot

STILL, THUMBNAIL, TILE = (1280, 720), (256, 144), (352, 198)
LANDS = ("river_valley", "alpine_lake", "old_forest", "harvest_fields", "sea_cliffs")
SEEDS = range(1, 13)


def presets_with_cameras() -> list[str]:
    return [name for name in presets() if load_preset(name)[Timeline].cameras]


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python3 tools/gallery.py")
    parser.add_argument(
        "--quality", choices=QUALITIES, default="preview", help="of EEVEE's pictures"
    )
    parser.add_argument("names", nargs="*", choices=[*_makers("preview")])
    options = parser.parse_args(arguments)
    makers = _makers(options.quality)
    for name in options.names or makers:
        makers[name]()
        print(f"Made {name}", flush=True)


def _makers(quality: str) -> dict[str, Callable[[], None]]:
    return {
        **{name: partial(_still, name, quality) for name in presets_with_cameras()},
        "lands": _lands,
        "year": season_pictures.year,
        "valley": drawn_pictures.valley,
        "kinds": drawn_pictures.kinds,
        "assets": asset_pictures.assets,
        "biomes": biome_pictures.biomes,
        "trees": tree_pictures.trees,
        "actions": creature_pictures.actions,
        "fairy": creature_pictures.portrait,
        "hamlet": page_pictures.hamlet,
        "hours": page_pictures.hours,
        "weather": page_pictures.weather,
        "cameras": page_pictures.cameras,
        "own": partial(own_pictures.own_work, quality),
    }


def _still(preset: str, quality: str) -> None:
    recipe = load_preset(preset)
    # Empty land needs a thumbnail, but is nothing for the gallery.
    is_shown = recipe[Terrain].compose
    picture = rendered(grown(recipe), STILL if is_shown else TILE, quality)
    if is_shown:
        picture.save(GALLERY / f"{preset}.jpg", quality=90, subsampling=0)
    thumbnail = picture.resize(THUMBNAIL, Image.Resampling.LANCZOS)
    thumbnail.save(PRESET_FOLDER / f"{preset}.jpg", quality=88)


def _lands() -> None:
    """The contact sheet, with the first seeds of each land."""
    tiles = []
    for preset, seed in product(LANDS, SEEDS):
        with played(grown(load_preset(preset).changed({"seed": seed}), is_still=True)) as renderer:
            tiles.append(labelled(shot(renderer, "wide", TILE), f"{preset} {seed}"))
    sheet(tiles, len(SEEDS) // 2).save(GALLERY / "lands.jpg", quality=88, subsampling=0)
