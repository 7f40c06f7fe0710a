"""Where trees stand. Sites come in a fixed order, so one more tree never moves the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, distance, polar, smoothstep, stream
from ...geometry.mesh import Mesh
from ...place.composing.draft import LoneTree
from ...place.ground import Ground
from ...place.landforms.composer import Composition
from ...place.landforms.room import has_room
from .settings import Trees
from .species import SPECIES, Species

AREA_PER_TREE = 17.0
AREA_PER_BUSH = 5.0
GROVE = 11.0
FAR_WOODS_START = 20.0
# Each has a setting that says how common it is.
FOREST_SPECIES = ("thick", "slender", "blossom", "conifer", "willow")
FAR_SPECIES = ("thick", "slender", "conifer")


@dataclass(frozen=True)
class Site:
    key: str
    species: str
    variant: int
    point: Array
    yaw: float
    size: float
    great: bool = False

    @property
    def form(self) -> Species:
        return SPECIES[self.species].grown() if self.great else SPECIES[self.species]

    @property
    def design_name(self) -> str:
        species = self.species.title()
        return f"Great {species}" if self.great else f"{species} {self.variant + 1}"

    @property
    def trunk_radius(self) -> float:
        return self.size * self.form.extent[0]

    def placed(self, points: Array, foot: Array) -> Array:
        """Points of this tree's design in glade space, with the tree's foot at `foot`."""
        cos, sin = polar(self.yaw)
        return foot + self.size * points @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])


def plan_sites(seed: int, trees: Trees, composition: Composition) -> list[Site]:
    if not (composition.is_composed and trees.enabled):
        return []
    yaw = stream(seed, "great tree").uniform(0, TAU)
    landmarks = [
        Site(
            "tree/great", trees.great_tree, 0, composition.great_tree, yaw, trees.size, great=True
        ),
        Site("tree/frame", _commonest(trees), 0, composition.framing_tree, -yaw, 1.15 * trees.size),
    ]
    return (landmarks + _forest(seed, trees, composition))[: trees.count] + _bushes(
        seed, trees, composition
    )


def lone_sites(seed: int, trees: Trees, lone: Sequence[LoneTree]) -> list[Site]:
    """The sites of the trees that a landform's composer has placed one by one."""
    yaws = stream(seed, "lone trees").uniform(0, TAU, len(lone))
    return [
        Site(f"tree/{each.name.lower()}", each.species, 0, each.point, yaw, trees.size * each.size)
        for each, yaw in zip(lone, yaws, strict=True)
        if trees.enabled
    ]


def _commonest(trees: Trees) -> str:
    return max(FOREST_SPECIES, key=lambda name: getattr(trees, name))


def _spiral(draws: Array, inner: float, area: float) -> Array:
    """A jittered sunflower spiral outward from radius `inner`: irregular, but never crowded."""
    index = np.arange(len(draws))
    points = polar(
        index * GOLDEN_ANGLE + TAU * draws[0, 0], np.sqrt(inner**2 + index * area / np.pi)
    )
    return points + polar(TAU * draws[:, 0], 0.3 * np.sqrt(area * draws[:, 1]))


def _forest(seed: int, trees: Trees, composition: Composition) -> list[Site]:
    draws = stream(seed, "forest").random((4 * trees.count + 40, 8))
    points = _spiral(draws, composition.clearing + 2, AREA_PER_TREE)
    # Behind the cameras the ring is thin, which spends the trees where they show.
    wanted = 0.3 + 0.65 * smoothstep(-0.5, 0.2, points[:, 1] / distance(points, 0))
    free = (draws[:, 2] < wanted) & (composition.clearance(points) > 2.5)
    free &= composition.vista_clearance(*points.T) > 2.2
    # The dragon comes down through a corridor that crowns must leave open.
    free &= composition.landing.clearance(points) > 6
    free &= (
        np.minimum(
            distance(points, composition.great_tree), distance(points, composition.framing_tree)
        )
        > 6
    )

    kinds = _kinds(seed, trees, points, draws[:, 3:5], FOREST_SPECIES)
    depth = smoothstep(0, 10, distance(points, 0) - composition.clearing)
    sizes = trees.size * (0.66 + 0.36 * draws[:, 5] + 0.16 * depth)
    names, variants = FOREST_SPECIES, (draws[:, 6] * trees.variants).astype(int)
    return [
        Site(
            f"tree/{i}",
            names[kinds[i]],
            int(variants[i]),
            points[i],
            TAU * draws[i, 7],
            float(sizes[i]),
        )
        for i in np.flatnonzero(free)[: trees.count]
    ]


