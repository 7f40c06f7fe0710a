"""Where a layer's copies stand, and how each is turned and sized."""

from dataclasses import dataclass

import numpy as np

from ...geometry.distances import inside_any
from ...geometry.maths import TAU, UP, Array, unit
from ...geometry.mesh import Mesh
from ...geometry.triangles import Triangles
from ...place.cells import cells_over, draws, layer_key
from ...place.ground import Ground
from ...place.keep_out import kept_out
from ...place.kinds import CLEARING, FENCE, is_clear_of
from ...place.sampler import Density, Sample, scatter
from ...recipe import Range
from ..areas.shapes import keeps_trees_out
from .asset import Asset
from .picked import COPY_ID, picked_ids
from .rules import rules_of, share_met
from .settings import Layer

# Candidates enough to tell a layer's count within a few per cent.
_TRIAL = 50_000


@dataclass(frozen=True)
class Obstacles:
    """What no copy stands in, beside paths and water. `discs` has rows of x, y and radius."""

    discs: Array
    zones: list[Triangles]


def scattered(
    seed: int, layer: Layer, asset: Asset, ground: Ground, obstacles: Obstacles, weight: Density
) -> Mesh:
    """A point for each copy, with the attributes of `copies_at`."""
    found = _by_rules(seed, layer, ground, layer.density, weight)
    room = asset.radius * _sizes(layer.size, found.ids)
    is_free = ground.is_free(found.points, room)
    if asset.is_woody:
        # A biome's weight already thins its layers in a clearing.
        clearings = [] if layer.biome else [*filter(keeps_trees_out, ground.footprints)]
        is_free &= is_clear_of(ground.footprints, found.points, room, (FENCE,))
        is_free &= is_clear_of(clearings, found.points, room, (CLEARING,))
    is_free &= ~inside_any(found.points, obstacles.discs, room)
    is_free &= ~np.isin(found.ids, picked_ids(layer))
    found = found[is_free & ~kept_out(found.points, obstacles.zones)]
    return copies_at(found.points, found.ids, asset, layer.size, ground)


def copies_at(points: Array, ids: Array, asset: Asset, size: Range, ground: Ground) -> Mesh:
    """The 2D points on the ground, each with the `up`, `yaw`, `size` and `variant` of its id."""
    _, turn, pick = draws(ids, 3).T
    attributes = {
        "up": up_at(points, asset, ground),
        "yaw": 0.7 * (turn - 0.5) - TAU / 4 if asset.faces_south else TAU * turn,
        "size": _sizes(size, ids),
        "variant": (pick * asset.variants).astype(np.int32),
        COPY_ID: ids.view(np.int32),
    }
    return Mesh(ground.seat(points), attributes=attributes)


def up_at(points: Array, asset: Asset, ground: Ground) -> Array:
    if asset.tilts:
        return unit(ground.sample(ground.normals, points))
    return np.tile(UP, (len(points), 1))


def count_without_rules(layer: Layer, ground: Ground) -> int:
    return round(layer.density * (2 * ground.half_size) ** 2)


def estimated_count(seed: int, layer: Layer, ground: Ground, weight: Density) -> int:
    """About how many copies a layer's rules give, found quickly however many that is."""
    thinning = max(count_without_rules(layer, ground) / _TRIAL, 1)
    return round(thinning * len(_by_rules(seed, layer, ground, layer.density / thinning, weight)))


def _by_rules(seed: int, layer: Layer, ground: Ground, density: float, weight: Density) -> Sample:
    half, rules = ground.half_size, rules_of(layer)

    def density_at(points: Array) -> Array:
        is_on_land = np.abs(points).max(axis=1) < half
        return density * is_on_land * weight(points) * share_met(rules, ground, points)

    cells = cells_over((-half, -half), (half, half))
    return scatter(layer_key(seed, str(layer.id)), cells, density_at, density)


def _sizes(size: Range, ids: Array) -> Array:
    """A size for each id. Each doubling is as common as the next, so large copies are few."""
    return size[0] * (size[1] / size[0]) ** draws(ids, 1)[:, 0]
