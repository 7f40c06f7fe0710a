"""What covers an open country: its far woods, and the rock, scree and snow of its high ground."""

from dataclasses import dataclass

import numpy as np

from ..geometry.grids import blurred, grades, regridded
from ..geometry.maths import Array, smoothstep
from ..geometry.noise import grid_noise
from .composing.survey import Survey
from .horizon import Country, cell_widths, outside_of

# Metres. Lower hills than this reach neither line.
_LEAST_MOUNTAIN = 110.0
# Metres round the end of a river or a path, over which its trees stand.
GROVE = 45.0
# Metres: about how wide and long the tongues of wood and meadow are that cross the square's edge.
_TONGUE = 38.0
# Metres from one glade of a far forest to the next.
_GLADE = 105.0
# The metres that scree slides at each step.
_SLIDE = 6.0
# Metres of land that shelter a tree from the sea, and how far past the square that is judged.
_SHELTER, _SEA_SEEN = 85.0, 900.0


@dataclass(frozen=True)
class Lines:
    """The heights at which the land's low ground lies, its trees end and its snow begins."""

    foot: float
    trees: float
    snow: float


def lines_of(survey: Survey, country: Country, peak_snow: float = 1.0) -> Lines:
    """They go by the highest peak on or by the square. Only an alpine country reaches them."""
    foot = float(np.quantile(survey.heights, 0.3))
    is_near = outside_of(survey.far_axis, survey.half) <= (not survey.is_own) * survey.half / 2
    rise = max(float(survey.far_heights[is_near].max()) - foot, _LEAST_MOUNTAIN)
    if not country.is_alpine:
        return Lines(foot, 1e6, 2e6)
    return Lines(
        foot, foot + 0.27 * rise, foot + (1 - 0.5 * peak_snow) * rise if peak_snow else 2e6
    )


def hollowness(axis: Array, heights: Array, rounds: int) -> Array:
    """A map from -1 on a ridge to 1 in a gully. More `rounds` find broader ones."""
    north, east = np.gradient(heights, axis, axis)
    north, east = (
        blurred(each / np.sqrt(1 + north**2 + east**2), rounds) for each in (north, east)
    )
    bend = np.gradient(north, axis, axis=0) + np.gradient(east, axis, axis=1)
    cells = np.gradient(axis)
    return np.tanh(bend * (cells + cells[:, None]) * 2.2 * np.sqrt(rounds))


def far_cover(
    seed: int,
    axis: Array,
    heights: Array,
    survey: Survey,
    woods: Array,
    country: Country,
    ends: Array,
) -> Array:
    """A map of where the far land is wooded. It is 0 only where no tree could stand.

    The survey's `woods` run on into it, and a wood hides each of the 2D points `ends`.
    """
    outside, grade = outside_of(axis, survey.half), grades(heights, axis)
    noise = grid_noise(seed, "far cover", axis / country.wood_size, 3)
    # Woods keep to slopes, and leave level ground to meadows.
    liking = noise + 0.5 * (np.minimum(grade, 0.4) - 0.15) + 1.1 * (country.woods - 0.5)
    wooded = smoothstep(0.15, 0.45, woods)
    within, along_edge = (regridded(blurred(wooded, n), survey.axis, axis) - 0.5 for n in (2, 90))
    # A gap at the edge would otherwise run straight out, as wide as it began.
    at_edge = within + (0.6 * along_edge - within) * smoothstep(10, 45, outside + 50 * noise)
    liking += (0.9 * at_edge + 0.5 * noise - liking) * smoothstep(
        0.8 * country.wood_size, 0, outside
    )
    to_end = np.full(outside.shape, np.inf)
    for x, y in ends:
        np.minimum(to_end, np.hypot(axis - x, axis[:, None] - y), out=to_end)
    liking += 1.5 * smoothstep(2.2 * GROVE, 0.6 * GROVE, to_end)
    # Meadows and woods both cross the edge in tongues, or their border would show the square.
    tongues = grid_noise(seed, "far tongues", axis / _TONGUE, 2)
    reach = _TONGUE * np.clip(0.8 + 1.5 * tongues, 0.3, 1.8)
    held = smoothstep(1.2, 0.7, outside / reach) * smoothstep(0.6 * GROVE, GROVE, to_end)
    liking += (within + 0.45 * tongues * smoothstep(0, 20, outside) - liking) * held
    if country.glades:
        gaps = smoothstep(0.02, 0.3, grid_noise(seed, "far glades", axis / _GLADE, 1))
        gaps *= smoothstep(8, 35, outside + 25 * tongues) * smoothstep(GROVE, 1.4 * GROVE, to_end)
        liking += (-0.5 - liking) * country.glades * gaps
    line = lines_of(survey, country)
    # Further ranges are higher, and so is their tree line.
    top = line.trees + 0.09 * outside + 0.5 * noise * min(line.trees - line.foot, 200)
    room = smoothstep(1.05, 0.8, grade) * smoothstep(8, -8, heights - top)
    return (0.01 + 0.99 * smoothstep(-0.1, 0.1, liking)) * room * (outside > 0)


