"""The features that a layer's rules name, one by one or by their kind."""

from ...errors import InputError
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...rebuild.layer_links import handle_named, named_handles
from ...rebuild.reads import Stage, fact
from ...recipe import FEATURE_KINDS
from ...recipe.model import suggestion
from ..build import Build
from .listing import Listed


@fact(Stage.START)
def feature_names(build: Build) -> dict[str, str]:
    """By the name of each of the artist's handles, its footprint's key."""
    return named_handles(build.scene)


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
    return [each for each in ground.footprints if key in (each.key, each.kind)]
