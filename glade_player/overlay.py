"""Panels of text over the picture."""

from collections.abc import Sequence

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .gl import ScreenPass

Rows = Sequence[tuple[str, str]]

FONT_SIZE = 14
BACKGROUND = (10, 20, 34, 190)
LABEL_COLOUR, TEXT_COLOUR = (255, 222, 150, 255), (240, 245, 250, 255)


def draw_rows(rows: Rows, density: float) -> Image.Image:
    """Two columns of text. `density` is the display's pixels per point."""
    size = round(FONT_SIZE * density)
    font, line = ImageFont.load_default(size), round(1.45 * size)
    labels, texts = (round(max(map(font.getlength, column))) for column in zip(*rows, strict=True))
    image = Image.new("RGBA", (labels + texts + 3 * size, line * len(rows) + size), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for number, (label, text) in enumerate(rows):
        top = 0.6 * size + number * line
        pen.text((size, top), label, LABEL_COLOUR, font)
        pen.text((labels + 2 * size, top), text, TEXT_COLOUR, font)
    return image


class Panel:
    """Text in a top corner of the window, which is typeset again only when it changes."""

    def __init__(self, context: moderngl.Context, *, right: bool) -> None:
        self._context, self._right = context, right
        self._copy = ScreenPass(context, "copy.frag")
        self._shown: tuple[Rows, float] | None = None
        self._texture = context.texture((1, 1), 4)

    def draw(self, target: moderngl.Framebuffer, rows: Rows, density: float, share: float) -> None:
        """Draw the rows, shrunk to fit the target's height and this `share` of its width."""
        if self._shown != (rows, density):
            image = draw_rows(rows, density).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            self._texture = self._context.texture(image.size, 4, image.tobytes())
            self._shown = rows, density
        whole, margin = target.viewport, round(FONT_SIZE * density)
        room = np.array([whole[2] * share, whole[3]]) - 2 * margin
        fit = np.clip((room / self._texture.size).min(), 0, 1)
        width, height = (round(side * fit) for side in self._texture.size)
        left = whole[2] - width - margin if self._right else margin
        target.viewport = left, whole[3] - height - margin, width, height
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        self._copy.draw(target, picture=self._texture)
        target.viewport = whole
