"""The wood of a tree: a tube round each limb of its skeleton, and roots at its foot."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, UP, Array, counted_off, distance, smoothstep, turns, unit
from ...geometry.mesh import Mesh
from ...geometry.textures.bark import BARK_TILE
from .crowns import Crown
from .skeleton import Skeleton
from .species import Species

SIDES_PER_ROOT = 5
# The least share of its radius that a limb keeps over one radius of its length. Where several
# branches leave at once, the pipe rule alone would pinch it.
STEEPEST_TAPER = 0.86
# How much thicker than its due a branch is where it leaves its limb.
COLLAR = 1.35


@dataclass(frozen=True)
class Limbs:
    """The rings of all the limbs, one limb after another, and the trunk first.

    Each ring has its `node` of the skeleton and the number of its `limb`. A limb's first ring is
    inside the limb that bears it, and its last is a point.
    """

    node: Array
    limb: Array
    centres: Array
    radii: Array

    @property
    def is_first(self) -> Array:
        return np.diff(self.limb, prepend=-1) != 0

    @property
    def is_last(self) -> Array:
        return np.diff(self.limb, append=-1) != 0


def limbs_of(tree: Skeleton, trunk_radius: float) -> Limbs:
    nodes = np.arange(len(tree.points))
    starts = np.where(tree.heirs[tree.parents] == nodes, tree.parents, nodes)
    while (starts != starts[starts]).any():
        starts = starts[starts]
    radii = _eased(tree, tree.radii(trunk_radius))
    # Thin limbs do without every other node, unless something grows from it.
    is_plain = np.bincount(tree.parents, minlength=len(nodes)) == 1
    is_spare = is_plain & (radii < 0.05) & (nodes >= tree.bole) & (nodes % 2 == 1)
    kept = nodes[~(is_spare & ~is_spare[tree.parents])]

    branches = np.unique(starts)[1:]
    joints = tree.parents[branches]
    collars = np.minimum(COLLAR * radii[branches], 0.85 * radii[joints])
    # A branch starts a little down its limb, and so leaves it at a sharp angle.
    down = tree.points[tree.parents[joints]] - tree.points[joints]
    sunk = unit(down) * np.minimum(2.5 * collars, 0.8 * distance(down, 0))[:, None]
    order = np.argsort(np.r_[branches, starts[kept]], kind="stable")
    return Limbs(
        np.r_[joints, kept][order],
        np.unique(np.r_[branches, starts[kept]][order], return_inverse=True)[1],
        np.vstack([tree.points[joints] + sunk, tree.points[kept]])[order],
        np.r_[collars, (radii * ~tree.is_tip)[kept]][order],
    )


def _eased(tree: Skeleton, radii: Array) -> Array:
    """The radii, raised wherever a limb would narrow faster than STEEPEST_TAPER."""
    is_heir = tree.heirs[tree.parents] == np.arange(len(radii))
    lengths = distance(tree.points, tree.points[tree.parents])
    for _ in range(8):
        kept = np.maximum(STEEPEST_TAPER ** (lengths / radii[tree.parents]), 0.72)
        radii = np.maximum(radii, radii[tree.parents] * kept * is_heir)
    return radii


def wood(
    rng: np.random.Generator, species: Species, crown: Crown, tree: Skeleton
) -> tuple[Mesh, Array]:
    """The mesh of a tree's wood, and the rings of its bole, indexed [ring, side].

    The attribute `tip` marks the end of each twig, `twig` rises to 1 as wood thins, and `shelter`
    as it enters the crown. The others are for the modifier that makes limbs follow the envelope.
    """
    limbs = limbs_of(tree, species.trunk_radius)
    sides = np.clip(np.rint(limbs.radii * 30 + 2.2), 3, 12 if species.roots else 3).astype(int)
    sides[: tree.bole] = SIDES_PER_ROOT * species.roots or sides[0]
    sides[limbs.is_last] = 1
    ring, side = counted_off(sides)
    across, onward = _frames(limbs)
    angle = TAU * side / sides[ring]
    outward = across[ring] * np.cos(angle)[:, None] + onward[ring] * np.sin(angle)[:, None]
    radii, in_bole = limbs.radii[ring], tree.bole * sides[0]
    if species.roots:
        radii[:in_bole] *= _flare(rng, species, limbs.centres[: tree.bole, 2:]).ravel()
    positions = limbs.centres[ring] + outward * radii[:, None]

    height = (positions[:, 2] - species.crown_base) / species.height
    from_fork = distance(limbs.centres, tree.points[tree.bole - 1]) * (limbs.node >= tree.bole)
    attributes = {
        "tip": limbs.is_last[ring],
        "shelter": smoothstep(-0.18, 0.17, height) * (not species.is_bare),
        "twig": smoothstep(0.07, 0.012, limbs.radii * (0.3 / species.trunk_radius) ** 0.7)[ring],
        "pith": limbs.centres[ring],
        "give": smoothstep(0, 0.55 * species.radius, from_fork)[ring],
        "slack": _gaps(limbs.centres, crown.buds)[ring],
    }
    faces, uvs = _skin(limbs, sides)
    return Mesh(positions, faces, attributes, uvs), positions[:in_bole].reshape(tree.bole, -1, 3)


def _gaps(points: Array, others: Array) -> Array:
    """The distance from each point to the nearest of the others."""
    squares = ((others**2).sum(axis=1) - 2 * points @ others.T).min(axis=1)
    return np.sqrt(np.maximum(squares + (points**2).sum(axis=1), 0))


def _frames(limbs: Limbs) -> tuple[Array, Array]:
    """Two directions across each ring. The first keeps to one side of its limb, without a twist."""
    steps = unit(np.diff(limbs.centres, axis=0)) * ~limbs.is_last[:-1, None]
    along = unit(np.vstack([steps, 0 * UP]) + np.vstack([0 * UP, steps]))
    spans = limbs.centres[limbs.is_last] - limbs.centres[limbs.is_first]
    aside = unit(np.cross(spans, UP) + (1e-6, 0, 0))[limbs.limb]
    across = unit(aside - along * (aside * along).sum(axis=1, keepdims=True))
    return across, np.cross(along, across)


def _flare(rng: np.random.Generator, species: Species, z: Array) -> Array:
    """The bole's radius as a share of its due, by ring and side: roots that run into the ground."""
    height = np.maximum(z / species.trunk_radius, -0.9)
    bearing = turns(SIDES_PER_ROOT * species.roots)
    # Each root lies on one side of the mesh, which keeps its ridge sharp.
    places = SIDES_PER_ROOT * np.arange(species.roots) + rng.integers(0, 2, species.roots)
    ridges = np.exp(1.5 * species.roots**1.5 * (np.cos(bearing[:, None] - bearing[places]) - 1))
    roots = (ridges * rng.uniform(0.55, 1.25, species.roots)).max(axis=1)
    swell = 0.26 * np.exp(-height / 2) + 0.1 * roots * np.exp(-height / 6)
    ridge = 0.5 * np.exp(-height / 1.3) + np.exp(-np.maximum(height, -0.3) / 0.5)
    # A long trunk narrows toward its fork, though no limb leaves it.
    taper = 0.22 * smoothstep(2, 8, species.fork) * (1 - z / species.fork)
    return 0.97 + taper + swell + roots * ridge


