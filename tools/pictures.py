"""What the tools that make pictures share: growing a glade, drawing it, and making a sheet."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Scene
from PIL import Image, ImageDraw, ImageFont

from .. import glade_player as player
from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.recipe import Recipe
from ..glade_addon.render.quality import apply_quality

MANUAL = Path(__file__).resolve().parent.parent / "docs/manual"
GALLERY = MANUAL / "gallery"

Size = tuple[int, int]

PAGE = (880, 495)
# Cameras that say little of a place.
LEFT_OUT = ("orbit", "fairy")

# One context serves all: a collected renderer frees its textures in whichever one is current.
_context = cache(player.headless_context)


def grown(recipe: Recipe, is_still: bool = False) -> Scene:
    """A glade in an empty file. One that is still has two frames, and so exports sooner."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    glade.create(scene := present(bpy.context.scene), recipe)
    if is_still:
        scene.frame_end = 2
    scene.view_layers[0].update()
    return scene


@contextmanager
def played(scene: Scene, quality: str = "high") -> Generator[player.Renderer]:
    """The player, on an export of the scene that lasts as long as the block."""
    with TemporaryDirectory() as folder:
        export_glade(scene, Path(folder), targets=["player"])
        yield player.Renderer(_context(), player.Glade(Path(folder)), quality)


def shot(
    renderer: player.Renderer,
    camera: player.Camera | str,
    size: Size,
    time: float = 0,
    controls: Mapping[str, float] | None = None,
) -> Image.Image:
    """The player's picture. It is drawn twice as large, or twigs and blades would be specks."""
    moment = renderer.glade.moment(time, controls)
    view = renderer.glade.camera(moment, camera) if isinstance(camera, str) else camera
    return renderer.image(moment, view, (2 * size[0], 2 * size[1])).convert("RGB").reduce(2)


def rendered(scene: Scene, size: Size, quality: str) -> Image.Image:
    """EEVEE's picture of the current frame."""
    apply_quality(scene, quality)
    scene.render.resolution_x, scene.render.resolution_y = size
    with TemporaryDirectory() as folder:
        scene.render.filepath = str(file := Path(folder, "still.png"))
        bpy.ops.render.render(write_still=True)
        with Image.open(file) as picture:
            return picture.convert("RGB")


def labelled(picture: Image.Image, label: str) -> Image.Image:
    font = ImageFont.load_default(14)
    ImageDraw.Draw(picture).text((8, 5), label, "white", font, stroke_width=1, stroke_fill="#234")
    return picture


def save_for_page(picture: Image.Image, name: str) -> None:
    picture.save(MANUAL / f"images/{name}.jpg", quality=82, optimize=True)


def save_moving(pictures: Sequence[Image.Image], path: Path, seconds: Sequence[float]) -> None:
    """Write a WebP that repeats, and shows each picture for its seconds."""
    first, *rest = pictures
    durations = [round(1000 * each) for each in seconds]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, quality=68)


def sheet(pictures: Sequence[Image.Image], columns: int) -> Image.Image:
    width, height = pictures[0].size
    whole = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height))
    for index, picture in enumerate(pictures):
        whole.paste(picture, (index % columns * width, index // columns * height))
    return whole
