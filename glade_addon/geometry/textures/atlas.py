"""The master material's texture: red shades the colour, green is gloss and blue is glow."""

from collections.abc import Callable

import numpy as np

from ..maths import Array, smoothstep, stream
from ..noise import cellular

CELL = 160
COLUMNS = 4
# The margin of each cell, which keeps its neighbours out of the smaller mipmaps.
BORDER = 0.1
# A cell's red, green and blue, each for every texel or the same for all.
_Masks = tuple[Array | float, Array | float, Array | float]


def _courses(u: Array, v: Array, across: int, along: int) -> tuple[Array, Array]:
    """Where each point lies within its tile, in rows that are offset like bricks."""
    return (u * across + np.floor(v * along) / 2) % 1 - 0.5, (v * along) % 1


def _stones(u: Array, v: Array) -> _Masks:
    nearest, second = cellular(stream(0, "stones"), u, v, 7, 14)
    return 0.78 + 0.22 * smoothstep(0.03, 0.14, second - nearest), 0, 0


def _shingles(u: Array, v: Array) -> _Masks:
    x, y = _courses(u, v, 9, 8)
    return (1 - 0.3 * y) * (1 - 0.3 * smoothstep(0.4, 0.5, np.abs(x))), 0.1, 0


def _bark(u: Array, v: Array) -> _Masks:
    """Long plates that run along v, each of its own tone, between dark furrows."""
    nearest, second = cellular(stream(0, "bark plates"), u + 0.012 * np.sin(19 * v), v, 11, 4)
    return (0.52 + 0.48 * smoothstep(0.03, 0.16, second - nearest)) * (1 - 0.2 * nearest), 0, 0


def _grain(u: Array, v: Array) -> _Masks:
    """Straws, or the grain of a plank: strands that run along v, some with a dark line between."""
    tones, lines, ends = stream(0, "grain").random((3, 32))
    across = 22 * u + 0.45 * np.sin(5 * v + 9 * u) + 4
    strand = across.astype(int)
    is_line = (across % 1 < 0.3) & ((0.6 * v + lines[strand]) % 1 < 0.6)
    tone = 0.8 + 0.2 * tones[strand + ((0.7 * v + ends[strand]) % 1 < 0.5)]
    return tone * np.where(is_line, 0.62, 1), 0, 0


def _veins(u: Array, v: Array) -> _Masks:
    """A fairy's wing, with u from root to tip and v across it."""
    nearest, second = cellular(stream(0, "veins"), u, v, 4, 5)
    ribs = smoothstep(0.09, 0.02, np.abs((v * 4 + 0.5) % 1 - 0.5))
    veins = np.maximum(ribs, 0.6 * smoothstep(0.09, 0.02, second - nearest) * u)
    edge = np.maximum(smoothstep(0.36, 0.5, np.abs(v - 0.5)), smoothstep(0.86, 1, u))
    return 1, 0, np.maximum(edge, 0.5 * veins)


def _spots(u: Array, v: Array) -> _Masks:
    """A butterfly's wing: dark veins, and a dark border with a row of spots."""
    between = (v * 5) % 1 - 0.5
    spots = smoothstep(0.25, 0.18, np.hypot(between, (u - 0.89) * 4))
    dark = np.maximum(
        smoothstep(0.74, 0.78, u) - spots, 0.6 * smoothstep(0.42, 0.5, np.abs(between))
    )
    return 1 - 0.9 * dark, 0, 0.25 * (1 - dark)


CELLS: dict[str, Callable[[Array, Array], _Masks]] = {
    "plain": lambda u, v: (1, 0, 0),
    "polished": lambda u, v: (1, 1, 0),
    "translucent": lambda u, v: (1, 0, 0.16),
    "radiant": lambda u, v: (1, 0, 0.3),
    "lamp": lambda u, v: (1, 0, 1),
    "stones": _stones,
    "shingles": _shingles,
    "veins": _veins,
    "spots": _spots,
    "bark": _bark,
    "grain": _grain,
}
ROWS = -(-len(CELLS) // COLUMNS)


def cell_uvs(cell: str, uvs: Array) -> Array:
    row, column = divmod(list(CELLS).index(cell), COLUMNS)
    return (BORDER + uvs * (1 - 2 * BORDER) + (column, row)) / (COLUMNS, ROWS)


def master_masks() -> Array:
    steps = ((np.arange(CELL) + 0.5) / CELL - BORDER) / (1 - 2 * BORDER)
    pixels = np.ones((ROWS * CELL, COLUMNS * CELL, 4))
    for index, paint in enumerate(CELLS.values()):
        row, column = (slice(at * CELL, (at + 1) * CELL) for at in divmod(index, COLUMNS))
        for channel, values in enumerate(paint(steps[None], steps[:, None])):
            pixels[row, column, channel] = values
    return pixels
