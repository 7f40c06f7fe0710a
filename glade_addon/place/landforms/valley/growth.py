"""What grows in a valley: meadows on its floor, woods on its slopes, and trees along its river."""

from dataclasses import dataclass

import numpy as np

from ....geometry.grids import blurred
from ....geometry.maths import Array, smoothstep
from ...composing.draft import Draft
from ...composing.regions import cover, numbered, top_share, wetness
from ...composing.sites import STAGE_RADIUS, best_of, room
from .character import Growth

_MEADOW, _WOOD = "valley_meadow", "valley_wood"
# Metres. On a wider land the woods' outlines would be too long, so a layer's rules shape them.
_WIDEST_OUTLINED = 900.0
_SOFT = {"shrink": 0.5, "tint_variation": 0.25}


@dataclass(frozen=True)
class Flora:
    """What grows in one kind of valley. Each species costs time to grow, so there are few."""

    # The share of the land that is wooded.
    wooded: float
    # The woods' own tree, the one that stands in groves among it, and the one by the river.
    wood: str
    groves: str
    bank_trees: str
    lone_trees: str
    wood_floor: str
    drifts: tuple[str, str]
    fields: tuple[str, ...]
    # The meadow's dark, main and light greens.
    greens: tuple[str, str, str]


_FLORAS: dict[Growth, Flora] = {
    "blossom": Flora(
        *(0.42, "thick", "blossom", "blossom: 3, willow", "blossom", "bluebell"),
        *(("dandelion", "lupin"), ("lavender_field",), ("#3c9460", "#78bc50", "#c4e068")),
    ),
    "oaks": Flora(
        *(0.38, "thick", "poplar", "poplar: 3, willow: 2", "thick", "bluebell"),
        *(("poppy", "dandelion"), ("poppy_field",)),
        ("#48944c", "#88b844", "#c8d458"),
    ),
    "pines": Flora(
        *(0.52, "conifer", "slender", "slender", "slender", "bracken"),
        *(("lupin", "heather"), (), ("#308868", "#68b058", "#b4d470")),
    ),
}


def plant(draft: Draft, growth: Growth, heart: Array) -> None:
    """`heart` is the 2D point round which the land stays open."""
    flora = _FLORAS[growth]
    draft.wood_species = flora.wood, flora.groves, "pine"
    draft.wing_tree = flora.lone_trees, 1.45
    taken = _fields(draft, flora, heart)
    _meadow(draft, flora)
    _woods(draft, flora, heart, taken)
    heaps = {"clumping": 1.0, "clump_size": 5, "size": (0.7, 2.0), "sink": 0.3}
    draft.layer("Boulders", "boulder", 0.002, slope=(10, 26), **heaps)
    # Blocks stand out of the bare rock on a slope, which alone would look painted on.
    faces = {"slope": (47, 62), "spacing": 2.6, "size": (0.5, 0.95), "sink": 0.8, "tilt": 0.3}
    apart = {"feature": "cliff", "feature_distance": (0, 4), "feature_invert": True}
    draft.layer("Crags", "crag", 0.12, water=(4, 1e4), path=(4, 1e4), **faces, **apart)
    draft.layer("Bank Stones", "boulder", 0.02, water=(0, 1.2), size=(0.3, 0.9), clumping=0.9)


def _fields(draft: Draft, flora: Flora, heart: Array) -> Array:
    """Add a small field of each kind on level ground, and return a map of where they are."""
    survey = draft.survey
    taken = np.zeros(draft.heights.shape, bool)
    space = np.minimum(room(draft), draft.to_path)
    if draft.stage is not None:
        space = np.minimum(space, survey.away_from(draft.stage) - STAGE_RADIUS)
    for number, biome in enumerate(flora.fields, 1):
        liking = space.clip(max=15) - 25 * draft.grades - survey.away_from(heart) / 12
        if (
            spot := best_of(draft, liking, (space > 9) & (blurred(draft.grades, 12) < 0.25))
        ) is not None:
            radius = min(0.82 * float(survey.at(space, spot)), 13)
            draft.add("area", numbered("Field", number), spot, radius=radius, biome=biome)
            space = np.minimum(space, survey.away_from(spot) - radius)
            taken |= survey.away_from(spot) < radius + 5
    return taken


