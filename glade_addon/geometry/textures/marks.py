"""A band of runes, and the brush strokes of the painterly finish."""

import numpy as np

from ..maths import TAU, Array, distance_to_segment, polar, smoothstep, stream

GLYPHS, GLYPH = 16, 48
STROKES, CANVAS = 900, 256


def runes() -> Array:
    """A band of runes that tiles along X: white, with glyphs between two lines in its alpha."""
    rng, steps = stream(0, "runes"), (np.arange(GLYPH) + 0.5) / GLYPH
    points = np.stack(np.meshgrid(steps, steps), axis=-1)
    levels = np.linspace(0.24, 0.76, 4)

    def glyph() -> Array:
        stave = rng.choice((0.36, 0.5))
        strokes = [((stave, levels[0]), (stave, levels[-1]))]
        for _ in range(rng.integers(2, 4)):
            start, end = rng.choice(levels, 2, replace=False)
            strokes.append(
                ((stave, start), (0.72 if stave < 0.5 else rng.choice((0.26, 0.74)), end))
            )
        away = np.min([distance_to_segment(points, *np.array(s)) for s in strokes], axis=0)
        rims = np.abs(np.abs(points[..., 1] - 0.5) - 0.44) + 0.012
        return smoothstep(0.06, 0.035, np.minimum(away, rims))

    alpha = np.hstack([glyph() for _ in range(GLYPHS)])
    return np.stack([*[np.ones_like(alpha)] * 3, alpha], axis=-1)


def strokes() -> Array:
    """Overlapping dabs that tile. Each has a random direction in RGB, and bristle marks."""
    rng, pixels = stream(0, "strokes"), np.full((CANVAS, CANVAS, 4), (0.5, 0.5, 0.5, 1))
    reach = np.arange(-24, 25)
    offsets = np.stack(np.meshgrid(reach, reach), axis=-1)
    for draws in rng.random((STROKES, 8)):
        column, row = (draws[:2] * CANVAS).astype(int)
        heading = polar(0.5 + 0.45 * np.sin(TAU * draws[0]) + 0.7 * draws[2])
        along, across = offsets @ heading, offsets @ (-heading[1], heading[0])
        bristles = np.sin(1.7 * across + 40 * draws[3])
        inside = (along / (13 + 8 * draws[3] + 2 * bristles)) ** 4 + (
            across / (3 + 3 * draws[4])
        ) ** 2 < 1
        window = np.ix_((row + reach) % CANVAS, (column + reach) % CANVAS, range(3))
        paint = np.clip(draws[5:] + 0.05 * bristles[..., None], 0, 1)
        pixels[window] = np.where(inside[..., None], paint, pixels[window])
    return pixels
