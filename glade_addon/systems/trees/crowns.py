"""A crown is a cluster of lobes. Together they are the envelope that the leaves fill."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, lifted, polar, turns, unit
from ...geometry.mesh import Mesh, joined, lathe

SIDES = 12
BANDS = 7


@dataclass(frozen=True)
class Crown:
    """The envelope, the points that branches must reach, and how far twigs go from those."""

    envelope: Mesh
    targets: Array
    reach: Array


def dome(
    rng: np.random.Generator, base: float, height: float, radius: float, lobes: int, lobe: float
) -> Crown:
    """A crown of flat-bottomed puffs over a lopsided dome. Smaller ones break its outline."""
    index = np.arange(lobes)
    rise = 1 - ((index + 0.25) / lobes) ** 0.76
    bearing = index * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.13, lobes)
    lopsided = 1 + 0.14 * np.cos(bearing - rng.uniform(0, TAU))
    out = (radius - lobe) * np.sqrt(1 - rise**2) * lopsided * rng.uniform(0.88, 1.1, lobes)
    z = base + 0.5 * lobe + (height - base - 1.3 * lobe) * (rise + rng.normal(0, 0.04, lobes))
    centres, sizes = lifted(polar(bearing, out), z), lobe * rng.uniform(0.8, 1.2, lobes)

    away = unit(lifted(polar(bearing + rng.normal(0, 0.8, lobes)), rng.normal(rise - 0.2, 0.3)))
    buds = centres + away * sizes[:, None] * (0.92, 0.92, 0.6)
    bud_sizes = sizes * rng.uniform(0.4, 0.62, lobes)
    puffs = map(_puff, np.vstack([centres, buds]), np.r_[sizes, bud_sizes])
    # Without a heart, scraps of twig and sky would show between the puffs.
    wide, tall = np.maximum((0.86 * (radius - lobe), height - base - 2.3 * lobe), 0.3 * lobe)
    middle = np.array([0, 0, base + 1.2 * lobe + 0.2 * tall])
    heart = _puff(middle, wide, 0.8 * tall / wide, 0.2 * tall, fineness=2)
    return Crown(joined([*puffs, heart]), centres, sizes)


def column(
    rng: np.random.Generator, base: float, height: float, radius: float, lobes: int, lobe: float
) -> Crown:
    """A crown of puffs that spiral up a stem and shrink toward its top."""
    rise = 1 - np.linspace(0, 1, lobes) ** 1.2
    bearing = np.arange(lobes) * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.3, lobes)
    girth = np.interp(rise, (0, 0.25, 0.7, 1), (0.8, 1, 0.65, 0.05))
    sizes = lobe * (0.66 + 0.34 * girth) * rng.uniform(0.8, 1.2, lobes)
    out = (radius - 0.7 * lobe) * girth * rng.uniform(0.7, 1.15, lobes)
    centres = lifted(polar(bearing, out), base + lobe / 2 + (height - base - lobe) * rise)
    puffs = [_puff(centre, size, 1.0) for centre, size in zip(centres, sizes, strict=True)]
    return Crown(joined(puffs), centres, sizes)


def tiers(
    rng: np.random.Generator, base: float, height: float, radius: float, lobes: int, lobe: float
) -> Crown:
    """A crown of skirts with drooping points, one above the other."""
    profile = np.array([(0, 0.3), (0.6, 0.14), (1, 0), (0.68, 0.28), (0.36, 0.62), (0, 1.15)])
    skirts, targets, reach = [], [np.array([[0, 0, height - 0.7 * lobe]])], [0.2]
    for rise in np.linspace(0, 1, lobes) ** 0.92:
        wide = radius * (1 - 0.8 * rise) * rng.uniform(0.92, 1.08)
        tall = lobe * (1.25 - 0.4 * rise)
        hem = base + (height - base - tall) * rise
        points = np.cos(6 * turns(SIDES) + np.pi * rng.integers(2)) + rng.normal(0, 0.4, SIDES)
        flounce = profile[:, :1] ** 2 * points
        radii = wide * profile[:, :1] * (1 + 0.13 * flounce)
        skirts.append(lathe(radii, hem + tall * (profile[:, 1:] - 0.06 * flounce)))
        targets.append(lifted(polar(turns(3) + rng.uniform(0, TAU), 0.3 * wide), hem + 0.42 * tall))
        reach += [0.35 * wide] * 3
    return Crown(joined(skirts), np.vstack(targets), np.array(reach))


def curtains(
    rng: np.random.Generator, base: float, height: float, radius: float, lobes: int, lobe: float
) -> Crown:
    """A crown of long drapes that hang from the shoulders of a dome."""
    rise = 1 - np.linspace(0, 1, lobes) ** 1.3
    bearing = np.arange(lobes) * GOLDEN_ANGLE + rng.uniform(0, TAU) + rng.normal(0, 0.15, lobes)
    out = (radius - lobe) * np.sqrt(1 - rise**2) * rng.uniform(0.88, 1.08, lobes)
    shoulders = lifted(polar(bearing, out), (height - lobe) * (0.55 + 0.45 * rise))
    sizes = lobe * (0.5 + 1.0 * rise) * rng.uniform(0.85, 1.15, lobes)
    drops = (shoulders[:, 2] - base) * (1 - 0.75 * rise) * rng.uniform(0.55, 1.1, lobes)
    drapes = [_puff(*lobe) for lobe in zip(shoulders, sizes, [0.7] * lobes, drops, strict=True)]
    return Crown(joined(drapes), shoulders, 0.8 * sizes)


def _puff(
    centre: Array, size: float, tall: float = 0.78, drop: float | None = None, fineness: int = 1
) -> Mesh:
    """One rounded lobe of a crown.

    A large one needs finer faces: a face that is half buried in another puff grows no leaves.
    """
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, fineness * BANDS + 1)[:, None]
    height = np.where(latitudes > 0, size * tall, size * tall * 0.62 if drop is None else drop)
    puff = lathe(size * np.cos(latitudes) * np.ones(fineness * SIDES), height * np.sin(latitudes))
    return replace(puff, positions=puff.positions + centre)
