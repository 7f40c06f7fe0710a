"""Where a layer's copies stand."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...geometry.maths import Array
from ...geometry.mesh import Mesh, joined
from ...geometry.neighbours import in_any_disc
from ...geometry.painted_masks import ADDED, ERASED, SIZE
from ...place.cells import AREA, hashed
from ...place.footprints import REACH, distance_to
from ...place.keep_out import kept_out
from ...place.kinds import PATH, STRUCTURE, WATER
from ...place.sampler import Sample, evenly
from ...place.spacing import spaced
from ...place.viewpoints.clearance import in_the_way
from ..level.shapes import LEAST_HEADROOM
from .asset import Asset
from .measures import Slope
from .patterns import CLUMP_PEAK, clumps
from .picked import picked_ids
from .plan import Plan
from .posing import posed, sizes_of
from .rule_keys import rules_in_use
from .sites import GroundSites, LevelSites, Sites

# Candidates that are tried at once. More would outgrow the processor's cache.
_BATCH = 120_000
# Candidates enough to tell a layer's count within a few per cent.
_TRIAL = 30_000
# Metres above a path or a water from which a floor of the level passes over it.
_OVERHEAD = 0.5
# Degrees of slope from which the ground is bare rock. Only a rule on slope puts a tree there.
_BARE_ROCK = 42.0


def scattered(plan: Plan) -> Iterator[Mesh]:
    """Yield batches of points, one for each copy, with the attributes that `posed` gives."""
    for sites, ids, sizes in _standing(plan):
        yield posed(sites, ids, sizes, plan.mix, plan.layer.tilt, plan.layer.sink)


def points_of(plan: Plan, batches: list[Mesh]) -> Mesh:
    none = np.empty(0, np.uint32)
    empty = posed(GroundSites(plan.ground, np.empty((0, 2))), none, np.empty(0), plan.mix)
    return joined([empty, *batches])


def estimated_count(plan: Plan) -> int:
    """About how many copies a layer has, found quickly however many that is."""
    thinning = max(plan.density * AREA * len(plan.cells) / _TRIAL, 1)
    trial = replace(plan.layer, density=plan.density / thinning, spacing=0.0, clumping=0.0)
    return round(thinning * sum(len(ids) for _, ids, _ in _standing(replace(plan, layer=trial))))


def density_on(plan: Plan, points: Array) -> Array:
    """The copies on each m² at 2D points, on all floors together."""
    found, layer = np.zeros(len(points)), plan.layer
    for sites, rows, _ in _sites(plan, points):
        kept, densities, _ = _densities(plan, sites, np.zeros(len(sites)))
        sizes = np.full(len(kept), np.sqrt(layer.size[0] * layer.size[1]))
        for number, share in enumerate(plan.mix.shares):
            has_room = _has_room(plan, sites[kept], np.full(len(kept), number), sizes)
            np.add.at(found, rows[kept], share * has_room * np.minimum(densities, plan.peak))
    return found


def _standing(plan: Plan) -> Iterator[tuple[Sites, Array, Array]]:
    """Yield batches of the copies' sites, ids and sizes."""
    layer, picked = plan.layer, picked_ids(plan.layer)
    for found in _candidates(plan):
        for sites, rows, storeys in _sites(plan, found.points):
            kept, _, fullness = _densities(plan, sites, plan.peak * found.needs[rows])
            sites, ids = sites[kept], found.ids[rows[kept]]
            if storeys is not None:
                ids = hashed(ids, storeys[kept])
            sizes = sizes_of(layer.size, ids) * np.maximum(1 - layer.shrink * (1 - fullness), 0.02)
            if plan.paint:
                sizes *= 2 ** plan.paint.read(sites.points)[:, SIZE]
            stands = _has_room(plan, sites, plan.mix.chosen(ids), sizes) & ~np.isin(ids, picked)
            yield sites[kept := np.flatnonzero(stands)], ids[kept], sizes[kept]


def _candidates(plan: Plan) -> Iterator[Sample]:
    if not (plan.density and len(plan.cells)):
        return
    if plan.layer.spacing > 1e-6:
        found = spaced(plan.key, plan.cells, plan.peak, plan.layer.spacing)
        yield from (found[rows] for rows in _batches(len(found), len(found)))
        return
    for rows in _batches(len(plan.cells), plan.tried):
        yield evenly(plan.key, plan.cells[rows], plan.peak)