def _kinds(seed: int, trees: Trees, points: Array, draws: Array, names: tuple[str, ...]) -> Array:
    """The species at each point, as an index into `names`.

    Half of the trees follow their grove, so that species form groups.
    """
    groves = stream(seed, "groves").random((32, 32))
    column, row = np.floor(points / GROVE).astype(int).T % 32
    pick = np.where(draws[:, 0] < 0.5, groves[row, column], draws[:, 1])
    shares = np.cumsum([getattr(trees, name) + 1e-9 for name in names])
    return np.searchsorted(shares, pick * shares[-1])


def _bushes(seed: int, trees: Trees, composition: Composition) -> list[Site]:
    draws = stream(seed, "bushes").random((4 * trees.bushes + 40, 6))
    points = _spiral(draws, 0.9 * composition.clearing, AREA_PER_BUSH)
    bearing = np.arctan2(points[:, 1], points[:, 0])
    grouped = np.sin(9 * bearing + TAU * draws[0, 2]) + np.sin(bearing) + 2 * draws[:, 2] > 0.9
    free = grouped & (composition.clearance(points) > 1.5 * trees.size**0.5)
    sizes = trees.size * (0.55 + 0.8 * draws[:, 3] ** 1.5)
    variants = (draws[:, 4] * trees.variants).astype(int)
    return [
        Site(f"bush/{i}", "bush", int(variants[i]), points[i], TAU * draws[i, 5], float(sizes[i]))
        for i in np.flatnonzero(free)[: trees.bushes]
    ]


def free_spots(
    rng: np.random.Generator,
    count: int,
    composition: Composition,
    half: float,
    trunks: Array,
    radius: float,
    is_tree: bool,
) -> Array:
    """A few times `count` 2D points for a species of this `radius`. Trees keep to the forest."""
    draws = rng.random((6 * count + 40, 2))
    if is_tree:
        points = _spiral(draws, composition.clearing + 3, max(2.5 * AREA_PER_TREE, 3 * radius**2))
        free = (composition.clearance(points) > 2.5) & (
            composition.vista_clearance(*points.T) > 2.2
        )
        return points[free & has_room(points, composition, trunks + (0, 0, 1.5), radius)]
    points = (2 * draws - 1) * half
    free = has_room(points, composition, trunks + (0, 0, radius), radius)
    return points[free & (composition.clearance(points) > radius - 0.8)]


def far_woods(
    seed: int, trees: Trees, composition: Composition, ground: Ground, sites: list[Site]
) -> Mesh:
    """Points beyond the forest, with a `design` (an index of FAR_SPECIES), `yaw` and `size`."""
    draws = stream(seed, "far woods").random((8 * trees.far_woods, 7))
    away = composition.clearing + FAR_WOODS_START + 330 * draws[:, 0] ** 1.45
    # Most stand to the north, where the cameras look.
    turn = 2 * draws[:, 1] - 1
    points = polar(np.pi / 2 + np.pi * (0.36 * turn + 0.64 * turn**5), away)
    free = draws[:, 2] < ground.sample(ground.woods, points) + 0.012
    free &= (composition.path_clearance(*points.T) > 4) & (distance(points, composition.rise) > 16)
    free &= (composition.vista_clearance(*points.T) > 3) | (away > distance(composition.rise, 0))
    chosen = np.flatnonzero(free)[: trees.far_woods]
    forest_edge = max((float(distance(site.point, 0)) for site in sites), default=0)
    chosen = chosen[away[chosen] > forest_edge + 3]

    points, draws, away = points[chosen], draws[chosen], away[chosen]
    attributes = {
        "design": _kinds(seed, trees, points / 3, draws[:, 3:5], FAR_SPECIES),
        "yaw": TAU * draws[:, 5],
        "size": trees.size * (0.7 + 0.35 * draws[:, 6] + away / 600),
    }
    return Mesh(ground.seat(points), attributes=attributes)
