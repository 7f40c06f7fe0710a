"""Rock for a steep shore: columns of blocks in strata, half buried in the slope."""

import numpy as np

from ...geometry.grids import blurred
from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, smoothstep, turns, unit
from ...geometry.mesh import FLAT, Mesh, ring_quads
from ...geometry.pieces import pieces
from ...geometry.tracks import waves
from ...place.cells import draws, hashed
from ...place.footprints import REACH, Outline
from ...place.ground import Ground
from ...place.kinds import PATH, STRUCTURE
from ...place.relief import grid_points
from ..layers.stones import weathered
from ..look.settings import Look
from ..water.margins import edges_of

# Metres: between columns, the usual thickness of a stratum, and the top of the dark tidal band.
_APART, _STRATUM, _TIDE = 3.3, 2.5, 1.1
# A shore that climbs less than this within reach has no rock.
LOWEST = 2.6
# Metres past the square that a shore has rock.
_BEYOND = 150.0
_SIDES = 6
# A block's four rings, from its foot up: the share of its radius, and of its light.
_GIRTH, _LIGHT = np.array([0.96, 1.04, 0.88, 0.7]), np.array([0.6, 0.78, 1.12, 1.25])
_IS_TOP = np.array([0, 0, 1, 1])[:, None]
# The way in which the tops of blocks rise, and how far a block leans for each metre up.
_DIP, _LEAN = np.array([0.6, 0.45]), np.array([-0.2, -0.15])


def crags_of(outline: Outline, level: float, ground: Ground, look: Look, key: int) -> Mesh | None:
    """The rock along one outline, and along the shore for a way beyond the square."""
    edge, inland = (np.vstack([e[n][:-1] for e in edges_of(outline, _APART)]) for n in (0, 1))
    is_inside = np.abs(edge).max(axis=1) < ground.half_size
    edge, inland = edge[is_inside], inland[is_inside]
    if not is_inside.all():
        edge, inland = map(np.vstack, zip((edge, inland), _far_shore(ground, level), strict=True))
    sizes, steps = _sizes(edge, ground), np.linspace(0, REACH - 0.2, 15)
    rays = edge[:, None] + (inland * sizes[:, None] ** 2)[:, None] * steps[:, None]
    rises = ground.heights_at(rays.reshape(-1, 2)).reshape(rays.shape[:2]) - level
    depths = (rises > 0).sum(axis=1) * steps[1] * np.where(rises[:, -1] > 0, 9, 1)
    rises = np.maximum.accumulate(rises, axis=1)
    if not (is_steep := rises[:, -1] > LOWEST * sizes**2).any():
        return None
    kept = (each[is_steep] for each in (edge, inland, rises, sizes, depths))
    edge, inland, rises, sizes, depths = kept
    ids = hashed(key, *np.round(edge).astype(int).T)
    column, stratum, low, high = _beds(edge, rises[:, -1], ids, key)
    own, shared = draws(hashed(ids[column], stratum), 4), draws(ids, 3)[column]
    hardness = draws(hashed(key, stratum), 3)

    # Each block stands out of the slope where that reaches its top.
    behind = (rises[column, 1:] < high[:, None] - 0.3).sum(axis=1) * steps[1] * sizes[column] ** 2
    radii = (2.2 + 1.0 * shared[:, 0] + 0.4 * own[:, 0]) * np.clip(rises[column, -1] / 9, 0.6, 1)
    # On a stack, a block reaches no further back than the far side.
    radii = np.minimum(radii * sizes[column], 1.1 + 0.45 * depths[column])
    under = smoothstep(0, 9, rises[column, -1] - high)
    proud = 0.7 + under * (0.3 + 1.5 * shared[:, 1] ** 2) + 0.45 * hardness[:, 0] + 0.35 * own[:, 1]
    centres = edge[column] + inland[column] * (behind + radii - proud * sizes[column])[:, None]
    rows = np.c_[centres, radii, low, high, shared[:, 2], 0.7 * hardness[:, 1] + 0.3 * own[:, 2]]

    fallen, fallen_ids = _fallen(edge, inland, ids, key)
    rows, plans = np.vstack([rows, fallen]), np.r_[ids[column], fallen_ids]
    flat = rows[:, :2]
    room = [ground.distance(name, flat) for name in (PATH, STRUCTURE)]
    is_clear = np.min([*room, ground.distance_to_running_water(flat)], axis=0) > rows[:, 2] + 0.3
    return _blocks(rows[is_clear], plans[is_clear], level, look) if is_clear.any() else None


def _sizes(points: Array, ground: Ground) -> Array:
    """How many times the usual size the rock is at 2D points. Far off it is coarser."""
    return 1 + 0.9 * np.maximum(np.abs(points).max(axis=1) - ground.half_size, 0) / _BEYOND


