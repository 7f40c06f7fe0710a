"""Where each of a glade's biomes grows."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.biome_shares import Claim, Share, claims_on
from ...place.footprints import Outline
from ...rebuild.reads import Stage, fact, remembered
from ...rebuild.stored_masks import BIOME
from ...recipe.biomes import Biome, biome_key
from ..areas.clearings import areas
from ..build import Build
from ..paint.masks import painted_family
from ..terrain.ground import composed_ground

# Metres over which a clearing fades into a biome.
_CLEARING_BLEND = 3.0


@fact(Stage.START)
def biome_named(build: Build, name: str) -> Biome | None:
    """One biome, as a fact of its own, so that a change to another disturbs nothing."""
    return next((biome for biome in build.recipe.biomes if biome.name == name), None)


@fact(Stage.START)
def share_of(build: Build, name: str) -> Share:
    """Where a biome grows. A change to an area that is far from it leaves this as it is."""
    blends = {biome.name: biome.blend for biome in build.recipe.biomes}
    claims = [
        Claim(key, area.shape, blends.get(key, _CLEARING_BLEND))
        for area in areas(build)
        if isinstance(area.shape, Outline)
        for key in [biome_key(area.settings.biome)]
    ]
    is_everywhere = bool((biome := biome_named(build, name)) and biome.everywhere)
    paint = painted_family(build, BIOME)
    return Share(name, claims_on(name, claims, is_everywhere), is_everywhere, paint)


@remembered()
def share_maps(build: Build) -> list[tuple[Biome, Array]]:
    """Each biome that grows anywhere, with a map of its share of the ground's grid."""
    axis, maps = composed_ground(build).axis, []
    for biome in build.recipe.biomes:
        share, is_near = share_of(build, biome.name), np.zeros((len(axis),) * 2, bool)
        is_near |= share.is_everywhere
        for box in share.boxes:
            columns, rows = (slice(*np.searchsorted(axis, ends)) for ends in box.T)
            is_near[rows, columns] = True
        if is_near.any():
            rows, columns = np.nonzero(is_near)
            shares = np.zeros(is_near.shape, np.float32)
            shares[is_near] = share.at(np.c_[axis[columns], axis[rows]])
            maps.append((biome, shares))
    return maps


def stripes_at(build: Build, biome: Biome, nodes: tuple[Array, ...], shares: Array) -> Array:
    """From -1 to 1, a biome's stripes at some nodes of the grid, where it has these shares."""
    ground = composed_ground(build)
    points = ground.axis[np.stack(nodes[::-1], axis=-1)]
    # Stripes that the grid is too coarse for would show as blotches.
    boldness = smoothstep(2, 4, biome.stripes / np.diff(ground.axis[ground.square])[0])
    return boldness * (2 * share_of(build, biome.name).striped(points, biome.stripes) / shares - 1)


@remembered()
def grass_heights(build: Build) -> Array | None:
    """A map of what the biomes multiply the height of the grass by, if any does."""
    changes = [
        (b.grass_height - 1) * shares for b, shares in share_maps(build) if b.grass_height != 1
    ]
    return 1 + np.sum(changes, axis=0) if changes else None


def painted_share(build: Build, points: Array) -> Array:
    """From 0 to 1, how much of each 2D point the brush has given to any biome."""
    return sum((m.at(points) for m in painted_family(build, BIOME).values()), np.zeros(len(points)))
