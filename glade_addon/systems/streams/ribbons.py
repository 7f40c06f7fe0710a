"""The two meshes that run the length of a stream: its water and its banks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, lifted, smoothstep
from ...geometry.mesh import Mesh, grid_quads, joined
from ...place.footprints import REACH, Footprint, Level, distance_to
from ...place.ground import Ground
from ...place.kinds import WATER, mask_of
from ..water.basins import widening
from ..water.shapes import depth_of
from .banks import RISE, backs_of, bank_heights, is_in_other_water, shingle_bars
from .levels import pool_length
from .runs import STEP, Current, Run, current_of, sampled

# The angles through which a row swings to close each end.
_CAP = np.radians([90, 68, 45, 22])
# Metres by which one sheet of water lies over another that it joins.
_OVER = 0.007
# Waters whose levels are closer than this are one.
_SAME_LEVEL = 0.08
# Metres across a face of a bank. A wider one could span a brook that passes by.
_WIDEST_FACE = 0.8


@dataclass(frozen=True)
class Ribbon:
    """Points round a run, indexed [row, column] from its right bank to its left."""

    run: Run
    # The station of each row. Those that close the ends repeat the first and the last.
    stations: Array
    points: Array

    @classmethod
    def beside(cls, run: Run, offsets: Array) -> "Ribbon":
        """A strip on one side, which swings half way round each end.

        `offsets` are metres to the left of the middle, indexed [station, column].
        """
        stations = np.pad(np.arange(len(run)), len(_CAP), "edge")
        swing = np.r_[-_CAP, np.zeros(len(run)), _CAP[::-1]][:, None]
        offsets = offsets[stations]
        return cls._placed(run, stations, offsets * np.cos(swing), np.abs(offsets) * np.sin(swing))

    @classmethod
    def across(cls, run: Run, offsets: Array) -> "Ribbon":
        """A strip from one side to the other, whose rows shorten to round its ends."""
        stations, ahead = np.pad(np.arange(len(run)), len(_CAP), "edge"), np.zeros(len(run))
        first, last = (
            np.r_[run.halves[end] * np.array([0.4, 0.75, 1]), offsets[end, -1] - 0.03]
            for end in (0, -1)
        )
        offsets, ahead = offsets[stations], np.r_[-first[::-1], ahead, last][:, None]
        shortened = offsets * np.sqrt(1 - (ahead / offsets[:, -1:]) ** 2)
        return cls._placed(run, stations, shortened, ahead)

    @classmethod
    def _placed(cls, run: Run, stations: Array, left: Array, ahead: Array) -> "Ribbon":
        centres, lefts, headings = (
            v[stations, None] for v in (run.centres, run.lefts, run.headings)
        )
        return cls(run, stations, centres + lefts * left[..., None] + headings * ahead[..., None])

    @property
    def flat(self) -> Array:
        return self.points.reshape(-1, 2)

    def spread(self, values: Array) -> Array:
        """A value for each point, from one for each station."""
        return values[self.stations].repeat(self.points.shape[1], axis=0)

    def mesh(
        self, heights: Array, is_shown: Array, is_clear: Array | None = None, **attributes: Array
    ) -> Mesh:
        """The quads that have a point that `is_shown`, and only points that are clear."""
        quads = grid_quads(*self.points.shape[:2])[:, ::-1]
        if is_clear is not None:
            quads = quads[is_clear[quads].all(axis=1)]
        return Mesh(lifted(self.flat, heights), [quads], attributes).where(is_shown)


def water_mesh(
    stream: Footprint, ground: Ground, stones: Array, drops: Sequence[tuple[str, int, int, int]]
) -> Mesh:
    """The mesh of a stream's water.

    `stones` has rows of x, y, z and radius. `drops` are the falls and rapids that it shows.
    """
    current, sheets = current_of(stream), []
    others = _other_waters(stream, ground)
    count = sum(map(len, current.runs))
    for index, run in enumerate(current.runs):
        ribbon = Ribbon.across(run, _water_offsets(run))
        own = [(rule, top, foot) for rule, at, top, foot in drops if at == index]
        first = sum(map(len, current.runs[:index]))
        values = _shading(stream, ribbon, first, others, ground)
        values["foam"] = np.maximum(_white_water(ribbon, own), _wakes(ribbon, stones))
        # Where it crosses itself, the upper reach lies a hair over the lower.
        before = first + np.arange(len(run))
        lift = _OVER * (min(current.tier, 3) - 0.5 * before / count)
        sheets.append(ribbon.mesh(ribbon.spread(run.levels + lift), values["merge"] < 1, **values))
    return joined(sheets)


def _water_offsets(run: Run) -> Array:
    """The offsets of the water's columns across a stream. Its rim is hidden in the banks."""
    half = run.halves[:, None]
    inner = half * np.sin(np.linspace(-1.2, 1.2, 2 * int(np.clip(3.5 * half.mean(), 2, 10)) + 1))
    rim = half + 0.3 + widening(half, run.spacing[:, None])
    for lip, foot in run.falls:
        # A wider one would show beside the fall's sheet.
        rim[lip : foot + 1] = half[lip : foot + 1] + 0.15
    return np.hstack([-rim, inner / np.sin(1.2), rim])


