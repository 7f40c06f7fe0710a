"""Strips along the shore of a drawn pond: a bank where the grid is coarse, and lapping waves."""

import numpy as np

from ...geometry.distances import area_within, lengths_along
from ...geometry.maths import Array, lifted, smoothstep, unit
from ...geometry.mesh import Mesh, grid_quads, joined
from ...place.footprints import Outline
from ...place.ground import Ground
from ...place.kinds import WATER
from .basins import COARSE, COARSEST, DIAGONAL, spacing_at, widening

# Metres outside the water, and the bank's height over the water there.
_RISE = np.array([(-0.35, -0.14), (0, 0), (0.2, 0.07), (0.55, 0.12)])
# Waves begin on a pond of so many square metres, and are at their full strength on the second.
_WAVE_AREAS = 350.0, 2500.0
# Metres from the shore at which they rise, and by which they lie over the water.
_SURF, _OVER = 2.5, 0.009
_MOST_ROWS = 3000


def bank_of(outline: Outline, level: float, ground: Ground, axis: Array) -> Mesh:
    """A mesh of a pond's bank, which is empty where the land's `axis` is fine enough.

    Its `depth` is metres inside the water.
    """
    parts = []
    for edge, outward in edges_of(outline, 0.5):
        spacing = np.minimum(spacing_at(axis, edge), COARSEST)
        back = 0.7 + widening(outline.radius, spacing) + DIAGONAL * spacing
        behind = 0.55 + np.outer(back - 0.55, (0.2, 0.4, 0.7, 1))
        offsets = np.c_[np.tile(_RISE[:, 0], (len(edge), 1)), behind, back + 0.5]
        points = edge[:, None] + outward[:, None] * offsets[..., None]
        # On an island or a spit it stops in the middle, where it meets the bank of the far side.
        inland = outline.distance(points.reshape(-1, 2)).reshape(offsets.shape)
        is_past = inland < 0.5 * offsets - 0.3
        first = np.arange(len(edge)), is_past.argmax(axis=1)
        middle = np.where(is_past.any(axis=1), (inland + offsets)[first] / 2, np.inf)
        middle = np.maximum(middle, np.where(np.cumsum(is_past, axis=1), 0, offsets).max(axis=1))
        points = edge[:, None] + outward[:, None] * np.minimum(offsets, middle[:, None])[..., None]
        flat = points.reshape(-1, 2)
        outside = ground.distance(WATER, flat)
        heights = (level + np.interp(outside, *_RISE.T)).reshape(offsets.shape)
        feet = np.minimum(heights[:, -1], ground.heights_at(points[:, -1]) - 0.05)
        heights[:, -1] = np.where(np.isinf(middle), feet, heights[:, -1])
        # Beside a stream that has left the pond's level, the stream's own banks take over.
        is_own = outside > outline.distance(flat) - 0.3
        is_shown = is_own & (outside > -0.1) & (spacing > COARSE).repeat(offsets.shape[1])
        parts.append(_strip(lifted(points, heights), is_shown, depth=-outside))
    return joined(parts)


def surf_of(outline: Outline, level: float, ground: Ground) -> Mesh:
    """A mesh of the waves on a pond's shore, which is empty on a small pond.

    Its `depth` is metres inside the water, and `foam` its strength.
    """
    area = max(abs(area_within(ring)) for ring in outline.rings)
    if area < _WAVE_AREAS[0]:
        return Mesh(np.empty((0, 3)))
    strength, parts = 0.45 + 0.55 * smoothstep(*_WAVE_AREAS, area), []
    for edge, outward in edges_of(outline, 0.8):
        points = edge[:, None] + outward[:, None] * np.linspace(-_SURF, 0.2, 6)[:, None]
        flat = points.reshape(-1, 2)
        inside = -ground.distance(WATER, flat)
        # None where another water joins it.
        foam = strength * smoothstep(0.6, 0.1, inside + outline.distance(flat))
        foam *= smoothstep(0, 1.5, ground.distance_to_running_water(flat))
        parts.append(_strip(lifted(points, level + _OVER), foam > 0, depth=inside, foam=foam))
    return joined(parts)


def edges_of(outline: Outline, step: float) -> list[tuple[Array, Array]]:
    """Even points round each ring with the water on their left, and the way out of it at each."""
    found = []
    for ring in outline.rings:
        lengths = lengths_along(ring)
        along = np.linspace(0, lengths[-1], int(np.clip(lengths[-1] / step, 12, _MOST_ROWS)))
        edge = np.stack([np.interp(along[:-1], lengths, column) for column in ring.T], axis=-1)
        right = unit(np.roll(edge, -1, axis=0) - np.roll(edge, 1, axis=0))[:, ::-1] * (1, -1)
        if (outline.distance(edge + 0.1 * right) < 0).mean() > 0.5:
            edge, right = edge[::-1], -right[::-1]
        found.append((np.vstack([edge, edge[:1]]), np.vstack([right, right[:1]])))
    return found


def _strip(points: Array, is_shown: Array, **attributes: Array) -> Mesh:
    return Mesh(points.reshape(-1, 3), [grid_quads(*points.shape[:2])], attributes).where(is_shown)
