"""What `tools/gallery.py` does in Blender."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial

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
from .pictures import GALLERY, grown, labelled, played, rendered, save_moving, sheet, shot

STILL, THUMBNAIL, TILE, LOOP = (1280, 720), (256, 144), (400, 225), (512, 288)
LANDS = ("river_valley", "alpine_lake", "old_forest", "harvest_fields", "sea_cliffs", "summer_day")
LOOP_PRESET, LOOP_FPS = "dragon_dusk", 8


def presets_with_cameras() -> list[str]:
    return [name for name in presets() if load_preset(name)[Timeline].cameras]


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python3 tools/gallery.py")
    parser.add_argument("--quality", choices=QUALITIES, default="final", help="of EEVEE's pictures")
    parser.add_argument("names", nargs="*", choices=[*_makers("final")])
    options = parser.parse_args(arguments)
    makers = _makers(options.quality)
    for name in options.names or makers:
        makers[name]()
        print(f"Made {name}", flush=True)


def _makers(quality: str) -> dict[str, Callable[[], None]]:
    return {
        **{name: partial(_still, name, quality) for name in presets_with_cameras()},
        "lands": partial(_lands, quality),
        "loop": _loop,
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
    picture = rendered(grown(recipe), STILL if is_shown else LOOP, quality)
    if is_shown:
        picture.save(GALLERY / f"{preset}.jpg", quality=90, subsampling=0)
    thumbnail = picture.resize(THUMBNAIL, Image.Resampling.LANCZOS)
    thumbnail.save(PRESET_FOLDER / f"{preset}.jpg", quality=88)


def _lands(quality: str) -> None:
    """The contact sheet, with a row of seeds for each land."""
    seeds = (1, 2, 3)
    scenes = (
        (grown(load_preset(preset).changed({"seed": seed})), f"{preset} {seed}")
        for preset in LANDS
        for seed in seeds
    )
    tiles = [labelled(rendered(scene, TILE, quality), label) for scene, label in scenes]
    sheet(tiles, len(seeds)).save(GALLERY / "lands.jpg", quality=88, subsampling=0)


def _loop() -> None:
    recipe = load_preset(LOOP_PRESET)
    frames = range(round(recipe[Timeline].loop * LOOP_FPS))
    with played(grown(recipe), "medium") as renderer:
        pictures = [shot(renderer, "wide", LOOP, frame / LOOP_FPS) for frame in frames]
    save_moving(pictures, GALLERY / "loop.webp", [1 / LOOP_FPS] * len(frames))