def _skin(limbs: Limbs, sides: Array) -> tuple[list[Array], Array]:
    """The faces between each ring and the next, and their UVs.

    Where the next ring has fewer sides, some of the quads close to triangles.
    """
    ring, side = counted_off(np.maximum(sides, np.roll(sides, -1)) * ~limbs.is_last)
    rings = np.column_stack([ring, ring, ring + 1, ring + 1])
    share = (side[:, None] + (0, 1, 1, 0)) / sides[rings].max(axis=1, keepdims=True)
    number = np.floor(share * sides[rings] + 0.5).astype(int)
    corners = (np.cumsum(sides) - sides)[rings] + number % sides[rings]

    wraps = np.maximum(np.rint(TAU * limbs.radii[limbs.is_first] / BARK_TILE), 1)[limbs.limb]
    run = np.r_[0, np.cumsum(distance(limbs.centres[1:], limbs.centres[:-1]) * ~limbs.is_last[:-1])]
    u = np.where(sides[rings] > 1, number / sides[rings], share) * wraps[rings]
    along = run - (run[limbs.is_first] // (2 * BARK_TILE) * 2 * BARK_TILE)[limbs.limb]
    uvs = np.stack([u, along[rings] / BARK_TILE / 2], axis=-1)
    is_new = corners != np.roll(corners, 1, axis=1)
    is_quad = is_new.all(axis=1)
    in_triangle = is_new & ~is_quad[:, None]
    faces = [corners[is_quad], corners[in_triangle].reshape(-1, 3)]
    return faces, np.vstack([uvs[is_quad].reshape(-1, 2), uvs[in_triangle]])
