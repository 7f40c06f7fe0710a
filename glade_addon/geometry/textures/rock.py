"""A face of rock that tiles: blocks in strata, each cut by a few planes."""

import numpy as np

from ..maths import TAU, Array, smoothstep, stream
from ..noise import fractal

SIZE = 512
# Steps of height to a pixel.
_FINE = 256
# For each size of block: how many strata, how many blocks in each, and the share that is there.
_COURSES = ((3, 4, 1.0), (8, 5, 0.4), (24, 7, 0.09))


def rock_face() -> Array:
    """The lean of the normal across (red) and upward (green), the tone (blue), and bareness.

    Each is about 0.5. Bareness, in the alpha, is lowest on ledges, where turf can hold.
    """
    rng, face = stream(0, "rock face"), _Face()
    for course, (strata, count, share) in enumerate(_COURSES):
        for stratum in range(strata):
            shift, hardness = rng.random(2)
            for index in np.flatnonzero(rng.random(count) < share):
                place = np.array([(index + shift) / count, stratum / strata])
                halves = SIZE * rng.uniform(0.55, 0.9, 2) / (count, strata)
                centre = SIZE * place + halves * rng.uniform(-0.4, 0.4, 2)
                face.cut(rng, centre.astype(int), halves, hardness, course > 0)
    return _wavering(face.pixels(), rng)


class _Face:
    """How far each pixel stands out, in pixels, and the values of the plane that it lies on."""

    def __init__(self) -> None:
        self.heights = np.full((SIZE, SIZE), -60, np.float32)
        self.planes = np.zeros((SIZE, SIZE), np.intp)
        self.values = [np.array([[0, 0, 0.2, 0.3]], np.float32)]

    def cut(
        self,
        rng: np.random.Generator,
        centre: Array,
        halves: Array,
        hardness: float,
        is_inlaid: bool,
    ) -> None:
        """Add a block. One that `is_inlaid` juts from whatever is there."""
        # Three gentle planes make its front. Then come two sides, two for the ledge, and the foot.
        bearings = np.r_[TAU * rng.random() + 2.1 * np.arange(3), 0, np.pi, 1.3, 1.85, -1.57]
        bearings += rng.uniform(-0.28, 0.28, 8)
        grades = np.array([0.22, 0.3, 0.14, 1.1, 1.1, 1.0, 1.0, 2.6]) * rng.uniform(0.75, 1.3, 8)
        outward = np.c_[np.cos(bearings), np.sin(bearings)]
        brinks = np.hypot(*(outward * halves).T) * np.r_[0.1, 0.3, 0, 0.62, 0.62, 0.4, 0.4, 0.72]
        x, y = (np.arange(-n, n, dtype=np.float32) for n in (1.45 * halves).astype(int))
        slopes = outward * grades[:, None]
        across, upward = (grades * brinks)[:, None] - slopes[:, :1] * x, -slopes[:, 1:] * y
        # A plane's number rides in the last three bits of its height, which spares a slow argmin.
        across, upward = ((_FINE * each).astype(np.int32) * 8 for each in (across, upward))
        lowest = (
            across[:, None] + (upward + np.arange(8, dtype=np.int32)[:, None])[..., None]
        ).min(axis=0)
        rows, columns = (centre[1] + y.astype(int)) % SIZE, (centre[0] + x.astype(int)) % SIZE
        window = np.ix_(rows, columns)
        base = self.heights[rows[len(y) // 2], columns[len(x) // 2]] if is_inlaid else 0
        heights = (
            lowest / (8 * _FINE) + base + halves[1] * (0.14 + 0.16 * hardness + 0.1 * rng.random())
        )
        is_front = heights > self.heights[window]
        first = sum(map(len, self.values))
        self.planes[window] = np.where(is_front, first + (lowest & 7), self.planes[window])
        self.heights[window] = np.maximum(heights, self.heights[window])
        tones = (
            0.5 + 0.16 * (hardness - 0.5) + rng.uniform(-0.07, 0.07) + rng.uniform(-0.04, 0.04, 8)
        )
        bare = np.array([0.6, 0.6, 0.6, 0.5, 0.5, 0.05, 0.05, 0.7]) + rng.uniform(-0.15, 0.2)
        self.values.append(
            np.c_[slopes / np.hypot(1, grades)[:, None], tones, bare].astype(np.float32)
        )

    def pixels(self) -> Array:
        pixels, heights = np.vstack(self.values)[self.planes], self.heights
        pixels[..., :2] = 0.5 + 0.5 * pixels[..., :2]
        # Rock above casts a shadow, and a crack lies between two blocks.
        overhang = np.max([np.roll(heights, -n, 0) - 0.6 * n for n in (3, 7, 13)], axis=0) - heights
        crack = np.roll(heights, 2, 1) + np.roll(heights, -2, 1) - 2 * heights
        pixels[..., 2] *= (1 - 0.5 * smoothstep(0, 1.5, overhang)) * (
            1 - 0.55 * smoothstep(1.2, 3, crack)
        )
        for axis in (0, 1):
            # Blurred, so that the edge of the turf is a smooth line at any size.
            pixels[..., 3] = sum(np.roll(pixels[..., 3], n, axis) for n in range(-3, 4)) / 7
        return pixels


def _wavering(pixels: Array, rng: np.random.Generator) -> Array:
    """The picture with its straight lines bent a little, as a hand would draw them."""
    steps = np.arange(SIZE)
    for _ in "yx":
        places = steps[:, None] + 7 * fractal(rng, steps / 64, steps / 64, 3, period=SIZE // 64)
        below = np.floor(places).astype(np.intp)
        share = (places - below).astype(np.float32)[..., None]
        flat = pixels.reshape(-1, 4)
        lower, upper = (flat.take((below + n) % SIZE * SIZE + steps, axis=0) for n in (0, 1))
        pixels = (lower + (upper - lower) * share).swapaxes(0, 1)
    return pixels.clip(0, 1)
