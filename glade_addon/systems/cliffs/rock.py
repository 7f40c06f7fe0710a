"""A cliff's face: columns of rock that are cut into strata, with scree at their foot."""

from functools import cache

import numpy as np

from ...geometry.maths import Array, lifted, runs, smoothstep, unit
from ...geometry.mesh import Mesh, grid_quads, joined
from ...geometry.modelling import painted, sheet
from ...geometry.pieces import NOTHING, faceted, pieces
from ...geometry.tracks import Track, divided, left_of, waves
from ...place.cells import draws, hashed
from ...place.footprints import Footprint
from ...place.ground import Ground
from .stone import Stone
from .turf import clearance

# Metres by which rock reaches into the ground.
_BURIED = 0.4
# A block seen from above: each corner's share of its width and of its reach, and how they vary.
_PLAN = np.array([(0, -0.3), (0.01, 0.5), (0.24, 0.92), (0.72, 0.92), (0.99, 0.5), (1, -0.3)])
_PLAY = np.array([(0, 0), (0.04, 0.5), (0.34, 0.5), (0.34, 0.5), (0.04, 0.5), (0, 0)])


def face(cliff: Footprint, edge: Track, ground: Ground, stone: Stone) -> Mesh:
    """All the rock before one edge of the turf."""
    outward = -left_of(edge.heading(edge.lengths, 0.3))
    flat, tops, widths = edge.rows[:, :2], edge.rows[:, 2], edge.rows[:, 3:]
    before = np.array([ground.heights_at(flat + outward * widths * s) for s in (0, 1)])
    if (tops - before.min(axis=0)).max() < 0.12:
        return NOTHING
    # Whatever shows between the blocks is a dark crack, and never the slope behind.
    backing = sheet(np.stack([lifted(flat, before[0] - _BURIED), lifted(flat, tops - 0.04)]))
    edge = Track(lifted(edge.rows, before.min(axis=0)))
    scale = float(np.clip((cliff.settings.height / 3) ** 0.6, 0.45, 5))
    key = int(hashed(stone.key, *np.round(flat[0]).astype(int))[0])
    return joined(
        [
            painted(backing, stone.shadow),
            _strata(edge, stone, scale, key),
            _scree(cliff, edge, ground, stone, scale, key),
        ]
    )


def _strata(edge: Track, stone: Stone, scale: float, key: int) -> Mesh:
    """The rock's strata along an `edge`, whose rows are x, y, top, width of the rock and foot."""
    shifts = 0.8 * (draws(hashed(key, np.arange(97)), 1)[:, 0] - 0.5)
    cuts = divided(edge, 0, edge.length, 2.1 * scale, shifts)
    spans = edge.at(np.linspace(cuts[:-1], cuts[1:], 3))
    # Where the top leaps, as at another cliff, a block that followed it would be a shard.
    tops = np.minimum(spans[..., 2].max(axis=0), spans[..., 2].min(axis=0) + scale)
    feet = spans[..., 4].min(axis=0)
    column, stratum, low, high = _beds(spans[1, :, :2], feet, tops, stone.key, key, 0.66 * scale)
    shares = draws(hashed(key, column, stratum), 20)
    play = shares[:, 8:].reshape(-1, 6, 2) - 0.5
    # The blocks of a column are alike, so that its facets run up through them.
    play = 0.6 * play + 0.8 * (draws(hashed(key, column), 12).reshape(-1, 6, 2) - 0.5)
    across, out = (_PLAN + _PLAY * play).transpose(2, 0, 1)

    # Rock steps back as it rises. Hard strata and buttresses stand out.
    top, foot = tops[column], feet[column]
    under = ((top - high) / np.maximum(top - foot, 0.5)).clip(0, 1)
    hardness, buttress = draws(hashed(stone.key, stratum), 3), draws(hashed(key + 1, column), 1)
    reach = 0.13 + 0.1 * shares[:, 0] + 0.1 * hardness[:, 0] + 0.2 * buttress[:, 0] ** 2
    reach += under**0.8 * (0.25 + 0.5 * buttress[:, 0]) + 0.2 * shares[:, 1] * (under > 0)

    # Chips come off the corners, so each corner has bevels of its own.
    chips = 0.07 + 0.4 * draws(hashed(key + 4, column, stratum), 12).reshape(-1, 2, 6) ** 3
    chips *= np.minimum(high - low, 1.6 * scale)[:, None, None]
    levels = np.stack([low - 0.15 * scale, low, high, high], axis=1)[..., None]
    levels = levels + np.pad(chips * [[1], [-1]], ((0, 0), (1, 1), (0, 0)))
    lean = 0.5 * (shares[:, 3] - 0.7)
    taper = np.stack([0.8 - lean / 2, 1 - lean / 2, 1 + lean / 2, 0.78 + lean / 2], axis=1)
    inset = np.array([1.04, 1.12, 1.06, 0.9])[:, None]
    start, width = cuts[column, None, None], np.diff(cuts)[column, None, None]
    drift = 0.4 * (shares[:, 4, None, None] - 0.5)
    along = start + width * (0.5 + drift + (across[:, None] - 0.5) * inset)
    # Cracks slant and wander as they climb.
    above = levels - ((top + foot) / 2)[:, None, None]
    along += 0.5 * scale * waves(key, np.stack([0.4 * along, above], axis=-1), 4.5 * scale)
    rows, outward = edge.at(along), -left_of(edge.heading(along, 0.5))
    skew = 1 + 0.9 * (shares[:, 2:3] - 0.5) * (across - 0.5)
    metres = rows[..., 3] * np.minimum(
        reach[:, None, None] * taper[..., None] * (out * skew)[:, None], 1
    )

    # Each top is cut by a plane of its own, which mostly sheds outward.
    tilt = (shares[:, 5:7] - (0.5, 0.8)) * (0.7, 0.7)
    plane = tilt[:, :1] * (across - 0.5) + tilt[:, 1:] * out
    plane *= 0.8 * np.minimum(high - low, scale)[:, None]
    heights = levels + plane[:, None] * np.array([0, 0, 1, 1])[:, None]
    heights[:, 2:] += np.where(under > 0, 0, 0.3 * scale)[:, None, None]
    turf = np.maximum(rows[..., 2], top[:, None, None] - 1.5 * scale)
    ceiling = turf - 0.06 - 0.6 * metres.clip(0) - np.array([0.3, 0.25, 0.2, 0])[:, None]
    points = lifted(rows[..., :2] + outward * metres[..., None], np.minimum(heights, ceiling))

    tones = stone.tones(0.65 * hardness[:, 1:] + 0.35 * shares[:, 6:8])
    return _cut_blocks(points.reshape(len(column), 24, 3), tones, stone)