def stature(axis: Array, is_land: Array, half: float) -> Array:
    """A map of the share of their size that trees reach. On capes and islands they are scrub."""
    grid = np.linspace(-half - _SEA_SEEN, half + _SEA_SEEN, 65)
    rounds = round(2 * (_SHELTER / (grid[1] - grid[0])) ** 2)
    land = blurred(regridded(is_land.astype(float), axis, grid), rounds)
    return 0.36 + 0.64 * smoothstep(0.45, 0.8, regridded(land, grid, axis))


def high_ground(
    seed: int, axis: Array, heights: Array, half: float, line: Lines
) -> dict[str, Array]:
    """Maps of the weights of rock, scree and snow."""
    grade, hollow = grades(heights, axis), hollowness(axis, heights, 3)
    noise = grid_noise(seed, "outcrops", axis / 34, 3) * smoothstep(30, 10, cell_widths(axis))
    # Rock breaks through a steep green slope on its shoulders.
    rock = 0.62 * smoothstep(0.52, 0.85, grade) * smoothstep(0.05, 0.55, noise - 0.45 * hollow)
    if line.trees >= 1e6:
        return {"rock": rock}
    level = heights - 0.09 * outside_of(axis, half)
    bare = smoothstep(0.85, 1.45, (level - line.foot) / (line.trees - line.foot) + 0.7 * noise)
    # A face is all rock, since flecks of turf would hide its planes.
    rock = np.maximum(rock, np.maximum(bare, smoothstep(0.75, 1.05, grade)))
    scree = _fallen(axis, heights, smoothstep(0.8, 1.0, grade)) * smoothstep(0.22, 0.42, grade)
    # It gathers in the gullies under a face, and spreads at its foot.
    scree *= smoothstep(1.15, 0.8, grade) * smoothstep(-0.45, 0.25, hollow + 0.4 * noise)
    outside = outside_of(axis, max(half, 250))
    # On the far ranges the snow starts higher, or they would be white to their feet.
    above = (heights - line.snow - 0.14 * outside) / (max(line.snow - line.foot, 1) + 0.3 * outside)
    # Long, thin cells would draw the snow of each gully out into a streak.
    hollow *= smoothstep(45, 15, cell_widths(axis))
    snow = 0.5 + np.minimum(above, 0.7) + 0.42 * hollow - 0.2 * (np.minimum(grade, 3) - 1.2)
    return {
        "rock": rock,
        "scree": scree,
        "snow": snow.clip(0, 1) * bare**2 * smoothstep(-0.6, -0.35, above),
    }


def _fallen(axis: Array, heights: Array, faces: Array) -> Array:
    """A map of how much of what falls from some `faces` slides as far as each node."""
    north, east = np.gradient(blurred(heights, 2), axis, axis)
    stride, lines = _SLIDE / np.maximum(np.hypot(north, east), 1e-6), np.arange(len(axis))
    columns, rows = (
        np.interp(at, axis, lines).round().astype(np.intp)
        for at in (axis + stride * east, axis[:, None] + stride * north)
    )
    uphill, fallen = rows * len(axis) + columns, blurred(faces, 6).astype(np.float32)
    for _ in range(8):
        fallen = np.maximum(fallen, 0.91 * blurred(fallen.take(uphill)))
    return fallen


def country_warmth(seed: int, axis: Array, heights: Array) -> Array:
    """A map of how pale the grass is: dark in folds and pale on shoulders, in patches."""
    cells = cell_widths(axis)
    warmth = 0.1 - 0.22 * hollowness(axis, heights, 6)
    for width, strength in ((7, 0.5), (45, 0.6), (260, 0.45)):
        noise = grid_noise(seed, f"warmth {width}", axis / width, 2)
        warmth += strength * noise * smoothstep(0.6 * width, 0.25 * width, cells)
    return warmth
