"""The forms of crown. Each sets out large lobes, and parts them into clumps with sky between."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, UP, Array, distance, lifted, polar, turns, unit
from ...geometry.mesh import Mesh, joined, lathe
from .clumps import Clumps
from .species import Form, Species

SKIRT_SIDES = 12


@dataclass(frozen=True)
class Crown:
    """The envelope, the `buds` in it that twigs must reach, and the usual radius of a clump.

    `drops` says how far a twig hangs down from each bud, in a tree that weeps.
    """

    envelope: Mesh
    buds: Array
    reach: float
    drops: Array | None = None


def grow_crown(rng: np.random.Generator, species: Species) -> Crown:
    return _FORMS[species.form](rng, species)


def _dome(rng: np.random.Generator, species: Species) -> Crown:
    """Lobes over a lopsided dome."""
    base, count, lobe = species.crown_base, species.lobes, species.lobe_size
    index = np.arange(count)
    rise = 1 - ((index + 0.25) / count) ** 0.76
    bearing = index * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.13, count)
    lopsided = 1 + 0.14 * np.cos(bearing - rng.uniform(0, TAU))
    out = (species.radius - lobe) * np.sqrt(1 - rise**2) * lopsided * rng.uniform(0.88, 1.1, count)
    span = species.height - base - 1.3 * lobe
    z = base + 0.5 * lobe + span * (rise + rng.normal(0, 0.04, count))
    # Lobes gather in tilted tiers, and the sky shows between those.
    tier = 1.9 * lobe * species.plump**0.5
    tilted = z - base - 0.5 * lobe + 0.12 * out * np.cos(bearing - bearing[0])
    z -= (species.clumps > 1) * 0.9 * tier / TAU * np.sin(TAU * tilted / tier)
    centres, sizes = lifted(polar(bearing, out), z), lobe * rng.uniform(0.8, 1.2, count)
    return _crown(rng, species, _parted(rng, species, centres, sizes))


def _column(rng: np.random.Generator, species: Species) -> Crown:
    """Lobes that spiral up a leader and shrink toward its top."""
    base, count, lobe = species.crown_base, species.lobes, species.lobe_size
    rise = 1 - np.linspace(0, 1, count) ** 1.2
    bearing = np.arange(count) * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.3, count)
    girth = np.interp(rise, (0, 0.25, 0.7, 1), (0.8, 1, 0.65, 0.05))
    sizes = lobe * (0.66 + 0.34 * girth) * rng.uniform(0.8, 1.2, count)
    out = (species.radius - 0.95 * lobe) * girth * rng.uniform(0.7, 1.15, count)
    centres = lifted(polar(bearing, out), base + lobe / 2 + (species.height - base - lobe) * rise)
    return _crown(rng, species, _parted(rng, species, centres, sizes))


def _parasol(rng: np.random.Generator, species: Species) -> Crown:
    """A broad head, and under it a few lobes that stand well apart."""
    base, count, lobe = species.crown_base, species.lobes, species.lobe_size
    rise = 1 - np.linspace(0, 1, count) ** 1.5
    bearing = np.arange(count) * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.4, count)
    girth = np.interp(rise, (0, 0.45, 0.85, 1), (0.8, 1, 0.7, 0.05))
    out = (species.radius - 0.8 * lobe) * girth * rng.uniform(0.75, 1.1, count)
    sizes = lobe * (0.72 + 0.35 * rise) * rng.uniform(0.85, 1.15, count)
    centres = lifted(polar(bearing, out), base + lobe / 3 + (species.height - base - lobe) * rise)
    return _crown(rng, species, _parted(rng, species, centres, sizes))


def _flag(rng: np.random.Generator, species: Species) -> Crown:
    """A wedge that the wind has combed toward -Y, and shorn to a slope."""
    base, count, lobe = species.crown_base, species.lobes, species.lobe_size
    index = np.arange(count)
    lee = np.linspace(0, 1, count) ** 0.85
    aside = np.sin(index * GOLDEN_ANGLE + rng.uniform(0, TAU)) * np.sin(np.pi * (0.15 + 0.7 * lee))
    # Every third lobe shelters under the others.
    rise = np.sin(1.75 * lee) * (1 - 0.25 * aside**2) * np.where(index % 3 == 1, 0.45, 1)
    y = -(species.radius - lobe) * (1.15 * lee - 0.05) + rng.normal(0, 0.1 * lobe, count)
    z = base + lobe / 3 + (species.height - base - 0.85 * lobe) * rise
    sizes = lobe * (0.7 + 0.35 * np.sin(np.pi * lee)) * rng.uniform(0.85, 1.15, count)
    clumps = _parted(rng, species, np.c_[0.33 * species.radius * aside, y, z], sizes)
    combed = np.array([(0.9, 0, 0), (0, 1.25, -0.16), (0, 0, 1)])
    return _crown(rng, species, replace(clumps, axes=clumps.axes @ combed))


def _whorls(rng: np.random.Generator, species: Species) -> Crown:
    """Rings of long, drooping boughs, one above the other, under a spire."""
    spire = 0.3 * (species.height - species.crown_base)
    levels = np.linspace(0, 1, species.lobes) ** 0.8
    counts = np.rint(6.4 - 2.4 * levels).astype(int)
    counts, twist = (np.full_like(counts, 5), 0.05) if species.is_ranked else (counts, GOLDEN_ANGLE)
    rise = levels.repeat(counts) + rng.normal(0, 0.012, counts.sum())
    bearing = np.concatenate([turns(n) + twist * at for at, n in enumerate(counts)])
    bearing += rng.uniform(0, TAU) + rng.normal(0, 0.08 if species.is_ranked else 0.16, len(rise))
    out = species.radius * (1 - 0.84 * rise) * rng.uniform(0.8, 1.06, len(rise))
    droop = rng.uniform(0.4, 0.55, len(rise)) + 0.45 * rise**2
    along = lifted(polar(bearing, 0.5 * out), -0.5 * out * droop)
    breadth = 0.2 if species.is_ranked else 0.28
    across = lifted(polar(bearing + np.pi / 2, breadth * out + 0.025 * species.radius), 0)
    up = unit(np.cross(along, across)) * (0.09 * out + 0.014 * species.height)[:, None]
    lowest = species.crown_base + 0.35 * species.radius
    z = lowest + (species.height - 0.42 * spire - lowest) * rise
    top = np.diag([0.13 * species.radius, 0.13 * species.radius, 0.8 * spire])
    clumps = Clumps(
        np.vstack([z[:, None] * UP + along, (species.height - 0.8 * spire) * UP]),
        np.vstack([np.stack([along, across, up], axis=1), top[None]]),
        np.r_[np.ones(len(rise)), 0.3],
    )
    return _crown(rng, species, clumps)


def _skirts(rng: np.random.Generator, species: Species) -> Crown:
    """Whole skirts with drooping points, which is all that shows of a fir from afar."""
    base, sides = species.crown_base, SKIRT_SIDES
    profile = np.array([(0, 0.3), (0.6, 0.14), (1, 0), (0.68, 0.28), (0.36, 0.62), (0, 1.15)])
    skirts, buds = [], []
    for rise in np.linspace(0, 1, species.lobes) ** 0.92:
        wide = species.radius * (1 - 0.84 * rise) * rng.uniform(0.92, 1.08)
        tall = species.lobe_size * (1.25 - 0.4 * rise)
        hem = base + (species.height - base - tall) * rise
        points = np.cos(6 * turns(sides) + np.pi * rng.integers(2)) + rng.normal(0, 0.4, sides)
        flounce = profile[:, :1] ** 2 * points
        radii = wide * profile[:, :1] * (1 + 0.13 * flounce)
        skirts.append(lathe(radii, hem + tall * (profile[:, 1:] - 0.06 * flounce)))
        buds.append(lifted(polar(turns(3) + rng.uniform(0, TAU), 0.3 * wide), hem + 0.42 * tall))
    return Crown(joined(skirts), np.vstack(buds), 0.25 * species.radius)


def _cone(rng: np.random.Generator, species: Species) -> Crown:
    """One closed cone with shallow steps. Nothing overhangs, so no part is bare or black."""
    rise = np.linspace(0, 1, 2 * species.lobes + 1)[:-1, None]
    is_hem = (np.arange(len(rise)) % 2 == 0)[:, None]
    ragged = 1 + is_hem * rng.normal(0, 0.07, (len(rise), SKIRT_SIDES))
    radii = species.radius * (1 - rise - 0.07 * ~is_hem * (1 - rise) ** 0.5) * ragged
    span = species.height - species.crown_base
    cone = lathe(
        np.pad(radii, [(1, 1), (0, 0)]), species.crown_base + span * np.r_[[[0]], rise, [[1]]]
    )
    buds = np.linspace(0.1, 0.85, species.lobes)
    around = polar(GOLDEN_ANGLE * np.arange(species.lobes), 0.3 * species.radius * (1 - buds))
    return Crown(cone, lifted(around, species.crown_base + span * buds), 0.25 * species.radius)


def _curtains(rng: np.random.Generator, species: Species) -> Crown:
    """Long drapes that hang from the shoulders of a dome."""
    count, lobe = species.lobes, species.lobe_size
    rise = 1 - np.linspace(0, 1, count) ** 1.3
    bearing = np.arange(count) * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.15, count)
    out = (species.radius - lobe) * np.sqrt(1 - rise**2) * rng.uniform(0.88, 1.08, count)
    top = species.height - 0.6 * lobe
    z = top - 0.5 * (top - species.crown_base) * (1 - rise)
    sizes = lobe * (0.7 + 0.45 * rise) * rng.uniform(0.85, 1.15, count)
    heads = _parted(rng, species, lifted(polar(bearing, out), z), sizes)
    free = heads.centres[:, 2] - species.crown_base
    outer = distance(heads.centres[:, :2], 0) / species.radius
    depths = free * np.minimum(0.1 + 1.5 * outer**2, 1) * rng.uniform(0.6, 1.1, len(free))
    drapes = replace(heads, below=depths / heads.axes[:, 2, 2])
    # The twigs hang well inside, where they do not show as scratches.
    crown = _crown(rng, species, replace(drapes, axes=0.5 * drapes.axes))
    drops = depths.repeat(species.twigs)
    return replace(
        crown, envelope=drapes.envelope, drops=drops * rng.uniform(0.45, 0.75, len(drops))
    )


def _parted(rng: np.random.Generator, species: Species, centres: Array, sizes: Array) -> Clumps:
    """Each lobe as one large clump, with smaller ones round it and a little lower."""
    shape = (len(centres), species.clumps)
    is_side = np.arange(species.clumps) > 0
    outward = np.arctan2(centres[:, 1:2], centres[:, :1])
    bearing = outward + GOLDEN_ANGLE * (np.cumsum(is_side) - 1) + rng.normal(0, 0.5, shape)
    away = lifted(polar(bearing, rng.uniform(0.6, 0.9, shape)), rng.uniform(-0.5, 0.25, shape))
    offsets = np.where(is_side[:, None], away, 0.15 * UP) * (1, 1, species.plump)
    shares = np.where(is_side, rng.uniform(0.42, 0.64, shape), species.clumps**-0.16)
    radii = (sizes[:, None] * shares).ravel()
    heights = radii * species.plump
    middles = (centres[:, None] + offsets * sizes[:, None, None]).reshape(-1, 3)
    return Clumps.upright(middles, radii, heights, heights * np.clip(species.plump - 0.1, 0.55, 1))


def _crown(rng: np.random.Generator, species: Species, clumps: Clumps) -> Crown:
    reach = float(np.linalg.norm(clumps.axes, axis=-1).mean())
    return Crown(clumps.envelope, clumps.buds(rng, species.twigs).reshape(-1, 3), reach)


_FORMS: dict[Form, Callable[[np.random.Generator, Species], Crown]] = {
    "dome": _dome,
    "column": _column,
    "parasol": _parasol,
    "flag": _flag,
    "whorls": _whorls,
    "skirts": _skirts,
    "cone": _cone,
    "curtains": _curtains,
}
