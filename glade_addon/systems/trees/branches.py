"""Grows a trunk into a crown: each lobe is reached from the handiest point of what has grown."""

import statistics
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...geometry.maths import TAU, UP, Array, distance, lifted, polar, smoothstep, turns, unit
from ...geometry.mesh import Mesh, grid_quads, ring_quads, swept_rings
from ...geometry.textures.bark import BARK_TILE
from .crowns import Crown
from .species import Species

BURIED = 0.6
# Leonardo's rule: a limb's radius to this power is the sum of its branches'.
TAPER_POWER = 2.1
SIDES_PER_ROOT = 5


@dataclass(eq=False)
class Limb:
    spine: Array
    parent: "Limb | None" = None
    joint: int = 0

    def __post_init__(self) -> None:
        self.load = np.zeros(len(self.spine))
        self.bear(len(self.spine) - 1)

    def bear(self, joint: int) -> None:
        """Count one more tip, from `joint` down to the ground."""
        self.load[: joint + 1] += 1
        if self.parent:
            self.parent.bear(self.joint)


def grow_trunk(rng: np.random.Generator, species: Species, crown: Crown) -> list[Mesh]:
    """The limbs of a tree, stem first.

    A `tip` attribute marks one vertex at the end of each, and `shelter` rises to 1 in the crown.
    """
    limbs = [_stem(rng, species, crown.targets[0])]
    ends = [limbs[0]]
    for target in crown.targets[1:][np.argsort(-distance(crown.targets[1:], limbs[0].spine[0]))]:
        limbs.append(_branch(rng, species, limbs, target))
        ends.append(limbs[-1])
    for limb in ends:
        reach = crown.reach[np.argmin(distance(crown.targets, limb.spine[-1]))]
        limbs += [_twig(rng, limb, reach) for _ in range(species.twigs)]

    scale = species.trunk_radius / limbs[0].load[0] ** (1 / TAPER_POWER)
    roots = turns(species.roots) + rng.normal(0, 0.22, species.roots)
    parts, leafy = [], species.crown_base
    for limb in limbs:
        load = np.convolve(limb.load[[0, *range(len(limb.load)), -1]], (0.25, 0.5, 0.25), "valid")
        radii = scale * load ** (1 / TAPER_POWER)
        # Within the crown, a thick limb would show through the gaps as a stray scrap.
        radii *= 1 - 0.85 * smoothstep(-0.03, 0.26, (limb.spine[:, 2] - leafy) / species.height)
        radii[-1] *= 0.3
        sides = int(np.clip(radii[0] * 50, 3, 10)) if species.twigs else 3
        if limb.parent is None and species.roots:
            tube = _tube(limb.spine, _flared(limb.spine, radii, roots))
        else:
            tube = _tube(limb.spine, radii[:, None] * np.ones(sides))
        depth = (tube.positions[:, 2] - leafy) / species.height
        parts.append(tube.given(shelter=smoothstep(-0.18, 0.17, depth)))
    return parts


def _stem(rng: np.random.Generator, species: Species, top: Array) -> Limb:
    # Rings crowd toward the ground, where the roots flare.
    rise = np.linspace(0, 1, 24 if species.twigs else 5) ** 1.7
    z = np.r_[-BURIED, rise * top[2]]
    rise = np.r_[0, rise]
    sway = np.sin(np.pi * rise) * np.sin(TAU * 0.9 * rise + rng.uniform(0, TAU))
    bow = polar(rng.uniform(0, TAU) + 2.5 * rise, sway * species.crooked * 0.42 * top[2])
    return Limb(lifted(rise[:, None] * top[:2] + bow, z))


