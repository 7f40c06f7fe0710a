"""A seed's whole place in the rough, made with no scene: its land, and its composer's plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..geometry.maths import Array
from ..recipe import Feature, LayerEntry
from ..recipe.biomes import Biome
from ..recipe.lists import LONGEST
from .composing.draft import Draft, LoneTree, Sight
from .composing.patchwork import FarFields
from .composing.sites import stage_site, windmill_site
from .composing.survey import Survey
from .land import surveyed
from .landforms import landform_named
from .relief import Relief
from .settings import Terrain

# The metres of curve that a plan may have.
_LONGEST = 0.96 * LONGEST


@dataclass(frozen=True)
class CoarseModel:
    """Its maps are on the survey's square. `composing.draft.Draft` says what each part is."""

    survey: Survey
    features: tuple[Feature, ...]
    layers: tuple[LayerEntry, ...]
    biomes: tuple[Biome, ...]
    sights: tuple[Sight, ...]
    lines: Mapping[str, Array]
    heights: Array
    to_water: Array
    to_path: Array
    to_building: Array
    to_cliff: Array
    woods: Array
    # The 2D points for the fairy, the dragon and magic, and for the section [windmill].
    stage: Array
    rise: Array
    trees: tuple[LoneTree, ...] = ()
    far_fields: FarFields | None = None
    wood_species: tuple[str, ...] = ()
    wing_tree: tuple[str, float] | None = None


def coarse_model(seed: int, terrain: Terrain, own: Relief | None = None) -> CoarseModel:
    """The model of one of COMPOSED_LANDFORMS. With `terrain.compose` off, it is only the land."""
    draft = Draft(seed, terrain, surveyed(seed, terrain, own or Relief()))
    if terrain.compose:
        landform_named(terrain.landform).compose(draft)
    stage = stage_site(draft) if draft.stage is None else draft.stage
    return CoarseModel(
        draft.survey,
        _with_path_width(_within_limits(draft.features), terrain.path_width / Terrain().path_width),
        tuple(draft.layers),
        tuple(draft.biomes),
        tuple(draft.sights),
        draft.lines,
        draft.heights,
        draft.to_water,
        draft.to_path,
        draft.to_building,
        draft.to_cliff,
        draft.woods,
        stage,
        windmill_site(draft, stage),
        tuple(draft.trees),
        draft.far_fields,
        draft.wood_species,
        draft.wing_tree,
    )


def _within_limits(features: Sequence[Feature]) -> list[Feature]:
    """The features, less the last ones if they are too long. None needs any that came later."""
    lengths = np.cumsum([sum(s.rough_length() for s in each.splines) for each in features])
    return [*features[: int(np.searchsorted(lengths, _LONGEST))]]


def _with_path_width(features: Sequence[Feature], share: float) -> tuple[Feature, ...]:
    """The features, with each path at a share of its planned width. At zero there are no paths."""

    def widened(path: Feature) -> Feature:
        width = round(min(max(share * path.settings.width, 0.2), 20), 3)
        return replace(path, settings=replace(path.settings, width=width))

    return tuple(
        widened(f) if f.kind == "path" else f for f in features if share or f.kind != "path"
    )