def _batches(rows: int, candidates: int) -> list[Array]:
    return np.array_split(np.arange(rows), candidates // _BATCH + 1)


def _sites(plan: Plan, points: Array) -> Iterator[tuple[Sites, Array, Array | None]]:
    """Yield the sites on each kind of floor, the row of each one's point, and their storeys."""
    ground, floors = plan.ground, plan.floors
    if floors.has_ground:
        x, y = np.abs(points).T
        rows = np.flatnonzero(np.maximum(x, y) < ground.half_size)
        if floors.is_own_alone and ground.own:
            rows = rows[~np.isnan(ground.own.span(points[rows])[1])]
        yield GroundSites(ground, points.take(rows, axis=0)), rows, None
    if floors.has_level and floors.level:
        sites, rows, storeys = LevelSites.over(ground, floors.level, points)
        is_floor = Slope().at(sites) <= floors.steepest
        if floors.has_ground:
            is_floor &= sites.heights > ground.floor(sites.points) + 0.01
        kept = np.flatnonzero(is_floor)
        yield sites[kept], rows[kept], storeys[kept]


def _densities(plan: Plan, sites: Sites, ranks: Array) -> tuple[Array, Array, Array]:
    """The rows of the sites whose density is above their rank, and that density.

    With them comes how far from thinning out the copies are at each, from 0 to 1.
    A site is dropped as soon as it is out of the running, so that later rules measure fewer.
    """
    rows, layer = np.arange(len(sites)), plan.layer
    met, full, clumped = np.ones(len(sites)), np.full(len(sites), plan.density), np.ones(len(sites))
    added = np.zeros(len(sites))
    if plan.clumping:
        within = clumps(plan.key, sites.points, layer.clump_size)
        full *= 1 + plan.clumping * (CLUMP_PEAK * within - 1)
        clumped -= plan.clumping * (1 - within)
    if plan.paint and not layer.painted:
        paint = plan.paint.read(sites.points)
        met, added = met - paint[:, ERASED], added + paint[:, ADDED]
    for rule in (None, *plan.rules):
        if rule:
            met = met * rule.at(sites)
        if len(kept := np.flatnonzero(ranks < full * (met + added))) < len(rows):
            sites, rows = sites[kept], rows[kept]
            ranks, met, added, full = (each[kept] for each in (ranks, met, added, full))
    return rows, full * (met + added), clumped[rows] * np.minimum(met + added, 1)


def _has_room(plan: Plan, sites: Sites, chosen: Array, sizes: Array) -> Array:
    """Whether a copy of each of these assets and sizes is clear of all that it must not touch."""
    mix, obstacles, points = plan.mix, plan.obstacles, sites.points
    room = sizes * mix.each(lambda asset: asset.radius, chosen)
    is_free = _is_off_features(plan, sites, chosen, sizes)
    if isinstance(sites, GroundSites) and "slope" not in rules_in_use(plan.layer):
        woody = np.flatnonzero(mix.each(lambda asset: asset.is_woody, chosen))
        is_free[woody] &= Slope().at(sites[woody]) < _BARE_ROCK
    if obstacles.treeless:
        woody = np.flatnonzero(mix.each(lambda asset: asset.is_woody, chosen))
        away = distance_to(obstacles.treeless, points[woody])
        is_free[woody] &= away > np.minimum(room[woody], REACH - 1e-6)
    is_free &= ~in_any_disc(points, obstacles.discs, room)
    is_free &= ~in_any_disc(points, obstacles.solids)
    if obstacles.zones:
        is_free &= ~kept_out(
            sites.positions if isinstance(sites, LevelSites) else points, obstacles.zones
        )
    if level := plan.floors.level:
        tall = sizes * mix.each(lambda asset: asset.extent[2], chosen)
        is_free &= level.headroom(sites.positions) > np.maximum(tall, LEAST_HEADROOM)
    if obstacles.views:
        is_free &= ~_is_in_a_view(plan, sites, chosen, sizes)
    return is_free


def _is_in_a_view(plan: Plan, sites: Sites, chosen: Array, sizes: Array) -> Array:
    """Whether each copy is in a camera's way. What the brush has added may be."""

    def measures(asset: Asset) -> tuple[float, ...]:
        if not asset.is_woody:
            return asset.foot, asset.foot, 0, 2 * asset.foot
        trunk, crown, height = asset.extent
        return trunk, crown, asset.clear_trunk * height, height

    bodies = np.c_[sites.positions, sizes[:, None] * plan.mix.each(measures, chosen)]
    found = np.any([in_the_way(view, bodies) for view in plan.obstacles.views], axis=0)
    return found & (plan.paint.read(sites.points)[:, ADDED] <= 0) if plan.paint else found


def _is_off_features(plan: Plan, sites: Sites, chosen: Array, sizes: Array) -> Array:
    """Whether each copy is clear of paths, buildings and water that is too deep for it.

    A layer whose rule says how near to come needs room only for its trunks.
    """
    ground, points, rules = plan.ground, sites.points, rules_in_use(plan.layer)
    whole = sizes * plan.mix.each(lambda asset: asset.radius, chosen)
    trunk = sizes * plan.mix.each(lambda asset: asset.extent[0] * asset.is_woody, chosen)

    def is_clear(mask: str, has_rule: bool = False) -> Array:
        room = np.minimum(trunk if has_rule else whole, REACH - 0.02)
        return ground.distance(mask, points, room.max(initial=0) + 0.01) > room

    is_dry = is_clear(WATER, "water" in rules or "wetness" in rules)
    wades = plan.mix.each(lambda asset: asset.wades, chosen)
    if len(rows := np.flatnonzero(~is_dry & (wades > 0))):
        is_dry[rows] = ~(ground.water_at(points[rows]) - sites[rows].heights > wades[rows])
    is_free = is_dry & is_clear(PATH, "path" in rules) & is_clear(STRUCTURE, "feature" in rules)
    if isinstance(sites, LevelSites):
        is_free |= (
            sites.heights > np.fmax(ground.floor(points), ground.water_at(points)) + _OVERHEAD
        )
    return is_free
