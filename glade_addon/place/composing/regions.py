"""Outlines round parts of a map, and the areas that give them a biome."""

import numpy as np

from ...geometry.distances import area_within, is_inside, lengths_along
from ...geometry.grids import blurred
from ...geometry.maths import Array, smoothstep
from ...geometry.tracks import Track
from ...recipe.lists import LONGEST
from .draft import Draft
from .sites import STAGE_RADIUS
from .survey import Survey

# Metres past the square to which an outline reaches, so that its biome does not fade at the edge.
_OVERHANG = 12.0
# Metres of curve past which a plan gets no more areas, so that the artist has some left to draw.
_LONGEST = 0.7 * LONGEST


def cover(
    draft: Draft,
    name: str,
    biome: str,
    where: Array,
    woods: float = 0.0,
    most: int = 6,
    least_area: float = 150.0,
) -> Array:
    """Add an area of a biome over each of the `most` largest parts where a map is true.

    They are called "Wood", "Wood 2" and so on. `woods` is how much of the sky the biome's crowns
    cover. Return a map of what was covered.
    """
    survey = draft.survey
    covered = np.zeros(where.shape, bool)
    # On a wide land, it takes ever simpler outlines until they are short enough.
    for rounds in (2, 12, 40, 120):
        share = blurred(where.astype(float), rounds)
        level = 0.5 if rounds == 2 else float(np.quantile(share, 1 - where.mean()))
        parts = outlines(survey, share - level, least_area)[:most]
        length = sum(lengths_along(ring)[-1] for rings in parts for ring in rings)
        if draft.length + length <= _LONGEST:
            break
    for number, rings in enumerate(parts, 1):
        if draft.length + sum(lengths_along(ring)[-1] for ring in rings) > _LONGEST:
            continue
        draft.add_outlines("area", numbered(name, number), rings, biome=biome)
        covered |= is_inside(map(_closed, rings), survey.points).reshape(where.shape)
    # A smaller area has the first claim, so one without trees is a gap in a wood.
    np.copyto(draft.woods, woods, where=covered)
    if draft.stage is not None:
        draft.woods[survey.away_from(draft.stage) < STAGE_RADIUS] = 0
    return covered


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} {number}"


def top_share(values: Array, share: float, among: Array | None = None) -> Array:
    """A map of where the highest `share` of the values are, of all or of those `among`."""
    among = np.ones(values.shape, bool) if among is None else among
    if not among.any():
        return among
    return among & (values > np.quantile(values[among], 1 - np.clip(share, 0, 1)))


def wetness(draft: Draft) -> Array:
    """A map from 0 to 1, which is highest on level ground by water, and in hollows."""
    hollow = blurred(draft.heights, 10) - draft.heights
    by_water = smoothstep(16, 0, draft.to_water) * smoothstep(0.25, 0.04, draft.grades)
    return np.maximum(by_water, 0.6 * smoothstep(0, 0.25 * draft.survey.spacing, hollow))


def outlines(survey: Survey, values: Array, least_area: float) -> list[list[Array]]:
    """Each part of the square where a map is above zero, the largest first.

    A part is its outline and then its holes, as 2D points. Smaller parts and holes are left out.
    """
    axis = np.r_[-survey.half - _OVERHANG - 1, survey.axis, survey.half + _OVERHANG + 1]
    axis = np.insert(axis, [1, -1], [-survey.half - _OVERHANG, survey.half + _OVERHANG])
    wide = np.pad(np.pad(values, 1, mode="edge"), 1, constant_values=-1)
    parts = parts_of(axis, wide, least_area)
    return [[_thinned(ring, 2.5 * survey.spacing) for ring in part] for part in parts]


def parts_of(axis: Array, values: Array, least_area: float) -> list[list[Array]]:
    """As `outlines`, unthinned, for a map on any axis that is below zero all round its edge."""
    rings = [(ring, area_within(ring)) for ring in _contours(axis, values)]
    rings = sorted((r for r in rings if abs(r[1]) >= least_area), key=lambda r: -abs(r[1]))
    parts = [[ring] for ring, area in rings if area > 0]
    for hole in (ring for ring, area in rings if area < 0):
        next(p for p in parts[::-1] if is_inside(p[:1], hole[:1])[0]).append(hole)
    return parts


def _contours(axis: Array, values: Array) -> list[Array]:
    """The closed lines on which a map is zero, with what is above zero on their left."""
    inside = values > 0
    corners = [inside[:-1, :-1], inside[:-1, 1:], inside[1:, 1:], inside[1:, :-1]]
    nodes = np.arange(values.size).reshape(values.shape)
    count = np.sum(corners, axis=0)
    firsts = nodes[:-1, :-1][(count > 0) & (count < 4)]
    # Each cell's corners, anticlockwise. A crossing is its pair of nodes, the inside one first.
    cells = firsts[:, None] + [0, 1, len(axis) + 1, len(axis)]
    onward: dict[tuple[int, int], tuple[int, int]] = {}
    for cell, flags in zip(cells.tolist(), inside.take(cells).tolist(), strict=True):
        for corner in range(4):
            if flags[corner - 1] and not flags[corner]:
                back = corner - 1
                while flags[(back - 1) % 4]:
                    back -= 1
                onward[cell[corner - 1], cell[corner]] = cell[back % 4], cell[(back - 1) % 4]
    rings = []
    while onward:
        ring = [next(iter(onward))]
        while ring[-1] in onward:
            ring.append(onward.pop(ring[-1]))
        pairs = np.array(ring)
        within, without = values.take(pairs).T
        ends = axis[np.stack(np.divmod(pairs, len(axis))[::-1], axis=-1)]
        rings.append(
            ends[:, 0] + (ends[:, 1] - ends[:, 0]) * (within / (within - without))[:, None]
        )
    return rings


def _thinned(ring: Array, step: float) -> Array:
    length = lengths_along(ring)[-1]
    along = np.linspace(0, length, max(round(length / step), 8), endpoint=False)
    spread = np.array([-0.25, 0, 0.25])[:, None] * along[1]
    return Track(ring).at(along + spread).mean(axis=0)


def _closed(ring: Array) -> Array:
    return np.vstack([ring, ring[:1]])