def _branch(rng: np.random.Generator, species: Species, limbs: list[Limb], target: Array) -> Limb:
    joints = [(limb, joint) for limb in limbs for joint in range(1, len(limb.spine) - 2)]
    points = np.vstack([limb.spine[1:-2] for limb in limbs])
    offsets = target - points
    lengths = distance(offsets, 0)
    if species.stem > 0.5:
        # One leader: side branches leave it, and rise gently.
        on_stem = np.array([limb is limbs[0] for limb, _ in joints])
        cost = np.abs(offsets[:, 2] - 4 * species.crooked * lengths) + 1e3 * ~on_stem
    else:
        fork = limbs[0].spine[
            np.argmin(np.abs(limbs[0].spine[:, 2] - species.stem * species.height))
        ]
        forks = {(limb.parent, limb.joint) for limb in limbs}
        too_low = points[:, 2] < fork[2]
        # A joint takes one branch, or all would fan out from the fork.
        taken = np.array([(limb, joint) in forks for limb, joint in joints])
        cost = lengths + 0.55 * distance(points, fork) - 0.3 * offsets[:, 2]
        cost += 1e3 * too_low + 0.12 * species.radius * taken
    parent, joint = joints[int(np.argmin(cost))]

    start, span = parent.spine[joint], target - parent.spine[joint]
    length = float(np.linalg.norm(span))
    heading = unit(unit(parent.spine[joint + 1] - start) * 0.55 + unit(span))
    elbow = start + span * 0.68 + length * species.crooked * (rng.normal(0, 0.7, 3) + 0.2 * UP)
    controls = np.array([start, start + heading * length * 0.35, elbow, target])
    spine = _bezier(controls, 11 if species.twigs else 4)
    along = np.linspace(0, 1, len(spine))[:, None]
    bends = np.sin(np.pi * along) * np.sin(TAU * 1.5 * along + rng.uniform(0, TAU, 3))
    return Limb(spine + 0.3 * length * species.crooked * bends, parent, joint)


def _twig(rng: np.random.Generator, limb: Limb, reach: float) -> Limb:
    joint = len(limb.spine) - int(rng.integers(2, 4))
    start, end = limb.spine[joint], limb.spine[-1]
    tip = end + unit(rng.normal(0, 1, 3) * (1, 1, 0.3) + 0.25 * UP) * reach * 0.5
    middle = (start + end + tip) / 3
    return Limb(_bezier(np.array([start, middle, middle, tip]), 3), limb, joint)


def _bezier(controls: Array, count: int) -> Array:
    return _bernstein(count) @ controls


@cache
def _bernstein(count: int) -> Array:
    t = np.linspace(0, 1, count)[:, None]
    return (1, 3, 3, 1) * t ** np.arange(4) * (1 - t) ** np.arange(3, -1, -1)


def _flared(spine: Array, radii: Array, roots: Array) -> Array:
    """Radii by ring and side: buttress roots that spread at the ground and twist up the trunk."""
    height = np.maximum(spine[:, 2:], -0.5 * radii[0]) / radii[0]
    bearing = turns(SIDES_PER_ROOT * len(roots)) + 0.12 * height
    ridges = np.exp(14 * (np.cos(bearing[..., None] - roots) - 1)).max(axis=-1)
    flare = 0.28 * np.exp(-height / 2) + 1.05 * ridges * np.exp(-height / 0.9)
    return radii[:, None] * (0.94 + 0.12 * ridges + flare)


def _tube(spine: Array, radii: Array) -> Mesh:
    rings, sides = radii.shape
    lengths = np.r_[0, np.cumsum(distance(spine[1:], spine[:-1]))]
    wraps = max(1, round(TAU * float(statistics.median(radii[: rings // 2].flat)) / BARK_TILE))
    faces, ring, share = _tube_layout(rings, sides)
    tip = np.arange(rings * sides) == (rings - 1) * sides
    uvs = np.column_stack([wraps * share, lengths[ring] / BARK_TILE / 2])
    return Mesh(swept_rings(spine, radii).reshape(-1, 3), [faces], {"tip": tip}, uvs)


@cache
def _tube_layout(rings: int, sides: int) -> tuple[Array, Array, Array]:
    """A tube's faces, and for each corner its ring and how far round the ring it is."""
    ring, side = np.divmod(grid_quads(rings, sides + 1).ravel(), sides + 1)
    return ring_quads(rings, sides), ring, side / sides
