"""The land beyond the square: its grid, and the ranges that lead out to the horizon."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..geometry.grids import blurred, regridded, resized
from ..geometry.maths import Array, smoothstep
from ..geometry.noise import grid_noise
from .erosion import erode
from .fine_grid import across_triangles
from .relief import filled
from .settings import Terrain

# The steps of the grid from the square's edge to the horizon.
MARGIN = 96
# Metres from the square's edge to the end of the land: behind a ring of hills, and in open country.
NEAR_HORIZON, FAR_HORIZON = 800.0, 5000.0
# The landforms that such a ring closes in.
_ENCLOSED = ("clearing", "flat")
# Metres beyond the square past which haze hides any gully.
_ERODED = 2400.0

# Gives a map on the grid of any axis.
Shape = Callable[[Array], Array]


@dataclass(frozen=True)
class Country:
    """The character of a landform's far land. A landform gives its own the name `COUNTRY`."""

    # The ranges' height, as a share of Far Hills, and the metres from one to the next.
    height: float = 1.5
    width: float = 700.0
    # 0 gives rounded hills, and 1 peaks and ridges.
    sharpness: float = 0.2
    # The share of it that is wooded, and about how many metres wide a wood is.
    woods: float = 0.4
    wood_size: float = 190.0
    # How common oaks, birches and firs, or a draft's `wood_species`, are there, and how large.
    species: tuple[float, float, float] = (1.0, 0.5, 0.4)
    tree_size: float = 1.0
    # The share by which the trees of its oldest stands are larger, and of its youngest smaller.
    stands: float = 0.15
    # How strongly glades break up its woods, and the metres that they keep from a river.
    glades: float = 0.0
    banks: float = 0.0
    # Whether its heights have a tree line, scree and snow.
    is_alpine: bool = False
    # The grade up to which turf hides all rock.
    turfed: float = 0.0


def is_open(terrain: Terrain) -> bool:
    """Whether the land goes on for kilometres, and is not closed in by a ring of hills."""
    return terrain.landform not in _ENCLOSED


def horizon_of(terrain: Terrain) -> float:
    """The metres from the square's edge to the end of the land."""
    return FAR_HORIZON if is_open(terrain) else NEAR_HORIZON


def beyond_edge(terrain: Terrain) -> Array:
    """How far each line of the grid lies beyond the square's edge."""
    if not is_open(terrain):
        steps = np.geomspace(1, 70, MARGIN)
        return NEAR_HORIZON * np.cumsum(steps) / steps.sum()
    # Most lines are spent on the first kilometre, and the last few take long strides.
    along = np.arange(1, MARGIN + 1) / MARGIN
    return FAR_HORIZON * (0.024 * along + 0.3 * along**3 + 0.676 * along**26)


def outside_of(axis: Array, half: float) -> Array:
    """A map of the metres outside the square."""
    past = np.maximum(np.abs(axis) - half, 0)
    return np.hypot(past, past[:, None])


def eroded_shape(
    seed: int, axis: Array, shape: Shape, reach: float, amount: float | Shape, detail: float = 1.0
) -> Array:
    """A shape on the land's `axis`, eroded up to `reach` metres from the middle.

    It has the same valleys on any axis. They are cut on a grid with at least `detail` times as many
    nodes as the square has.
    """
    wanted = detail * len(axis[_square_of(axis)])
    grid = np.linspace(-reach, reach, next((n for n in (65, 129, 257) if n >= wanted), 513))
    land, inside = shape(grid), smoothstep(reach, 0.85 * reach, np.abs(grid))
    cut = erode(land, seed, amount(grid) if callable(amount) else amount) - land
    return shape(axis) + regridded(cut * inside * inside[:, None], grid, axis)


def far_ranges(seed: int, terrain: Terrain, axis: Array, country: Country) -> Array:
    """Eroded ranges to add to a landform's heights. They are 0 on the square."""
    return terrain.hills * country.height * _ranges(seed, terrain.size / 2, axis, country)


