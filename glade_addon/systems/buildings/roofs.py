"""A tiled roof whose ridge runs along X, and sags."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry.maths import TAU, Array, blend, linear_rgb, smoothstep, unit
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import closed, moved, painted, turned
from ..magic.home import TIMBER, pane
from .carpentry import beams, blocks, edges, points, shades
from .masonry import MOSS

# In metres: a tile's width, and how much of its length shows.
_TILE, _GAUGE = 0.38, 0.34


@dataclass(frozen=True)
class Roof:
    """A roof over walls that are `length` by `depth`, whose top is at z = 0.

    It is `rise` to the ridge.
    """

    length: float
    depth: float
    rise: float
    overhang: float = 0.42

    def slope(self, share: Array) -> Array:
        """Rows of y and z on the front slope, a share of the way from the ridge to the eaves."""
        run = share * (self.depth / 2 + self.overhang) / (self.depth / 2)
        # It is steep at the ridge, and kicks out at the eaves.
        fall = 1.3 * run - 0.3 * run**2
        return np.stack([-run * self.depth / 2, self.rise * (1 - fall) + 0.1], axis=-1)

    def covering(self, colour: str, rng: np.random.Generator) -> Mesh:
        slopes = [turned(self._tiles(colour, rng), 2, angle) for angle in (0, np.pi)]
        count = max(round(2 * self._half / 0.42), 2)
        centres = points(np.linspace(-1, 1, count) * (self._half - 0.15), 0, self.rise + 0.12)
        axes = edges((2 * self._half / count + 0.08, 0.26, 0.26), 0, TAU / 8)
        axes = axes @ edges((1, 1, 1), 1, rng.uniform(0.02, 0.12, count))
        return joined([*slopes, blocks(centres, axes, 0.8 * shades(colour, count, rng), True)])

    def gables(self, colour: str) -> Mesh:
        """The plaster that fills both ends."""
        share = np.linspace(self.depth / (self.depth + 2 * self.overhang), 0, 5)
        y, z = self.slope(share).T
        y, z = np.r_[y, -y[-2::-1]], np.r_[z, z[-2::-1]] - 0.1
        ends = [points(side * self.length / 2, y, z)[::-side] for side in (1, -1)]
        return painted(joined([Mesh(end, [np.arange(len(y))[None]]) for end in ends]), colour)

    def sagging(self, mesh: Mesh, sag: float) -> Mesh:
        """A mesh that sags most between the gables, and more at the ridge than at the eaves."""
        x, _, z = mesh.positions.T
        drop = sag * (1 - (2 * x / self.length) ** 2) * (0.2 + 0.8 * (z / self.rise).clip(0, 1))
        return replace(mesh, positions=mesh.positions - np.outer(drop, (0, 0, 1)))

    @property
    def _half(self) -> float:
        return self.length / 2 + self.overhang

    def _tiles(self, colour: str, rng: np.random.Generator) -> Mesh:
        line = self.slope(np.linspace(0, 1, 7))
        rows = max(round(np.hypot(*np.diff(line, axis=0).T).sum() / _GAUGE), 2)
        across = max(round(2 * self._half / _TILE), 2) + 1
        row = np.arange(rows)[:, None]
        joints = (
            np.arange(across + 1)
            - 0.3
            - 0.45 * (row % 2)
            + rng.uniform(-0.12, 0.12, (rows, across + 1))
        )
        joints[:, -1] = across
        joints = ((joints / (across - 1)).clip(0, 1) * 2 - 1) * self._half
        x, slip = (joints[:, 1:] + joints[:, :-1]) / 2, rng.uniform(-1, 1, (3, rows, across))
        head = self.slope(((row - 0.25) / rows).clip(0) + 0 * x)
        foot = self.slope((row + 1 + 0.13 * slip[0]) / rows)
        starts = points(x, head[..., 0], head[..., 1] + 0.02)
        ends = points(
            x + 0.015 * slip[1], foot[..., 0] - 0.05, foot[..., 1] + 0.09 + 0.015 * slip[2]
        )
        colours = shades(colour, x.size, rng, 0.13) * (1.12 - 0.3 * (row / rows + 0 * x)).reshape(
            -1, 1
        )
        patches = np.sin(1.3 * x + rng.uniform(0, TAU)) * (row / rows) + 0.3 * slip[2]
        colours = blend(colours, linear_rgb(MOSS), 0.5 * smoothstep(0.7, 1.05, patches).ravel())
        widths = np.maximum(np.diff(joints) - 0.012, 0.02).ravel()
        tiles = beams(starts, ends, widths, 0.055, colours, unit(np.array([0, -1, 1])))
        return joined([tiles, self._boards(line)])

    def _boards(self, line: Array) -> Mesh:
        """The boarding under the tiles, and the bargeboards that edge it at each gable."""
        y, z = np.vstack([line, line[::-1] - (0, 0.07)]).T
        stations = np.linspace(-1, 1, 9) * (self._half - 0.05)
        boarding = painted(closed(np.array([points(x, y, z) for x in stations])), TIMBER)
        x = np.array([[-1], [1]]) * (self._half - 0.03)
        rows = [points(x, *(part - (0, 0.06)).T) for part in (line[:-1], line[1:])]
        reach = 0.06 * (rows[1] - rows[0])
        return joined(
            [boarding, beams(rows[0] - reach, rows[1] + reach, 0.2, 0.09, TIMBER, (1, 0, 0))]
        )


def dormer(walls: str, tiles: str, rng: np.random.Generator) -> Mesh:
    """A small gable with a round window. It faces -Y from y = 0, and its eaves are at z = 0."""
    roof = Roof(1.5, 1.0, 0.55, 0.17)
    body = joined(
        [
            roof.covering(tiles, rng),
            roof.gables(walls),
            blocks((0, 0, -0.4), edges((1.5, 1, 0.8)), walls),
        ]
    )
    posts = beams(points((-0.47, 0.47), 0, -0.8), points((-0.47, 0.47), 0, 0.05), 0.11, 0.1, TIMBER)
    return joined(
        [turned(body, 2, TAU / 4, (0, 0.75, 0)), posts, moved(pane(0.23), (0, -0.01, -0.08))]
    )
