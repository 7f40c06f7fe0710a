"""The highland's heights: a tarn in a basin, peaks behind it, and a valley that falls away."""

import numpy as np

from ....geometry.maths import Array, smoothstep, stream
from ....geometry.noise import cellular, grid_noise
from ...horizon import Country, eroded_shape, far_ranges
from ...settings import Terrain
from .massif import LEAST_REACH, Massif, Peak, massif_of

COUNTRY = Country(8, 1150, sharpness=1, woods=0.5, species=(0, 0, 1), is_alpine=True)


def heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    """The tarn's water would stand at about 0."""
    half = terrain.size / 2
    massif, reach = massif_of(seed, half), max(half, LEAST_REACH)
    shapes: dict[bytes, Array] = {}

    def shape(grid: Array) -> Array:
        if (key := grid.tobytes()) not in shapes:
            shapes[key] = _uneroded(seed, terrain, massif, grid)
        return shapes[key]

    def amount(grid: Array) -> Array:
        return 0.1 + 0.3 * smoothstep(0.01 * reach, 0.2 * reach, shape(grid))

    land = eroded_shape(seed, axis, shape, 1.7 * reach, amount)
    land += _aretes(seed, axis, reach) * smoothstep(0.07 * reach, 0.3 * reach, land)
    x, y = _wandering(seed, axis, half)
    # The far ranges leave the valley open.
    down, across = _in_valley(massif, x, y, reach)
    is_open = smoothstep(0, reach, down) * smoothstep(2.2 * reach, 0.3 * reach, across)
    ranges = far_ranges(seed, terrain, axis, COUNTRY) * (reach / 320) ** 0.5
    land += ranges * (1 - is_open * smoothstep(reach + 1800, reach + 600, down))
    # Erosion would have drained the tarn, so its bed is dug afterwards.
    shore, deep = _off_shore(massif, x, y) / half, 0.016 * half
    # The valley's notch in its rim sets its level.
    notch = np.exp(-((across / (0.09 * half)) ** 2)) * smoothstep(0, 0.1 * half, down)
    bed = deep * np.tanh(shore / 0.035) * np.where(shore > 0, 0.55 - 0.35 * notch, 1)
    return bed + (land - bed) * smoothstep(0, 0.16, shore)


def _uneroded(seed: int, terrain: Terrain, massif: Massif, axis: Array) -> Array:
    half = terrain.size / 2
    reach, (x, y) = max(half, LEAST_REACH), _wandering(seed, axis, half)

    def noise(name: str, width: float, octaves: int) -> Array:
        return grid_noise(seed, f"highland {name}", axis / (width * reach), octaves)

    shore = np.maximum(_off_shore(massif, x, y), 0)
    bent = x + 0.06 * reach * noise("east", 0.45, 2), y + 0.06 * reach * noise("north", 0.45, 2)
    peaks = _mountains(massif, *bent) * smoothstep(0, 0.3 * half, shore)
    spurs = 0.33 - 1.4 * np.abs(noise("spurs", 0.36, 3))
    peaks += spurs * 0.05 * reach * smoothstep(0, 0.25 * reach, peaks)
    knolls = smoothstep(-0.3, 0.6, noise("knolls", 0.3, 3)) * terrain.relief / Terrain.relief
    basin = half * (0.012 + 0.07 * np.tanh(shore / half)) + 0.045 * reach * knolls * np.tanh(
        shore / (0.25 * half)
    )
    land = basin + peaks * terrain.hills / Terrain.hills
    # The valley's floor drops from the tarn's lip.
    down, across = _in_valley(massif, x, y, reach)
    floor = 0.006 * half - 0.16 * reach * np.tanh(np.maximum(shore - 0.1 * half, 0) / (1.5 * reach))
    width = 0.13 * half + 0.55 * np.minimum(shore, 2 * reach)
    return land + (floor - land) * np.exp(-((across / width) ** 1.6)) * smoothstep(
        0, 0.1 * half, down
    )


def _aretes(seed: int, axis: Array, reach: float) -> Array:
    """Metres to add to a mountain: bowls that meet in sharp crests, which part light from shade."""
    rng, near = stream(seed, "aretes"), np.flatnonzero(np.abs(axis) < 1.9 * reach)
    steps, found = (axis[near] / (4 * reach)).astype(np.float32), np.zeros((len(axis),) * 2)
    for cells, depth in ((15, 0.125), (44, 0.04)):
        away = cellular(rng, steps[None], steps[:, None], cells, cells)[0]
        found[np.ix_(near, near)] += depth * reach * (away - 0.45)
    inside = smoothstep(1.9 * reach, 1.5 * reach, np.abs(axis))
    return found * inside * inside[:, None]


def _wandering(seed: int, axis: Array, half: float) -> tuple[Array, Array]:
    """Maps of x and y, a little bent, so that no shore is a true circle."""
    east, north = (grid_noise(seed, f"tarn {way}", axis / (0.2 * half), 2) for way in "xy")
    return axis + 0.06 * half * east, axis[:, None] + 0.06 * half * north


def _off_shore(massif: Massif, x: Array, y: Array) -> Array:
    """Metres outside the tarn."""
    pools = np.min([np.hypot(x - a, y - b) - radius for a, b, radius in massif.pools], axis=0)
    for a, b, radius in massif.islands:
        pools = np.maximum(pools, radius - np.hypot(x - a, y - b))
    return pools


def _in_valley(massif: Massif, x: Array, y: Array, reach: float) -> tuple[Array, Array]:
    """Metres down the valley from the tarn's last pool, and to the side of its middle."""
    last = massif.pools[(massif.pools[:, :2] @ massif.outflow + massif.pools[:, 2]).argmax()]
    (east, north), x, y = massif.outflow, x - last[0], y - last[1]
    down = x * east + y * north
    swing = 0.22 * reach * massif.swing * np.sin(down / (0.42 * reach))
    return down, np.abs(y * east - x * north - swing)


def _mountains(massif: Massif, x: Array, y: Array) -> Array:
    forms = [_horn(peak, x, y) for peak in massif.peaks]
    for index, peak in enumerate(massif.peaks[1:], 1):
        other = min(massif.peaks[:index], key=lambda p: float(np.hypot(*(p.centre - peak.centre))))
        forms.append(_ridge(peak, other, massif.saddle, x, y))
    return np.max(forms, axis=0)


def _horn(peak: Peak, x: Array, y: Array) -> Array:
    x, y = x - peak.centre[0], y - peak.centre[1]
    out = np.max([x * east + y * north for east, north in peak.faces], axis=0)
    rise = np.maximum(1 - out, 0) ** peak.sweep
    return peak.height * np.minimum(rise, 1 - peak.table + 0.12 * (rise - 1 + peak.table))


def _ridge(first: Peak, second: Peak, saddle: float, x: Array, y: Array) -> Array:
    span, x, y = second.centre - first.centre, x - first.centre[0], y - first.centre[1]
    along = ((x * span[0] + y * span[1]) / (span @ span)).clip(0, 1)
    lower = min(peak.height * (1 - peak.table) for peak in (first, second))
    crest = lower * saddle * (0.92 + 0.4 * (along - 0.5) ** 2)
    away = np.hypot(x - along * span[0], y - along * span[1])
    return crest * np.maximum(1 - away / (1.35 * lower * saddle + 0.15 * np.hypot(*span)), 0) ** 1.3
