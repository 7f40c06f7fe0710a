"""Refuses a layer that cannot be built, before anything changes."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...errors import InputError
from ...geometry.maths import Array
from ...place.cells import AREA
from ...place.settings import Terrain
from ...place.spacing import tried_for
from ...rebuild.reads import remembered
from ...rebuild.stored_masks import layer_mask
from ...recipe import Feature
from ..authored import has_link
from ..build import Build
from ..paint.masks import painted_mask
from ..terrain.footprints import footprint_of, handle_footprints
from ..terrain.ground import generated_ground
from .asset import MOST_COPIES
from .images import hold_images
from .listing import Listed, listed_layers
from .named_features import feature_names, named_key
from .patterns import CLUMP_PEAK
from .picked import picked_ids
from .placing import estimated_count, points_of, scattered
from .plan import Plan
from .planning import Planner
from .posing import ASSET
from .vertex_groups import check_vertex_group

# In all layers together.
MOST_IN_ALL = 2 * MOST_COPIES
# Of one layer's copies before its rules thin them, since each must be tried.
MOST_TRIED = 20 * MOST_COPIES
_STOREYS = 10


def check_layers(build: Build, coming: Sequence[Feature] = ()) -> None:
    """`coming` are the features that a recipe is about to add or change."""
    listed = listed_layers(build)
    if coming and listed:
        build = _with_features(build, coming)
    for each in listed:
        picked_ids(each.layer)
        for rule in (rule for rule in ("feature", "area") if getattr(each.layer, rule)):
            named_key(build, each, rule)
        if each.layer.vertex_group:
            check_vertex_group(build, each)
    hold_images(build.root, listed)
    if listed and not _are_surely_few(build, listed):
        _check_counts(build)


def refusal(listed: Listed, count: int, limit: str = "") -> InputError:
    limit = limit or f"and a layer of {listed.layer.asset!r} may have {listed.mix.most:,}"
    return InputError(
        f"{listed.label}, density: {listed.layer.name!r} would have about {count:,} copies, "
        f"{limit}. Lower its density."
    )


def _with_features(build: Build, coming: Sequence[Feature]) -> Build:
    """A build that reads the glade as if it had these features."""
    new = {feature.id: footprint_of(feature) for feature in coming}
    footprints = {each.id: each for each in handle_footprints(build)} | new
    names = {(each.name or each.kind.title()): new[each.id].key for each in coming}
    assumed = Build(build.scene, build.root, build.recipe)
    assumed.reads.assume(handle_footprints, [footprints[at] for at in sorted(footprints)])
    assumed.reads.assume(feature_names, feature_names(build) | names)
    return assumed


def _are_surely_few(build: Build, listed: Sequence[Listed]) -> bool:
    """Whether the layers keep within the limits even if their rules leave out nothing."""
    area, total = build.recipe[Terrain].size ** 2, 0.0
    for each in listed:
        layer = each.layer
        density = layer.density * (2 if painted_mask(build, layer_mask(layer.id)) else 1)
        total += density * area
        tried = tried_for(density * (CLUMP_PEAK if layer.clumping else 1), layer.spacing) * area
        if density * area > each.mix.most or tried > MOST_TRIED:
            return False
    return total <= MOST_IN_ALL and not has_link(build, "level")


@remembered()
def _check_counts(build: Build) -> None:
    """Each layer is checked before any that depends on it, so placing it is safe by then."""

    def copies_of(other: Listed) -> Array:
        points = points_of(plan_of(other), [*scattered(plan_of(other))])
        return np.c_[points.positions, points.attributes["size"], points.attributes[ASSET]]

    plan_of = cache(Planner(build, generated_ground(build), copies_of).plan)
    count_of = cache(lambda each: estimated_count(plan_of(each)))
    counts: dict[Listed, int] = {}
    for each in listed_layers(build):
        plan = plan_of(each)
        counts[each] = count_of(each) if _most_of(plan) > each.mix.most else _most_of(plan)
        if counts[each] > each.mix.most:
            raise refusal(each, counts[each])
        if plan.tried > MOST_TRIED:
            limit = f"out of {plan.tried:,} before its rules, and Glade tries {MOST_TRIED:,}"
            raise refusal(each, count_of(each), limit)
        if sum(counts.values()) > MOST_IN_ALL:
            counts = {other: count_of(other) for other in counts}
        if (total := sum(counts.values())) > MOST_IN_ALL:
            limit = f"which makes {total:,} in all layers, and they may have {MOST_IN_ALL:,}"
            raise refusal(each, counts[each], limit)


def _most_of(plan: Plan) -> int:
    """A count that the layer does not pass. A level may have many storeys."""
    storeys = _STOREYS if plan.floors.has_level else 1
    return round(plan.density * (1 + plan.most_added) * AREA * len(plan.cells) * storeys)
