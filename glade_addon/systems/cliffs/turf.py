"""The mesh of a cliff's grassy lip, less the notches where paths and water pass."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...geometry.maths import Array, lifted, smoothstep, unit
from ...geometry.mesh import Mesh, grid_quads, rgba
from ...geometry.modelling import sheet
from ...geometry.tracks import Track, left_of, waves
from ...place.footprints import LID_GAP, Footprint, distance_to
from ...place.ground import Ground
from ...place.kinds import PATH, WATER, mask_of
from .lips import Lip

# Metres between the rows behind the brink, and by which the turf clears the ground that it hides.
_ROW, _CLEAR = 0.6, 0.02


def clearance(cliff: Footprint, ground: Ground, points: Array) -> Array:
    """How far each 2D point is from the paths and the water that a cliff gives way to."""
    ways = [each for each in ground.neighbours(cliff) if mask_of(each) in (PATH, WATER)]
    return distance_to(ways, points)


def turf_of(cliff: Footprint, lip: Lip, ground: Ground) -> tuple[Mesh, list[Track]]:
    """The turf, and its open edges, which have it on their left.

    An edge has rows of x, y, z and the width that there is for rock before it.
    """
    land, room = ground.heights_at, partial(clearance, cliff, ground)
    count, rows = len(lip.brink), int(lip.depth.max() / _ROW) + 2
    behind = np.linspace(0, 1, rows)[:, None] * lip.depth
    points = (lip.brink[:, :2] + lip.inward * behind[..., None]).reshape(-1, 2)
    tops = lip.heights(np.arange(count), behind, land).ravel()
    quads, spare = grid_quads(rows, count), room(points) - LID_GAP
    is_kept = (room(points[quads].mean(axis=1)) > LID_GAP) & (spare[quads].min(axis=1) > -LID_GAP)

    cut = np.intersect1d(quads[is_kept], quads[~is_kept])
    away = np.stack(
        [room(points[cut] + step) - room(points[cut] - step) for step in 0.1 * np.eye(2)]
    )
    points[cut] -= unit(away.T) * spare[cut, None].clip(max=0.8)
    positions = lifted(points, np.fmax(tops, land(points)) + _CLEAR)
    positions[-count:, 2] -= 2 * _CLEAR

    widths = np.minimum(np.tile(lip.brink[:, 3], rows), (spare + LID_GAP).clip(LID_GAP))
    widths[cut] = LID_GAP
    table = lifted(positions, widths)
    edges = [Track(table[chain]) for chain in _open_edges(quads, is_kept.reshape(rows - 1, -1))]
    used, corners = np.unique(quads[is_kept], return_inverse=True)
    return Mesh(positions[used], [corners.reshape(-1, 4)]), [e for e in edges if e.length > 0.05]


def _open_edges(quads: Array, is_kept: Array) -> Iterator[list[int]]:
    """Chains of vertices along the front of the kept quads, and along each notch."""
    around = np.pad(is_kept, 1, constant_values=True)
    around[0] = False
    beside = np.stack(
        [around[:-2, 1:-1], around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2]], -1
    )
    is_open = (is_kept[..., None] & ~beside).reshape(-1, 4)
    starts, ends = quads[is_open].tolist(), np.roll(quads, -1, axis=1)[is_open].tolist()
    following = dict(zip(starts, ends, strict=True))
    for first in [*sorted(set(starts) - set(ends)), *starts]:
        if first in following:
            chain = [first]
            while chain[-1] in following:
                chain.append(following.pop(chain[-1]))
            yield chain


def overhang(edge: Track, ground: Ground, key: int) -> Mesh:
    """The roll of turf that droops over an edge, in uneven tongues."""
    along = edge.steps(0.2)
    rows, outward = edge.at(along), -left_of(edge.heading(along, 0.3))
    flat, tops = rows[:, :2], rows[:, 2]
    size = smoothstep(0, 0.7, tops - ground.heights_at(flat + 0.2 * outward))
    tongues = smoothstep(-0.4, 0.8, waves(key, flat, 2.3) + 0.6 * waves(key + 1, flat, 0.7))
    scale = np.sqrt(rows[:, 3] / 1.7)
    reach = scale * (0.3 + 0.3 * tongues)
    droop = scale * size * (0.14 + 0.42 * tongues + 0.07 * (np.arange(len(along)) % 2))
    out, down = np.array([(1, 1.0), (0.88, 0.5), (0.55, 0.13), (0, -0.01), (-0.5, 0.02)]).T[
        ..., None
    ]
    places = flat + outward * (out * reach)[..., None]
    # Where the cliff runs out, it dips into the ground.
    return sheet(lifted(places, tops - down * (droop + 0.1 * (1 - size))))


def grassed(turf: Mesh, ground: Ground, greens: Array) -> Mesh:
    """A cliff's turf, with the attributes that the ground's material reads."""
    colours = ground.sample(greens, turf.positions[:, :2])
    return turf.given(colour=rgba(colours), openness=np.ones(len(colours)))
