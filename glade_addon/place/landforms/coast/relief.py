"""The heights of a coast. The sea's level is zero."""

import numpy as np

from ....geometry.maths import Array, smoothstep
from ....geometry.noise import grid_noise
from ...horizon import Country, far_ranges, outside_of
from ...settings import Terrain
from .plan import USUAL_SIZE, CoastPlan, Lobe, plan_coast

COUNTRY = Country(1.7, 620, woods=0.42, wood_size=120, species=(1.0, 0.5, 0.3), turfed=0.8)
# Metres from a cliff's foot to its brink, and the depth of the open sea.
_FACE, _DEEPEST = 3.8, 18.0
_BEACH_SLOPE, _VALLEY_SLOPE = 0.062, 0.16


def heights(seed: int, terrain: Terrain, axis: Array, with_ranges: bool = True) -> Array:
    # A very large land has more coast, and not a larger cove.
    plan, scale = plan_coast(seed), min(terrain.size / USUAL_SIZE, 2.5)
    steps = (axis / scale).astype(np.float32)
    points = (steps + 1j * steps[:, None]) * np.complex64(1j / plan.seaward)
    afar = np.maximum(np.abs(points) - 0.6 * USUAL_SIZE, 0)

    def noise(use: str, size: float, octaves: int = 2) -> Array:
        return grid_noise(seed, f"coast/{use}", steps / size, octaves)

    # From the head of the cove: how far inland, and how far to the side of its valley.
    head = points - (plan.cove - 1j * plan.cove_radius)
    up = _ramp(-head.imag, 14)
    aside = np.abs(head.real - plan.slant * up - 9 * np.sin(up / 24) * np.sign(plan.slant))
    exposed = smoothstep(0.8, 1.7, np.abs(head) / plan.cove_radius)
    # Far out the cells are long and thin, and would draw small forms out into ribs.
    coarse = smoothstep(30, 130, outside_of(axis, terrain.size / 2) / scale)
    ragged = (noise("geos", 26) * 7 + noise("buttresses", 8, 1) * 2.2) * (1 - coarse)
    ragged += noise("coves", 85, 1) * 42 * coarse
    bays = smoothstep(0, 260, afar) * 170 * noise("bays", 300, 3)
    inland, top = _mainland(plan, points, bays)
    inland += ragged * (0.15 + 0.85 * exposed)
    top = top * (1 + 0.5 * noise("downs", 80)) + 1.6 * noise("hummocks", 21) * (1 - coarse)
    moors = noise("moors", 120)
    top += 16 * smoothstep(15, 170, inland) * (1 + moors) + 0.012 * np.minimum(afar, 900)

    face = max(_FACE / scale, 1.5) + 0.05 * np.maximum(
        np.abs(points) - 0.7 * terrain.size / scale, 0
    )
    land = top * _cliff(inland, face)
    wide = plan.cove_radius * (0.1 + 0.68 * smoothstep(65, 5, up))
    valley = _BEACH_SLOPE * inland + (_VALLEY_SLOPE - _BEACH_SLOPE) * _ramp(inland - 15, 5)
    valley += 0.46 * _ramp(aside - wide, 8) + 0.6 * _ramp(head.imag - 0.55 * plan.cove_radius, 8)
    valley += smoothstep(14, 40, inland) * 1.5 * noise("dunes", 15)
    land = _least(land, valley, 1e-3 + 4 * smoothstep(2, 18, inland))

    offshore = -inland
    for island in plan.islands:
        away = _within(island, points)[0] + ragged * min(island.radii[0] / 22, 1.6) * (
            1 - 0.6 * coarse
        )
        knoll = smoothstep(0, island.radii[0], away)
        crest = _cliff(away, np.minimum(face, 0.62 * island.radii[0])) / 0.82 * (0.8 + 0.1 * knoll)
        # A large island is a hill on low cliffs.
        hill = smoothstep(10, 35, island.radii[0]) * (1 - knoll * (1.1 + moors))
        land = np.where(away > 0, np.maximum(land, island.height * crest * (1 - 0.65 * hill)), land)
        offshore = np.minimum(offshore, -away)
    # The cove shelves gently over sand. Under a cliff the water is deep at once.
    sheltered = smoothstep(2.1, 0.7, np.abs(head) / plan.cove_radius)
    bed = (0.13 - 0.075 * sheltered) * offshore * (1 + 0.7 * noise("banks", 34))
    bed += 1.5 * smoothstep(0, 3, offshore) * exposed
    # Where a cliff is one cell wide it goes on down under the sea, or the waterline would be steps.
    bed += coarse * 0.7 * top * offshore / face
    near = np.where(offshore > 0, -_DEEPEST * np.tanh(bed / _DEEPEST), np.maximum(land, 0))
    ranges = far_ranges(seed, terrain, axis, COUNTRY) if with_ranges else 0.0
    return (near * min(scale, scale**0.4) + ranges * smoothstep(10, 300, inland)).astype(float)


def _mainland(plan: CoastPlan, points: Array, bays: Array) -> tuple[Array, Array]:
    """How far inland each point is, and the height of the cliff tops there."""
    wing = np.where(np.real(points) < 0, *plan.wings) * smoothstep(90, 800, np.abs(np.real(points)))
    wing += np.where(np.real(points) < 0, *plan.flanks) * smoothstep(
        60, 150, np.abs(np.real(points))
    )
    inland = plan.shore + wing + bays - np.imag(points)
    top = np.full(points.shape, plan.height, np.float32)
    for headland in plan.headlands:
        within, along = _within(headland, points)
        top += (headland.height - top) * along * smoothstep(-14, 4, within)
        inland = -_least(-inland, -within, 12)
    mouth = Lobe(plan.cove, plan.cove + 45j, (plan.cove_radius, 0.6 * plan.cove_radius), 0)
    return _least(inland, -_within(mouth, points)[0], 8), top


def _within(lobe: Lobe, points: Array) -> tuple[Array, Array]:
    """How far inside a lobe each point is, and how far along it, from 0 to 1."""
    span, offsets = complex(lobe.tip - lobe.root), points - complex(lobe.root)
    along = (offsets / span).real.clip(0, 1)
    root, tip = map(float, lobe.radii)
    return root + (tip - root) * along - np.abs(offsets - span * along), along


def _cliff(inland: Array, face: Array) -> Array:
    """The share of its height that land has so far in: a steep face, and a rounded brow."""
    rise = np.clip(inland / face, 0, 1)
    return 0.41 * (rise + smoothstep(0, 1, rise)) + 0.18 * (1 - np.exp(-np.maximum(inland, 0) / 9))


def _ramp(values: Array, ease: float) -> Array:
    """The values where they are above zero, with the corner rounded over `ease`."""
    return np.where(values > ease, values, np.maximum(values + ease, 0) ** 2 / (4 * ease))


def _least(first: Array, second: Array, ease: float | Array) -> Array:
    """The lesser of two, with the crease rounded where they are within `ease`."""
    near = np.maximum(ease - np.abs(first - second), 0)
    return np.minimum(first, second) - near * near / (4 * ease)
