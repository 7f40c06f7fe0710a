"""Lays pictures out in a grid, each above its label."""

import math
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from ..blender import compat
from ..blender.typed import image_size, present, set_pixels
from .output import OutputFolder
from .sequencer import add_picture, picture_size, sequencer_scene

SHEET_FILE = "contact_sheet.png"

# In pixels. A picture is scaled down to fit a square, and its cell is never too narrow to label.
_LONGEST_SIDE = 480
_LONGEST_SHEET_SIDE = 6000
_NARROWEST_CELL = 150
_LABEL_HEIGHT = 28
_FONT_SIZE = 17
_GAP = 8


def write_contact_sheet(pictures: Mapping[str, Path], output: OutputFolder) -> Path:
    """Write the sheet from a picture for each label. All the pictures have one size."""
    columns = math.ceil(math.sqrt(len(pictures)))
    side = min(_LONGEST_SIDE, _LONGEST_SHEET_SIDE // columns)
    with TemporaryDirectory() as scratch:
        cell, sheet = Path(scratch, "cell.png"), Path(scratch, SHEET_FILE)
        cells = []
        for label, picture in pictures.items():
            _render_cell(picture, label, side, cell)
            cells.append(_read_pixels(cell))
        _write_pixels(_grid(cells, columns), sheet)
        return output.publish(SHEET_FILE, {SHEET_FILE: sheet})[0]


def _render_cell(picture: Path, label: str, side: int, path: Path) -> None:
    with sequencer_scene() as scene:
        strip = add_picture(scene, picture)
        width, height = picture_size(strip)
        scale = min(1, side / max(width, height))
        transform = present(strip.transform)
        transform.scale_x = transform.scale_y = scale
        transform.offset_y = _LABEL_HEIGHT / 2

        render = scene.render
        render.resolution_x = max(round(width * scale), _NARROWEST_CELL)
        render.resolution_y = round(height * scale) + _LABEL_HEIGHT
        text = compat.add_text_strip(scene, channel=2)
        text.text, text.font_size = label, _FONT_SIZE
        text.location = (0.5, _LABEL_HEIGHT / 2 / render.resolution_y)

        render.image_settings.color_mode = "RGB"
        render.filepath = compat.literal_output_path(path)
        bpy.ops.render.render(write_still=True, scene=scene.name)


def _grid(cells: list[NDArray[np.uint8]], columns: int) -> NDArray[np.uint8]:
    height, width = np.add(cells[0].shape[:2], _GAP)
    rows = math.ceil(len(cells) / columns)
    sheet = np.full((rows * height + _GAP, columns * width + _GAP, 4), (0, 0, 0, 255), np.uint8)
    for index, cell in enumerate(cells):
        row, column = divmod(index, columns)
        top, left = row * height, column * width
        sheet[top + _GAP : top + height, left + _GAP : left + width] = cell
    return sheet


def _read_pixels(path: Path) -> NDArray[np.uint8]:
    """An image file's pixels, in rows from the top down. Blender's run from the bottom up."""
    with _removed_after(bpy.data.images.load(str(path))) as image:
        width, height = image_size(image)
        pixels = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    return np.rint(pixels[::-1] * 255).astype(np.uint8)


def _write_pixels(pixels: NDArray[np.uint8], path: Path) -> None:
    height, width, _ = pixels.shape
    with _removed_after(bpy.data.images.new("Glade Contact Sheet", width, height)) as image:
        set_pixels(image, pixels[::-1] / np.float32(255))
        image.save(filepath=str(path))


@contextmanager
def _removed_after(image: Image) -> Generator[Image]:
    try:
        yield image
    finally:
        bpy.data.images.remove(image)
