"""The sheet of twelve maps that Variations lays over the 3D view."""

from dataclasses import dataclass, field
from typing import Any

import blf
import gpu
from gpu_extras.batch import batch_for_shader

from ..blender.compat import LINEAR_IMAGE
from ..geometry.maths import Array, linear

SEEDS = 12
EARLIER, LATER, CLOSE = "Previous Twelve", "Twelve More", "Close"
# Left, bottom, right and top, in the region's pixels.
Box = tuple[float, float, float, float]
# In pixels, at an interface scale of one.
_GAP, _LABEL, _BUTTON, _WIDEST_MAP = 10, 22, (130, 26), 300
_BACKDROP, _EMPTY = (0.09, 0.1, 0.12, 0.96), (0.2, 0.22, 0.25, 1.0)
_TEXT, _HOVERED = (0.92, 0.92, 0.92, 1.0), (1.0, 0.8, 0.35, 1.0)


def laid_out(room: Box, first: int, scale: float) -> dict[int | str, Box]:
    """The box of each seed's map and of each button, in the grid that makes the maps largest."""
    left, bottom, right, top = room
    gap, label, (wide, tall) = _GAP * scale, _LABEL * scale, (n * scale for n in _BUTTON)

    def side_for(columns: int) -> float:
        across = (right - left - gap) / columns - gap
        down = (top - bottom - tall - 3 * gap) / (SEEDS // columns) - label
        return max(min(across, down, _WIDEST_MAP * scale), 1)

    side = side_for(columns := max((4, 6, 3, 2), key=side_for))
    width, height = columns * (side + gap) - gap, SEEDS // columns * (side + label)
    x, y = (left + right - width) / 2, (bottom + top + height + tall + gap) / 2
    boxes: dict[int | str, Box] = {}
    for number in range(SEEDS):
        west, north = x + number % columns * (side + gap), y - number // columns * (side + label)
        boxes[first + number] = (west, north - side, west + side, north)
    wide, north = min(wide, (right - left) / 3 - gap), y - height - gap
    for number, name in enumerate((EARLIER, CLOSE, LATER)):
        west = (left + right - wide) / 2 + (number - 1) * (wide + gap)
        boxes[name] = (west, north - tall, west + wide, north)
    return boxes


@dataclass
class VariationSheet:
    first: int
    # The glade's own seed.
    current: int
    # By seed, the maps that are painted so far.
    maps: dict[int, Array] = field(default_factory=dict)
    hovered: int | str | None = None
    _textures: dict[int, Any] = field(default_factory=dict)

    @property
    def seeds(self) -> range:
        return range(self.first, self.first + SEEDS)

    def turn_to(self, first: int) -> None:
        self.first = first
        self._textures.clear()

    def draw(self, whole: Box, boxes: dict[int | str, Box], scale: float) -> None:
        gpu.state.blend_set("ALPHA")
        _fill(whole, _BACKDROP)
        for name, box in boxes.items():
            left, bottom, right, top = box
            if name in (self.hovered, self.current):
                edge = 2 * scale
                frame = (left - edge, bottom - edge, right + edge, top + edge)
                _fill(frame, _HOVERED if name == self.hovered else _TEXT)
            _fill(box, _EMPTY)
            if isinstance(name, int) and name in self.maps:
                self._draw_map(name, box)
        for name, (left, bottom, right, top) in boxes.items():
            if isinstance(name, str):
                _write(name, (left + right) / 2, (bottom + top) / 2 - 4 * scale, scale)
            else:
                text = f"Seed {name}" + " (now)" * (name == self.current)
                _write(text, (left + right) / 2, bottom - 15 * scale, scale)
        gpu.state.blend_set("NONE")

    def _draw_map(self, seed: int, box: Box) -> None:
        if seed not in self._textures:
            pixels: Any = linear(self.maps[seed])
            data = gpu.types.Buffer("FLOAT", pixels.size, pixels.ravel())
            size = pixels.shape[1::-1]
            self._textures[seed] = gpu.types.GPUTexture(size, format="RGBA16F", data=data)
        shader = gpu.shader.from_builtin(LINEAR_IMAGE)
        shader.uniform_sampler("image", self._textures[seed])
        corners = {"pos": _corners(box), "texCoord": _corners((0, 0, 1, 1))}
        batch_for_shader(shader, "TRI_STRIP", corners).draw(shader)


def _corners(box: Box) -> Any:
    left, bottom, right, top = box
    return [(left, bottom), (right, bottom), (left, top), (right, top)]


def _fill(box: Box, colour: tuple[float, ...]) -> None:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    shader.uniform_float("color", colour)
    batch_for_shader(shader, "TRI_STRIP", {"pos": _corners(box)}).draw(shader)


def _write(text: str, middle: float, baseline: float, scale: float) -> None:
    blf.size(0, 12 * scale)
    blf.color(0, *_TEXT)
    blf.position(0, round(middle - blf.dimensions(0, text)[0] / 2), round(baseline), 0)
    blf.draw(0, text)