def _far_shore(ground: Ground, level: float) -> tuple[Array, Array]:
    """2D points at which the land beyond the square meets the sea, and the way inland at each."""
    axis = np.arange(-ground.half_size - _BEYOND, ground.half_size + _BEYOND, _APART)
    axis = axis[:: len(axis) // 400 + 1]
    points = grid_points(axis, axis)
    is_dry = (ground.heights_at(points) > level).reshape(len(axis), -1)
    north, east = np.gradient(blurred(is_dry.astype(float), 2))
    is_shore = (~is_dry & (blurred(is_dry.astype(float)) > 0.12)).ravel()
    is_shore &= np.abs(points).max(axis=1) > ground.half_size
    is_shore &= draws(hashed(1, np.arange(len(points))), 1)[:, 0] < _sizes(points, ground) ** -0.8
    inland = unit(np.c_[east.ravel(), north.ravel()][is_shore])
    return points[is_shore] + 0.3 * _APART * inland, inland


def _beds(edge: Array, tops: Array, ids: Array, key: int) -> tuple[Array, Array, Array, Array]:
    """Each block's column, stratum, bottom and top. Strata dip gently, and some are fused."""
    strata = np.arange(int(tops.max() / _STRATUM) + 4)
    own = draws(hashed(ids.repeat(len(strata)), np.tile(strata, len(ids))), 6)[:, 4:]
    jitter, fusing = own.T.reshape(2, len(ids), -1)
    joints = (strata - 1 + 0.7 * draws(hashed(key + 1, strata), 1)[:, 0] + 0.2 * jitter) * _STRATUM
    joints += 3.5 * waves(key, edge, 60)[:, None]
    brink = tops - 0.45 - 0.9 * jitter[:, 0]
    is_kept = (joints > _TIDE + 1) & (joints < brink[:, None] - 1.2) & (fusing > 0.56)
    joints[:, 0], joints[:, 1], joints[:, -1] = -1.5, _TIDE * (0.7 + 0.6 * jitter[:, 1]), brink
    joints[:, 1] = np.minimum(joints[:, 1], brink - 0.3)
    is_kept[:, [0, 1, -1]] = True
    column, stratum = np.nonzero(is_kept)
    rows, levels = np.flatnonzero(np.diff(column) == 0), joints[is_kept]
    return column[rows], stratum[rows], levels[rows], levels[rows + 1]


def _fallen(edge: Array, inland: Array, ids: Array, key: int) -> tuple[Array, Array]:
    """Rows as for `_blocks` of the rocks that lie awash before the cliff, and their ids."""
    ids = hashed(np.tile(ids, 2), np.arange(2).repeat(len(ids)) + 977)
    shares, edge, inland = draws(ids, 6), np.tile(edge, (2, 1)), np.tile(inland, (2, 1))
    aside = inland[:, ::-1] * (1, -1) * (shares[:, :1] - 0.5) * _APART
    flat = edge - inland * (1.5 + 3 * shares[:, 1:2]) + aside
    radii = 0.55 + 1.3 * shares[:, 2] ** 2
    rows = np.c_[flat, radii, np.full(len(ids), -1.2), radii * (0.3 + shares[:, 3]), shares[:, 4:]]
    is_kept = shares[:, 5] < 0.6 * smoothstep(-0.3, 0.6, waves(key + 2, edge, 30))
    return rows[is_kept], ids[is_kept]


def _blocks(rows: Array, plans: Array, level: float, look: Look) -> Mesh:
    """Bevelled prisms. Rows are x, y, radius, bottom, top, turn and tone.

    Those with the same number in `plans` are alike from above, so that a column's faces run on up.
    """
    radii, low, high, turn, tone = rows[:, 2:].T[..., None, None]
    plan = draws(plans + 5, 2 * _SIDES).reshape(-1, 2, 1, _SIDES) - 0.5
    own = draws(hashed(plans, np.round(9 * rows[:, 4]).astype(int)), 5 * _SIDES)
    own = own.reshape(-1, 5, _SIDES) - 0.5
    bearings = turns(_SIDES) + TAU * turn + 0.6 * plan[:, 0] + 0.22 * own[:, :1]
    girth = _GIRTH[:, None] * (1 + 0.4 * plan[:, 1] + 0.2 * own[:, 1:2])
    spokes = polar(bearings, radii * girth)
    chips = np.minimum(high - low, 2.5) * (0.06 + 0.45 * (own[:, 2:4] + 0.5) ** 3)
    rings = np.stack([low - 1.6, low, high, high], axis=1)[..., 0]
    heights = rings + np.pad(chips * [[1], [-1]], ((0, 0), (1, 1), (0, 0)))
    # Level tops and upright joints would be masonry, so tops slant and all blocks lean one way.
    slants = (spokes * (_DIP + 1.4 * own[:, None, 4:, :2])).sum(axis=-1) / radii
    slants -= 0.7 * slants.max(axis=(1, 2), keepdims=True)
    heights += slants * np.minimum(0.28 * (high - low), 0.6 * radii) * _IS_TOP
    spokes += _LEAN * (heights - (low + high) / 2).clip(-radii, radii)[..., None]
    points = lifted(rows[:, None, None, :2] + spokes, heights + level).reshape(len(rows), -1, 3)

    tints = blend((1.12, 0.92, 0.84), (1.42, 1.26, 0.98), tone[:, 0]) * (0.75 + 0.5 * tone)
    is_tidal = low < 0
    tints = np.where(is_tidal, tints * (0.36, 0.4, 0.42), tints)
    colours = linear_rgb(look.rock) * tints * _LIGHT.repeat(_SIDES)[:, None]
    lid = 3 * _SIDES + np.array([(0, 1, 2, 3), (3, 4, 5, 0)])
    mesh = pieces([np.vstack([ring_quads(4, _SIDES), lid])], points, colours)
    # Salt keeps the lower ledges bare, and some of the others.
    moss = smoothstep(3, 9, heights) * np.array([0, 0, 0.55, 0.85])[:, None]
    moss *= smoothstep(-0.55, -0.15, own[:, 4:, 2:3])
    return weathered(mesh.given(**{FLAT: np.ones(points.size // 3, bool)}), 0.8, moss.ravel())
