"""What `tools/gallery.py` does in Blender. The player draws all but the stills."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
from bpy.types import Scene
from PIL import Image

from .. import glade_player as player
from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.place.settings import Terrain
from ..glade_addon.recipe import DEFAULT_PRESET, load_preset, presets
from ..glade_addon.recipe.toml import PRESET_FOLDER
from ..glade_addon.render.quality import QUALITIES, apply_quality
from ..glade_addon.systems.timeline.settings import Timeline
from . import (
    asset_pictures,
    biome_pictures,
    creature_pictures,
    drawn_pictures,
    season_pictures,
    tree_pictures,
)

GALLERY = Path(__file__).resolve().parent.parent / "docs/manual/gallery"
STILL, THUMBNAIL, TILE, LOOP = (1280, 720), (256, 144), (400, 225), (512, 288)
SEEDS, COLUMNS = range(1, 13), 4
LOOP_PRESET, LOOP_FPS = "dragon_dusk", 8


def presets_with_cameras() -> list[str]:
    return [name for name in presets() if load_preset(name)[Timeline].cameras]


def main(arguments: Sequence[str]) -> None:
    stills = presets_with_cameras()
    others = {"seeds": _seeds, "loop": _loop, "biomes": biome_pictures.biomes}
    others |= {"kinds": drawn_pictures.kinds, "valley": drawn_pictures.valley}
    others |= {"assets": asset_pictures.assets, "year": season_pictures.year}
    others |= {"trees": tree_pictures.trees, "actions": creature_pictures.actions}
    others |= {"fairy": creature_pictures.portrait}
    parser = argparse.ArgumentParser(prog="python3 tools/gallery.py")
    parser.add_argument("--quality", choices=QUALITIES, default="final", help="of stills")
    parser.add_argument("names", nargs="*", choices=[*stills, *others])
    options = parser.parse_args(arguments)
    GALLERY.mkdir(exist_ok=True)
    for name in options.names or [*stills, *others]:
        with TemporaryDirectory() as folder:
            if name in stills:
                _still(name, options.quality, Path(folder))
            else:
                others[name](Path(folder))
        print(f"Made {name}", flush=True)


def _grown(preset: str, **changes: int) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = present(bpy.context.scene)
    glade.create(scene, load_preset(preset).changed(changes))
    return scene


def _still(preset: str, quality: str, folder: Path) -> None:
    scene = _grown(preset)
    apply_quality(scene, quality)
    # Empty land needs a thumbnail, but is nothing for the gallery.
    is_shown = load_preset(preset)[Terrain].compose
    scene.render.resolution_x, scene.render.resolution_y = STILL if is_shown else LOOP
    scene.render.filepath = str(folder / "still.png")
    bpy.ops.render.render(write_still=True)
    picture = Image.open(folder / "still.png").convert("RGB")
    if is_shown:
        picture.save(GALLERY / f"{preset}.jpg", quality=90, subsampling=0)
    picture.resize(THUMBNAIL, Image.Resampling.LANCZOS).save(
        PRESET_FOLDER / f"{preset}.jpg", quality=88
    )


def _played(
    scene: Scene,
    folder: Path,
    size: tuple[int, int],
    times: Iterable[float],
    camera: str | None = None,
    quality: str = "high",
) -> list[Image.Image]:
    export_glade(scene, folder, targets=["player"])
    export = player.Glade(folder)
    renderer = player.Renderer(drawn_pictures.context(), export, quality)
    moments = (export.moment(time) for time in times)
    return [renderer.image(moment, export.camera(moment, camera), size) for moment in moments]


def _seeds(folder: Path) -> None:
    """Make the sheet of seeds. Its middle row is the default preset, and the others are by day."""
    width, height = TILE
    sheet = Image.new("RGB", (COLUMNS * width, len(SEEDS) // COLUMNS * height))
    for index, seed in enumerate(SEEDS):
        row, column = divmod(index, COLUMNS)
        scene = _grown(DEFAULT_PRESET if row == 1 else "summer_day", seed=seed)
        sheet.paste(_played(scene, folder, TILE, [0])[0], (column * width, row * height))
    sheet.save(GALLERY / "seeds.jpg", quality=88, subsampling=0)


def _loop(folder: Path) -> None:
    count = round(load_preset(LOOP_PRESET)[Timeline].loop * LOOP_FPS)
    first, *rest = _played(
        _grown(LOOP_PRESET), folder, LOOP, (n / LOOP_FPS for n in range(count)), "wide", "medium"
    )
    options: Any = {"duration": 1000 // LOOP_FPS, "loop": 0, "quality": 62}
    first.save(GALLERY / "loop.webp", save_all=True, append_images=rest, **options)
