"""What the dragon must fly clear of, as points."""

from collections.abc import Iterable

import numpy as np

from ....geometry.maths import UP, Array, distance, lifted, polar, turns, unit
from ....place.ground import Ground
from ....place.landforms.composer import Composition
from ...trees.design import Design
from ...trees.sites import FAR_SPECIES, FAR_WOODS_START, Site
from ...trees.species import SPECIES

# Ground that rises less than this above the landing spot is under the dragon's feet and tail.
STEP = 0.5


def crown_points(
    trees: Iterable[tuple[Site, Design]], ground: Ground, spot: Array, leaf_size: float
) -> list[Array]:
    """Each envelope's vertices, moved up and toward `spot` by as much as its cards stand out."""
    found = []
    for site, design in trees:
        points = site.placed(design.crown.envelope.positions, ground.seat(site.point[None])[0])
        cards = 0.4 * design.species.card_size * leaf_size * site.size
        found.append(points + (unit((spot - points) * (1, 1, 0)) + UP) * cards)
    return found


def drum_points(foot: Array, radius: float, height: float) -> Array:
    """An upright drum, which stands in for a tree of unknown shape."""
    rings = polar(turns(16), radius * np.array([1, 1, 1, 1, 0.5])[:, None])
    return (foot + lifted(rings, height * np.array([0.2, 0.45, 0.7, 0.95, 1])[:, None])).reshape(
        -1, 3
    )


def land_points(
    ground: Ground, composition: Composition, spot: Array, reach: float, woods: float
) -> Array:
    """The ground round `spot`, raised to tree height where far woods of size `woods` may be."""
    rings = polar(turns(72), np.linspace(1, reach, 80)[:, None])
    points = ground.seat(spot[:2] + rings.reshape(-1, 2))
    away = distance(points[:, :2], composition.middle)
    wooded = away > composition.clearing + FAR_WOODS_START - 5 * woods
    points[:, 2] += wooded * 1.2 * woods * max(SPECIES[name].height for name in FAR_SPECIES)
    return points[points[:, 2] > spot[2] + STEP]
