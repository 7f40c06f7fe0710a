"""Pictures of a cloud of samples from each of an impostor's views. No bpy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....node_groups.translate.arrays import evaluate
from ....node_groups.translate.expressions import constant, parameter
from ....node_groups.translate.impostors import VIEWS, frame_at
from ...geometry.maths import Array
from ..sampling.images import bled, pyramid

# No sample comes nearer to a frame's edge, or it would bleed into the next.
_MARGIN = 1.05
# Enough to find the front of each texel of the values.
_MOST_FOR_VALUES = 40_000
# Fewer steps pack smaller.
_MASK_STEPS, _VALUE_STEPS = 3, 17


@dataclass(frozen=True, eq=False)
class Atlas:
    """Mipmaps down to one texel. Each has bytes, indexed [y, x, channel]."""

    name: str
    levels: Sequence[Array]


class Views:
    """Samples at `places`. `areas` has each one's normal, times the area that it stands for."""

    def __init__(self, places: Array, areas: Array) -> None:
        low, high = places.min(axis=0), places.max(axis=0)
        self.middle = (low + high) / 2
        radius = np.linalg.norm((places - self.middle)[:, :2], axis=1).max()
        radii = np.array([radius, radius, (high - low)[2] / 2])
        self.radii = _MARGIN * radii.clip(0.01 * radii.max() + 1e-6)
        self._places = np.ascontiguousarray(((places - self.middle) / self.radii).T, np.float32)
        self._areas = np.ascontiguousarray((areas * self.radii / self.radii.prod()).T, np.float32)
        self.reach = _MARGIN * float(np.linalg.norm(self._places, axis=0).max())
        self._toward, self._right, self._up = _frames(self.reach)

    def mask(self, side: int, is_closed: bool) -> list[Array]:
        """Where the surface covers each view, as mipmaps. A closed surface is seen twice."""
        covered = np.empty((VIEWS**2, side, side), np.float32)
        for view, toward in enumerate(self._toward):
            texel = 4 * np.linalg.norm(self._up[view]) / side**2
            seen = np.abs(toward @ self._areas) / (texel * (1 + is_closed))
            layers = np.bincount(self._texels(view, side, slice(None)), seen, side**2)
            covered[view] = layers.reshape(side, side).clip(max=1)
        for axis in (1, 2):  # A texel that chanced to get few samples would be a pinhole.
            covered = 0.6 * covered + 0.2 * (np.roll(covered, 1, axis) + np.roll(covered, -1, axis))
        half = VIEWS // 2
        by_channel = covered.reshape(half, 2, half, 2, side, side).transpose(0, 4, 2, 5, 1, 3)
        levels = pyramid(by_channel.reshape(half * side, half * side, 4))
        return [_bytes(_cut_at_half(level), _MASK_STEPS) for level in levels]

    def front(self, sides: Array, side: int) -> tuple[Array, float]:
        """The values of what is in front, indexed [y, x, channel], and how near it comes.

        `sides` has each sample's values from behind and from before, indexed [2, sample, channel].
        """
        some = slice(0, None, sides.shape[1] // _MOST_FOR_VALUES + 1)
        places, areas, sides = self._places[:, some], self._areas[:, some], sides[:, some]
        # Four to a texel. The last channel tells which of them are covered.
        frames, depths = np.zeros((VIEWS**2, 4 * side**2, sides.shape[2] + 1), np.float32), []
        for view, toward in enumerate(self._toward):
            depth, nearest = toward @ places, np.full(4 * side**2, -1)
            order = (depth * 2**14).astype(np.int16).argsort(kind="stable")
            nearest[self._texels(view, 2 * side, some)[order]] = order
            is_hit = nearest >= 0
            hits = nearest[is_hit]
            frames[view, is_hit, :-1] = sides[(toward @ areas[:, hits] > 0).astype(int), hits]
            frames[view, is_hit, -1] = 1
            depths.append(np.quantile(depth[hits], 0.9) / np.linalg.norm(toward / self.radii))
        sums = frames.reshape(VIEWS, VIEWS, side, 2, side, 2, -1).sum(axis=(3, 5))
        sums = sums.swapaxes(1, 2).reshape(VIEWS * side, VIEWS * side, -1)
        means = np.dstack([sums[..., :-1] / sums[..., -1:].clip(1), sums[..., -1]])
        return bled(means)[..., :-1], max(float(np.mean(depths)), 0)

    def _texels(self, view: int, side: int, some: slice) -> Array:
        up = self._up[view] / (self._up[view] @ self._up[view])
        x, y = (
            (np.array([self._right[view], up]) @ self._places[:, some] + 1) * (side / 2)
        ).astype(np.int32)
        return y * side + x


def value_levels(values: Array) -> list[Array]:
    """The mipmaps of up to four channels, which run from 0 to 1."""
    whole = np.pad(values, ((0, 0), (0, 0), (0, 4 - values.shape[2])))
    return [_bytes(level, 255) for level in pyramid(_bytes(whole, _VALUE_STEPS) / np.float32(255))]


def _frames(reach: float) -> list[Array]:
    """Each view's three vectors, from the very formula that the shader has."""
    column, row = parameter("column", "float"), parameter("row", "float")
    rows, columns = np.divmod(np.arange(VIEWS**2, dtype=np.float32)[None], VIEWS)
    given = {column: columns, row: rows}.__getitem__
    frame = frame_at(column, row, constant(reach))
    return [evaluate(each, given, np.asarray).T.astype(np.float32) for each in frame]


def _cut_at_half(covered: Array) -> Array:
    """Scaled so that as much passes a half as is covered. Else thin limbs would vanish."""
    edge = float(np.quantile(covered, 1 - covered.mean()))
    return (covered * (0.51 / min(max(edge, 0.05), 0.6))).clip(0, 1)


def _bytes(values: Array, steps: int) -> Array:
    return (np.rint(values.clip(0, 1) * steps) * (255 // steps)).astype(np.uint8)
