"""The features that a layer's rules name, one by one or by their kind."""

import numpy as np

from ...errors import InputError
from ...place.footprints import COMPOSED, Footprint
from ...place.ground import Ground
from ...place.landforms.composer import WINDMILL_RADIUS, Disc
from ...place.spots import Spot
from ...rebuild.layer_links import handle_named, linked_handles, named_handles
from ...rebuild.reads import Stage, fact
from ...recipe import FEATURE_KINDS
from ...recipe.model import suggestion
from ..build import Build
from ..terrain.composition import composition_of
from ..windmill.settings import Windmill
from .listing import Listed


@fact(Stage.START)
def feature_names(build: Build) -> dict[str, str]:
    """By the name of each of the artist's handles, its footprint's key.

    One that a rule named and the artist deleted stays known, and is nowhere.
    """
    return linked_handles(build.root) | named_handles(build.scene)


def named_key(build: Build, listed: Listed, rule: str) -> str:
    """The key of the feature that the rule "feature" or "area" names, or the name of a kind."""
    name, names = getattr(listed.layer, rule), feature_names(build)
    kind, handle = name.lower().replace(" ", "_"), handle_named(names, name)
    key = names[handle] if handle else kind
    kinds = [each for each, declared in FEATURE_KINDS.items() if declared.closed or rule != "area"]
    if key.partition("/")[0] in kinds and (handle or kind in kinds):
        return key
    known = [*(each for each in names if names[each].partition("/")[0] in kinds), *kinds]
    raise InputError(
        f"{listed.label}, {rule}: {listed.layer.name!r} names {name!r}, but there is no such "
        f"{rule}.{suggestion(name, known)} The choices are {', '.join(known[-40:])}."
    )


def named_footprints(build: Build, ground: Ground, listed: Listed, rule: str) -> list[Footprint]:
    key = named_key(build, listed, rule)
    found = [each for each in ground.footprints if key in (each.key, each.kind)]
    if disc := _composed_landmark(build, key):
        plan = disc.radius * np.array([-1, -1, 1, 1])
        round_spot = Spot((*disc.centre.tolist(),), plan=(*plan.tolist(),), rounding=disc.radius)
        found.append(Footprint(COMPOSED, key, None, round_spot))
    return found


def _composed_landmark(build: Build, kind: str) -> Disc | None:
    """Where the seed's own building of this kind stands, which has no footprint."""
    if kind not in ("home", "circle", "windmill") or build.was_deleted(kind):
        return None
    composition, windmill = composition_of(build), build.recipe[Windmill]
    if kind != "windmill":
        return getattr(composition, kind) if build.made(kind) else None
    on_its_rise = Disc(composition.rise, WINDMILL_RADIUS * windmill.size)
    return (composition.windmill or on_its_rise) if windmill.enabled else None