def _depth(stream: Footprint, points: Array) -> tuple[Array, Array, Array]:
    """How deep the water looks at 2D points, how far they are outside it, and their stations."""
    current, (x, y) = current_of(stream), points.T
    outside, stations = current.locate(points)
    half = sampled([run.halves for run in current.runs], stations)
    shoals = 1 + 0.42 * np.sin(0.9 * x + 0.5 * y + np.sin(0.7 * y)) * np.sin(0.43 * x - 0.8 * y)
    inward = -(outside + shingle_bars(points, half)) / np.minimum(half, 3)
    shelving = np.where(inward > 0, np.tanh(0.5 * inward + 0.7 * inward**2), inward.clip(-1))
    return stream.settings.depth * shelving * shoals, outside, stations


def _shading(
    stream: Footprint, ribbon: Ribbon, first: int, others: Sequence[Footprint], ground: Ground
) -> dict[str, Array]:
    """What the material reads, but for foam. Waters that overlap agree on their depth.

    `first` is the number of the ribbon's first station among all of the stream's.
    """
    run, points, current = ribbon.run, ribbon.flat, current_of(stream)
    depth, outside, stations = _depth(stream, points)
    level, half = ribbon.spread(run.levels), ribbon.spread(run.halves)
    calm, merge = np.zeros((2, len(points)))
    for other in others:
        rows = other.rows_within(points)
        if isinstance(other.profile, Level):
            shore = other.shape.distance(points[rows])
            shore[np.abs(other.profile.height - level[rows]) > _SAME_LEVEL] = REACH
            calm[rows] = np.maximum(calm[rows], smoothstep(2.5, -0.6, shore))
            bed = level[rows] - ground.heights_at(points[rows])
            bed = np.maximum(bed, depth_of(other, shore))
            depth[rows] += (np.maximum(bed, depth[rows]) - depth[rows]) * smoothstep(
                1.5, 0.3, shore
            )
            if other.settings.sea:
                # It runs thin over the sand, as the wash does.
                is_low = smoothstep(1, 0.3, level[rows] - other.profile.height)
                thinning = is_low * smoothstep(REACH, 1, other.shape.distance(points[rows]))
                depth[rows] *= 1 - 0.75 * thinning
                calm[rows] *= 1 - 0.7 * thinning
            fraying = smoothstep(0.2, -2.2 - 0.6 * half[rows], shore)
        else:
            theirs, shore, beside = _depth(other, points[rows])
            their_level = sampled([each.levels for each in current_of(other).runs], beside)
            shore[np.abs(their_level - level[rows]) > _SAME_LEVEL + 0.1 * (shore < 0)] = REACH
            depth[rows] = np.where(shore < 0.5, np.maximum(depth[rows], theirs), depth[rows])
            if current_of(other).tier >= current.tier:
                continue
            fraying = smoothstep(0.1, -1.2, shore)
        at_edge = smoothstep(0.25, -0.15, shore) * smoothstep(-0.6, 0, outside[rows] / half[rows])
        merge[rows] = np.max([merge[rows], fraying, at_edge], axis=0)

    away, heading = points - ribbon.spread(run.centres), ribbon.spread(run.headings)
    sideways = (away * ribbon.spread(run.lefts)).sum(axis=1)
    # Along the slope, or the ripples would be stretched down it.
    travelled = np.r_[0, np.cumsum(np.hypot(np.diff(run.along), np.diff(run.levels)))]
    along = ribbon.spread(travelled) + (away * heading).sum(axis=1)
    # Where it crosses itself, the upper reach frays out past its own edge.
    beyond = np.hypot(*away.T) - half
    is_over = smoothstep(0.1, 0.5, beyond - outside) * smoothstep(0.1, -0.2, outside)
    merge = np.maximum(
        merge, is_over * (stations > first + ribbon.spread(np.arange(len(run))) + 12)
    )
    speed = current.speed * ribbon.spread(run.haste) * (1 - 0.55 * calm)
    speed *= 1 - 0.45 * np.minimum((sideways / half) ** 2, 1)
    return {
        "depth": depth,
        "calm": calm,
        "merge": merge,
        "course": np.c_[along, sideways + 1.7 * (stream.id % 8), np.zeros(len(along))],
        "flow": lifted(heading * speed[:, None], 0),
    }