def _beds(
    middles: Array, feet: Array, tops: Array, strata_key: int, key: int, thickness: float
) -> tuple[Array, Array, Array, Array]:
    """Each block's column, stratum, bottom and top. Strata dip gently, and some are fused."""
    dips = 1.8 * thickness * waves(strata_key, middles, 40 * thickness)
    first = np.floor((feet - dips) / thickness).astype(int) - 1
    counts = (np.ceil((tops - dips) / thickness).astype(int) - first + 1).clip(2)
    column, stratum = runs(first, counts)
    own = draws(hashed(key + 2, column, stratum), 2)
    offsets = 0.62 * draws(hashed(strata_key + 1, stratum), 1)[:, 0] + 0.3 * own[:, 0]
    levels = (stratum + offsets) * thickness + dips[column]
    foot, top = feet[column], tops[column]
    is_first, is_last = np.diff(column, prepend=-1) > 0, np.diff(column, append=len(feet)) > 0
    is_joint = (levels > foot + 0.2 * thickness) & (levels < top - 0.7 * thickness)
    is_joint &= own[:, 1] > 0.27
    levels = np.where(is_first, foot - _BURIED, np.where(is_last, top, levels))
    is_kept = (is_joint | is_first | is_last) & (top > foot + 0.08)
    column, stratum, levels = column[is_kept], stratum[is_kept], levels[is_kept]
    rows = np.flatnonzero(np.diff(column) == 0)
    return column[rows], stratum[rows], levels[rows], levels[rows + 1]


@cache
def _block_faces() -> tuple[Array, list[Array]]:
    """The faces of a block of four rings of six corners, open at the back."""
    lids = np.array([(18, 19, 22, 23), (19, 20, 21, 22), (5, 4, 1, 0), (4, 3, 2, 1)])
    return faceted([np.vstack([grid_quads(4, 6), lids])])


def _cut_blocks(points: Array, tones: Array, stone: Stone) -> Mesh:
    """Blocks with flat faces, which darken toward their feet. Their worn upper edges are pale."""
    corners, faces = _block_faces()
    quads = points[:, corners.reshape(-1, 4)]
    normals = unit(np.cross(quads[:, :, 2] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 1]))
    facets = np.r_[
        np.tile((0.7, 0.92, 1.06, 0.86, 0.7), 3) * np.repeat((0.8, 1, 1.12), 5),
        1.1,
        1.1,
        0.5,
        0.5,
    ]
    shading = np.repeat(facets, 4) * np.where(corners < 12, 0.8, 1.05)
    points = points[:, corners]
    upward = np.repeat(normals[..., 2], 4, axis=1)
    return pieces(faces, points, stone.mossy(tones[:, None] * shading[:, None], points, upward))


def _scree(
    cliff: Footprint, edge: Track, ground: Ground, stone: Stone, scale: float, key: int
) -> Mesh:
    """Fans of fallen rock, with the largest pieces nearest the face."""
    ids = hashed(key + 3, np.arange(int(4 * edge.length * cliff.settings.scree / scale)))
    shares = draws(ids, 4)
    along = shares[:, 0] * edge.length
    rows, outward = edge.at(along), -left_of(edge.heading(along, 0.5))
    tall = smoothstep(-0.6, 2.5 * scale, rows[:, 2] - rows[:, 4])
    fan = smoothstep(-0.5, 0.6, waves(stone.key + 2, rows[:, :2], 7 * scale))
    out = 0.65 * rows[:, 3] + shares[:, 1] ** 1.6 * (0.5 + 1.5 * fan) * scale * tall
    flat = rows[:, :2] + outward * out[:, None]
    sizes = (
        scale * (0.12 + 0.55 * shares[:, 2] ** 3 * (1 - 0.7 * shares[:, 1])) * (0.5 + 0.6 * tall)
    )
    is_kept = (shares[:, 3] < 0.25 + 0.75 * fan) & (clearance(cliff, ground, flat) > 1.3 * sizes)
    feet = lifted(flat[is_kept], ground.heights_at(flat[is_kept]))
    return stone.loose(ids[is_kept], feet, sizes[is_kept])
