"""A tree's limbs as joined nodes, grown into the crown by space colonisation (Runions 2007).

Each bud pulls on the node that is handiest to it, and each node that is pulled grows one step
toward its buds. A bud that has been reached becomes the tip of a twig.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...geometry.maths import TAU, UP, Array, distance, lifted, polar, smoothstep, unit
from .crowns import Crown
from .species import Species

BURIED = 0.6
# How much a node's own way from the ground counts against it. Without this, limbs would fork late
# and at right angles.
DETOUR = 0.6
# Steps from which a bud counts as reached.
REACHED = 1.8
MOST_STEPS = 90
# Heights of the nodes that shape the roots, in radii of the trunk.
ROOT_LEVELS = np.array([-0.5, 0, 0.25, 0.6, 1.1, 1.9, 3])


@dataclass(frozen=True)
class Skeleton:
    """Nodes, each of which comes after its parent. The first is under the soil, and its own parent.

    The first `bole` of them are the trunk, up to its fork.
    """

    points: Array
    parents: Array
    bole: int

    @cached_property
    def is_tip(self) -> Array:
        return np.bincount(self.parents[1:], minlength=len(self.parents)) == 0

    @cached_property
    def loads(self) -> Array:
        """The number of tips that each node bears."""
        return self.borne(self.is_tip)

    def radii(self, trunk_radius: float) -> Array:
        """By the pipe rule: a node's radius squared is the sum of its children's."""
        return trunk_radius * np.sqrt(self.loads / self.loads[0])

    def borne(self, weights: Array) -> Array:
        """For each node, the sum of `weights` over itself and all that grows from it."""
        # Each round reaches twice as many generations up. One extra node stands for "none".
        count = len(self.parents)
        totals, above = np.r_[weights, 0.0], np.r_[count, self.parents[1:], count]
        while (above < count).any():
            totals, above = totals + np.bincount(above, totals, count + 1), above[above]
        return totals[:count]

    @cached_property
    def heirs(self) -> Array:
        """Each node's thickest child, in which its limb goes on. A tip is its own."""
        order = 1 + np.lexsort((self.loads[1:], self.parents[1:]))
        is_last = np.diff(self.parents[order], append=-1) != 0
        heirs = np.arange(len(self.parents))
        heirs[self.parents[order[is_last]]] = order[is_last]
        return heirs


def grow_skeleton(rng: np.random.Generator, species: Species, crown: Crown) -> Skeleton:
    stem, bole = _stem(rng, species, crown.buds)
    grown = _colonised(rng, species, stem, bole, crown.buds)
    grown = _shaped(rng, species, _pruned(grown, len(crown.buds)))
    return grown if crown.drops is None else _weeping(grown, crown.drops)


def _stem(rng: np.random.Generator, species: Species, buds: Array) -> tuple[Array, int]:
    """The nodes of the trunk and its leader, and how many of them are below the first limb."""
    top = buds[buds[:, 2].argmax()]
    fork, step = species.fork, species.shoot
    roots = ROOT_LEVELS * species.trunk_radius if species.roots else np.zeros(1)
    roots = roots[(roots < 0.75 * fork) & (roots > -BURIED)]
    clear = np.linspace(roots[-1], fork, int(np.ceil((fork - roots[-1]) / step / 2)) + 1)[1:]
    leader = np.arange(fork + step, min(species.leader * species.height, top[2]), step)
    z = np.r_[-BURIED, roots, clear, leader]
    rise = np.maximum(z, 0) / top[2]
    sway = np.sin(np.pi * rise) * np.sin(TAU * 0.9 * rise + rng.uniform(0, TAU))
    bow = polar(rng.uniform(0, TAU) + 2.5 * rise, sway * species.crooked * 0.3 * top[2])
    return lifted(rise[:, None] ** 2 * top[:2] + bow, z), len(z) - len(leader)