def round_map(seed: int, pictured: Array, axis: Array) -> Array:
    """A height map on the land's axis, with country of its own kind wherever it is NaN.

    High ground at its edge goes on as ranges, and its lowest ground, such as a sea, stays level.
    """
    square, is_known = _square_of(axis), ~np.isnan(pictured)
    own, inner = filled(pictured[square, square]), axis[square]
    floor, half, grid = own.min(), float(inner[-1]), np.linspace(inner[0], inner[-1], 65)
    coarse, outside = resized(own - floor, 65), outside_of(axis, half)
    broad, vague = (regridded(blurred(coarse, rounds), grid, axis) for rounds in (24, 200))
    rises = broad + (vague - broad) * smoothstep(0, half, outside)
    steepness = float(np.ptp(coarse)) / half
    country = Country(width=float(np.clip(1.6 * half, 250, 1500)), sharpness=min(2 * steepness, 1))
    ranges = _ranges(seed, half, axis, country) - 0.25 * smoothstep(0, country.width, outside)
    # The map's small forms are mirrored over that, or the land would turn smooth at its edge.
    under = np.stack([own - floor - broad[square, square], broad[square, square]], axis=-1)
    points = _mirrored(seed, axis, is_known)
    small, beneath = across_triangles(inner, lambda *at: under[at[0], at[1]], points).T
    small = (small * np.minimum(rises.ravel() / beneath.clip(1e-6), 1)).reshape(rises.shape)
    small *= smoothstep(0.2 * half + 10, 0.05 * half + 3, cell_widths(axis))
    return np.where(is_known, pictured, floor + np.maximum(rises * (1 + 2.4 * ranges) + small, 0))


def cell_widths(axis: Array) -> Array:
    """A map of the longer side of each cell. Any finer pattern would turn to speckle."""
    return np.maximum(steps := np.gradient(axis), steps[:, None])


def _mirrored(seed: int, axis: Array, is_known: Array) -> Array:
    """For each node, a 2D point in the known rectangle. The mirrors are bent, so none shows."""
    east, north = (max(float(np.abs(axis[is_known.any(axis=n)]).max()), 1e-3) for n in (0, 1))
    outside = np.hypot((np.abs(axis) - east).clip(0), (np.abs(axis) - north).clip(0)[:, None])
    reach = max(east, north)
    folded = []
    for name, at, edge in (("x", axis, east), ("y", axis[:, None], north)):
        bend = grid_noise(seed, f"mirror {name}", axis / reach, 1)
        at = at + 0.3 * reach * bend * smoothstep(0, 0.6 * reach, outside)
        folded.append(np.abs((at - edge) % (4 * edge) - 2 * edge) - edge)
    return np.stack(folded, axis=-1).reshape(-1, 2)


def _square_of(axis: Array) -> slice:
    """The even steps in the middle of an axis."""
    steps = np.diff(axis)
    middle = len(steps) // 2
    margin = int(np.flatnonzero(~np.isclose(steps[:middle], steps[middle])).max(initial=-1)) + 1
    return slice(margin, len(axis) - margin)


def _ranges(seed: int, half: float, axis: Array, country: Country) -> Array:
    """Heights from 0 to about 1."""

    def shape(axis: Array) -> Array:
        def noise(name: str, width: float, octaves: int) -> Array:
            return grid_noise(seed, f"far {name}", axis / (width * country.width), octaves)

        rounded = smoothstep(-0.55, 0.65, noise("hills", 0.8, 3))
        ridged = np.maximum(1 - 1.9 * np.abs(noise("ridges", 1.2, 2)), 0) ** 1.7
        ridged *= 1 - 0.9 * np.abs(noise("summits", 0.45, 2))
        forms = rounded + (ridged - rounded) * country.sharpness
        return forms * (0.85 + 0.7 * noise("massifs", 1.7, 1))

    outside, amount = outside_of(axis, half), 0.3 + 0.3 * country.sharpness
    # Each range stands higher than the one before, so that all show from the square.
    rise = 0.5 * smoothstep(0, 0.7 * country.width, outside) + 0.6 * smoothstep(300, 1900, outside)
    # The last cells are too wide for hills.
    rise *= smoothstep(FAR_HORIZON, _ERODED, outside)
    eroded = np.maximum(eroded_shape(seed, axis, shape, half + _ERODED, amount, 0.7), 0)
    # Far out the cells are long and thin, and would draw small forms out into a comb.
    grid = np.linspace(-half - _ERODED, half + _ERODED, 129)
    broad = regridded(blurred(regridded(eroded, axis, grid), 2), grid, axis)
    return (eroded + (broad - eroded) * smoothstep(600, 1200, outside)) * rise
