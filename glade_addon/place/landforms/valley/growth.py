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
    """Each is a layer's assets, but for the share of the land that is wooded, and the last two."""

    wooded: float
    wood: str
    wood_floor: str
    lone_trees: str
    bank_trees: str
    drifts: tuple[str, str]
    fields: tuple[str, ...]
    from_afar: tuple[str, str, str]


_FLORAS: dict[Growth, Flora] = {
    "blossom": Flora(
        0.42,
        "thick: 3, slender: 3, blossom: 2",
        "bluebell",
        "blossom: 3, thick",
        "blossom: 2, willow",
        ("dandelion", "lupin"),
        ("lavender_field",),
        ("thick", "blossom", "maple"),
    ),
    "oaks": Flora(
        0.38,
        "thick: 4, maple: 3, slender",
        "bluebell",
        "thick: 2, maple",
        "poplar: 3, willow: 2",
        ("poppy", "dandelion"),
        ("poppy_field", "wheat_field"),
        ("thick", "maple", "conifer"),
    ),
    "pines": Flora(
        0.52,
        "conifer: 5, pine: 2, slender: 2",
        "bracken",
        "conifer: 2, slender",
        "slender: 2, willow",
        ("lupin", "heather"),
        (),
        ("conifer", "pine", "thick"),
    ),
}


def plant(draft: Draft, growth: Growth, heart: Array) -> None:
    """`heart` is the 2D point round which the land stays open."""
    flora = _FLORAS[growth]
    draft.wood_species = flora.from_afar
    taken = _fields(draft, flora, heart)
    _meadow(draft, flora)
    _woods(draft, flora, heart, taken)
    draft.layer("Boulders", "boulder", 0.006, slope=(20, 50), clumping=0.85, clump_size=7)
    draft.layer("Bank Stones", "boulder", 0.012, water=(0, 2), size=(0.25, 0.6), clumping=0.7)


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
    draft.biome(_MEADOW, everywhere=True, tint=0.0)
    meadow, trees = {"biome": _MEADOW}, {"biome": _MEADOW, "tint_variation": 0.3, "slope": (0, 32)}
    apart = {"feature": "water_mill", "feature_distance": (0, 15), "feature_invert": True}
    trees |= apart | {"path": (3, 1e4)}
    draft.layer("Lone Trees", flora.lone_trees, 0.0011, spacing=14, water=(9, 1e4), **trees)
    groves = {"noise": (0.5, 1), "noise_size": 30, "size": (0.7, 1.1)}
    draft.layer("Bank Trees", flora.bank_trees, 0.011, spacing=7, water=(2.5, 7), **groves, **trees)
    draft.layer("Bushes", "bush", 0.004, clumping=0.95, clump_size=5, size=(0.6, 1.5), **trees)
    # Flowers stand in a few large drifts, with quiet grass between.
    for name, asset, part in zip(("", "More "), flora.drifts, ((0.88, 1), (0, 0.09)), strict=True):
        drift = {
            "noise": part,
            "noise_size": 17,
            "noise_seed": 1,
            "noise_edge": 0.07,
            "slope": (0, 17),
        }
        draft.layer(f"{name}Flower Drifts", asset, 2.2, **drift, **meadow, **_SOFT)
    draft.layer(
        "Bank Grass", "tall_grass", 1.0, water=(0.4, 2.5), noise=(0.45, 1), **meadow, **_SOFT
    )
    draft.layer("Bank Flowers", "lupin", 1.1, water=(1, 4), noise=(0.8, 1), **meadow, **_SOFT)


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
    draft.biome(_WOOD, valley="#2f7a52", meadow="#559e48", sunny="#9cc452", moss=0.12, tint=0.7)
    wood = {"biome": _WOOD, "tint_variation": 0.3}
    trees = {"spacing": 5.4, "size": (0.9, 1.45), "slope": (0, 44), "shrink": 0.3}
    # Full crowns clothe a slope that is seen from below, where tall trunks would leave it bare.
    trees |= {"tree_form": "open"}
    draft.layer("Wood Trees", flora.wood, 0.017, **trees, **wood)
    rim = {"area": "area", "area_distance": (-2, 3), "size": (0.9, 1.9)}
    draft.layer("Wood's Edge", "bush", 0.05, clumping=0.5, **rim, **wood)
    draft.layer("Wood Logs", "log", 0.002, spacing=7, slope=(0, 20), biome=_WOOD)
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