def _meadow(draft: Draft, flora: Flora) -> None:
    valley, green, sunny = flora.greens
    draft.biome(_MEADOW, everywhere=True, valley=valley, meadow=green, sunny=sunny)
    meadow, trees = {"biome": _MEADOW}, {"biome": _MEADOW, "tint_variation": 0.3, "slope": (0, 32)}
    apart = {"feature": "water_mill", "feature_distance": (0, 15), "feature_invert": True}
    trees |= apart | {"path": (3, 1e4), "tree_form": "open"}
    alone = {"spacing": 16, "water": (9, 1e4), "size": (1.2, 2.0)}
    draft.layer("Lone Trees", flora.lone_trees, 0.0011, **alone, **trees)
    groves = {"noise": (0.4, 1), "noise_size": 30, "size": (0.95, 1.5)}
    draft.layer("Bank Trees", flora.bank_trees, 0.011, spacing=7, water=(2.5, 7), **groves, **trees)
    # On the level floor, a bush would stand before the bridge or the mill.
    banks = trees | {"slope": (8, 32), "water": (6, 1e4)}
    draft.layer("Bushes", "bush", 0.003, clumping=1.0, clump_size=6, size=(1.0, 2.2), **banks)
    # A steep, bare slope would look mown.
    scrub = {"slope": (21, 44), "noise": (0.7, 1), "noise_size": 13, "path": (2.5, 1e4)}
    draft.layer("Scrub", "bush", 0.08, size=(1.1, 2.4), sink=0.15, **scrub, **meadow, **_SOFT)
    # Flowers stand in a few large drifts, with quiet grass between.
    for name, asset, part in zip(("", "More "), flora.drifts, ((0.84, 1), (0, 0.09)), strict=True):
        drift = {
            "noise": part,
            "noise_size": 17,
            "noise_seed": 1,
            "noise_edge": 0.07,
            "slope": (0, 17),
        }
        draft.layer(f"{name}Flower Drifts", asset, 2.2, **drift, **meadow, **_SOFT)
    draft.layer("Bank Grass", "tall_grass", 1.0, water=(0.4, 2), noise=(0.7, 1), **meadow, **_SOFT)
    draft.layer("Bank Flowers", "lupin", 1.1, water=(1, 4), noise=(0.88, 1), **meadow, **_SOFT)


def _woods(draft: Draft, flora: Flora, heart: Array, taken: Array) -> None:
    survey = draft.survey
    liking = draft.grades.clip(max=0.4) + 0.55 * draft.noise("woods", max(60, survey.half / 3))
    liking -= 0.3 * wetness(draft) + 0.5 * smoothstep(42, 14, survey.away_from(heart))
    # Woods along the edge alone would show the square.
    liking += 0.2 * smoothstep(0, 0.5 * survey.half, survey.inset)
    # A spring rises among trees.
    for line in (draft.lines[each.name] for each in draft.features if each.kind == "stream"):
        liking += 0.6 * smoothstep(20, 8, survey.away_from(line[0])) * survey.holds(line[0])
    is_free = (draft.to_building > 8) & (draft.to_lake > 3) & ~taken
    wooded = top_share(liking, flora.wooded, is_free)
    if survey.half > _WIDEST_OUTLINED / 2:
        _woods_by_rule(draft, flora)
        return
    if not cover(draft, "Wood", _WOOD, wooded, woods=0.8, most=8).any():
        return
    draft.biome(_WOOD, valley="#308058", meadow="#509c48", sunny="#8cbc50", moss=0.1)
    wood = {"biome": _WOOD, "tint_variation": 0.3}
    trees = {"spacing": 6.2, "size": (1.25, 1.95), "slope": (0, 44), "shrink": 0.3}
    # Full crowns clothe a slope that is seen from below, where tall trunks would leave it bare.
    trees |= {"tree_form": "open"}
    # Each kind keeps to its own patches. Mixed tree by tree, they would be confetti.
    trees |= {"noise_size": 34, "noise_seed": 3, "noise_edge": 0.02}
    # A fir's boughs would hang in the face of anyone who walks in its wood.
    own = trees | {"tree_form": "wood", "size": (0.95, 1.4)} if flora.wood == "conifer" else trees
    draft.layer("Wood Trees", flora.wood, 0.015, noise=(0, 0.68), **own, **wood)
    draft.layer("Groves", flora.groves, 0.015, noise=(0.72, 1), **trees, **wood)
    rim = {"area": "area", "area_distance": (-2, 3), "size": (1.3, 2.6)}
    draft.layer("Wood's Edge", "bush", 0.035, clumping=0.5, **rim, **wood)
    floor = {"biome": _WOOD, "noise_size": 8, "noise_seed": 2, **_SOFT}
    draft.layer("Wood Ferns", "fern", 0.4, noise=(0.72, 1), size=(0.5, 1.0), **floor)
    density = 2.5 if flora.wood_floor == "bluebell" else 0.5
    draft.layer("Wood Floor", flora.wood_floor, density, noise=(0, 0.22), **floor)


def _woods_by_rule(draft: Draft, flora: Flora) -> None:
    patches = {"noise": (0.85 - flora.wooded, 1), "noise_size": 160, "noise_edge": 0.04}
    trees = {"spacing": 6, "size": (1.0, 1.5), "tree_form": "open", "tint_variation": 0.3}
    room = {"slope": (5, 42), "water": (6, 1e4), "path": (5, 1e4)}
    draft.layer("Wood Trees", flora.wood, 0.012, biome=_MEADOW, **patches, **trees, **room)
    is_open = np.minimum.reduce([draft.to_water, draft.to_path, draft.to_building]) < 12
    draft.woods += 0.3 * smoothstep(0.05, 0.12, draft.grades) * ~is_open