def _white_water(ribbon: Ribbon, drops: Sequence[tuple[str, int, int]]) -> Array:
    """Foam on rapids and under falls, which thins as it is carried off."""
    run = ribbon.run
    foam = np.zeros(len(run))
    for rule, first, last in drops:
        past, is_fall = run.along - run.along[last], rule == "waterfall"
        length = pool_length(run.halves[last])
        if is_fall:
            own = np.interp(past, (0, 0.3 * length, length, 3 * length), (1.1, 0.7, 0.32, 0))
            own[: first + 1] = 0
        else:
            steps = 0.1 * np.sin(2.6 * run.along)
            own = np.minimum(0.26 + 0.5 * np.r_[run.slopes, 0], 0.52) + steps
            own *= smoothstep(-1, 1, run.along - run.along[first]) * smoothstep(5, 0, past)
        foam = np.maximum(foam, own)
    away = np.hypot(*(ribbon.flat - ribbon.spread(run.centres)).T) / ribbon.spread(run.halves)
    return ribbon.spread(foam) * (1 - 0.35 * np.minimum(away, 1) ** 2)


def _wakes(ribbon: Ribbon, stones: Array) -> Array:
    """Foam round each stone, and in a tail behind it."""
    run, (count, columns) = ribbon.run, ribbon.points.shape[:2]
    outside, stations = run.locate(stones[:, :2])
    is_wet = outside < -0.3 * stones[:, 3]
    stones, stations = stones[is_wet], stations[is_wet].round().astype(np.intp)
    rows = (stations[:, None] + len(_CAP) + np.arange(-3, int(4 / STEP))).clip(0, count - 1)
    away = (ribbon.points[rows] - stones[:, None, None, :2]) / (
        stones[:, 3, None, None, None] + 0.1
    )
    behind, beside = (
        np.einsum("srcd,sd->src", away, v[stations]) for v in (run.headings, run.lefts)
    )
    collar = 0.66 * smoothstep(1.6, 0.7, np.hypot(behind, beside))
    tail = 0.56 * smoothstep(9, 0, behind) * (behind > 0) * smoothstep(1.5, 0.4, np.abs(beside))
    foam = np.zeros((count, columns))
    np.maximum.at(foam, rows, np.maximum(collar, tail))
    return foam.ravel()


def bank_mesh(stream: Footprint, ground: Ground) -> Mesh:
    """A stream's banks, whose `depth` is how far each point is inside all the water there."""
    current, others, parts = current_of(stream), _other_waters(stream, ground), []
    for run in current.runs:
        backs, half = backs_of(run), run.halves[:, None]
        beyond = [np.tile(RISE[:, 0], (len(run), 1))]
        for near, far in ((RISE[-1, 0], backs[:, 0]), backs.T[:2]):
            steps = int(np.ceil((far - near).max() / _WIDEST_FACE))
            beyond.append(np.linspace(near, far, steps + 1, axis=1)[:, 1:])
        left = np.maximum(half + np.hstack(beyond), 0.02)
        for offsets in (left, -left[:, ::-1]):
            ribbon = Ribbon.beside(run, offsets)
            own, points = (np.abs(offsets) - half)[ribbon.stations].ravel(), ribbon.flat
            outside = _outside_all(current, points, own)
            outside += shingle_bars(points, ribbon.spread(run.halves))
            outside = np.minimum(outside, distance_to(others, points))
            heights = ribbon.spread(run.levels) + bank_heights(own, outside, ribbon.spread(backs))
            is_clear = ~is_in_other_water(own, outside)
            parts.append(ribbon.mesh(heights, outside > -0.1, is_clear, depth=-outside))
    return joined(parts)


def _other_waters(stream: Footprint, ground: Ground) -> list[Footprint]:
    return [each for each in ground.neighbours(stream) if mask_of(each) == WATER]


def _outside_all(current: Current, points: Array, own: Array) -> Array:
    """The distance from a bank's `own` water, unless another reach of the stream is nearer."""
    nearest = current.locate(points)[0]
    return np.where(nearest < own - 0.15, nearest, own)