def _colonised(
    rng: np.random.Generator, species: Species, stem: Array, bole: int, buds: Array
) -> Skeleton:
    """The stem with limbs to all the buds, which are its last nodes."""
    step, points = species.shoot, stem
    parents = np.maximum(np.arange(len(stem)) - 1, 0)
    headings = np.zeros_like(stem)
    tolls = np.where(np.arange(len(stem)) < bole - 1, np.inf, species.upswept * stem[:, 2])
    owners, costs = _handiest(buds, points, tolls)
    is_open = np.ones(len(buds), bool)
    for _ in range(MOST_STEPS):
        is_open &= distance(buds, points[owners]) > REACHED * step
        if not len(waiting := np.flatnonzero(is_open)):
            break
        waiting = rng.permutation(waiting)
        pulls = unit(buds[waiting] - points[owners[waiting]])
        growing, first, group = np.unique(owners[waiting], return_index=True, return_inverse=True)
        pull = np.column_stack([np.bincount(group, axis) for axis in pulls.T])
        pull /= np.bincount(group)[:, None]
        # Buds on all sides cancel out. One of them then decides, and the rest pull again later.
        discord = smoothstep(0.95, 0.6, distance(pull, 0))[:, None]
        heading = unit(pull + (0.1 + 1.2 * discord) * pulls[first] + 0.25 * headings[growing])
        shoots, toll = points[growing] + step * heading, tolls[growing] + DETOUR * step
        nearest, cost = _handiest(buds[waiting], shoots, toll)
        is_better = cost < costs[waiting]
        owners[waiting[is_better]] = len(points) + nearest[is_better]
        costs[waiting[is_better]] = cost[is_better]
        points, parents = np.vstack([points, shoots]), np.r_[parents, growing]
        headings, tolls = np.vstack([headings, heading]), np.r_[tolls, toll]
    return Skeleton(np.vstack([points, buds]), np.r_[parents, owners], bole)


def _handiest(buds: Array, nodes: Array, tolls: Array) -> tuple[Array, Array]:
    """For each bud, the node with the least distance plus toll, and that sum."""
    squares = sum((buds[:, axis, None] - nodes[:, axis]) ** 2 for axis in range(3))
    costs = np.sqrt(squares) + tolls
    return costs.argmin(axis=1), costs.min(axis=1)


def _pruned(tree: Skeleton, buds: int) -> Skeleton:
    """The tree without the shoots that lead to none of its last `buds` nodes."""
    is_kept = tree.borne(np.arange(len(tree.points)) >= len(tree.points) - buds) > 0
    numbers = np.cumsum(is_kept) - 1
    return replace(tree, points=tree.points[is_kept], parents=numbers[tree.parents[is_kept]])


def _shaped(rng: np.random.Generator, species: Species, tree: Skeleton) -> Skeleton:
    """The tree with its limbs smoothed and then bent. The bole and the tips stay."""
    points = tree.points
    is_free = (~tree.is_tip & (np.arange(len(points)) >= tree.bole))[:, None]
    for _ in range(2):
        points = points + 0.5 * is_free * ((points[tree.parents] + points[tree.heirs]) / 2 - points)
    # One wavy field bends all the limbs, so that neighbours keep apart.
    waves = unit(rng.normal(0, 1, (2, 3, 3))) * np.array([0.7, 1.5])[:, None, None] / species.shoot
    bends = np.sin(points @ waves.swapaxes(1, 2) + rng.uniform(0, TAU, (2, 1, 3)))
    clear = smoothstep(0, 3 * species.shoot, distance(points, points[tree.bole - 1]))
    stout = 1 - 0.7 / np.sqrt(tree.loads)
    size = 2.6 * species.crooked * species.shoot * clear * stout
    return replace(tree, points=points + is_free * size[:, None] * (bends[0] + 0.6 * bends[1]))


def _weeping(tree: Skeleton, drops: Array) -> Skeleton:
    """The tree with each tip arched over, and hanging down by its drop."""
    count, total = len(drops), len(tree.points)
    tips = np.arange(total - count, total)
    onward = (tree.points[tips] - tree.points[tree.parents[tips]]) * (0.15, 0.15, 0)
    knees = tree.points[tips] + 0.8 * onward - 0.16 * drops[:, None] * UP
    ends = tree.points[tips] + onward - drops[:, None] * UP
    parents = np.r_[tree.parents, tips, tips + count]
    return replace(tree, points=np.vstack([tree.points, knees, ends]), parents=parents)
