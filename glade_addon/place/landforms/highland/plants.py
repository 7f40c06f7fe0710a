"""The highland's biomes and layers: firs up to the tree line, then shrubs, flowers and stones."""

import numpy as np

from ...composing.draft import Draft
from ...country import Lines
from .character import character_of

PASTURE, FIR_WOOD = "high_pasture", "fir_wood"
# Metres. On a wider land the layers thin out, or they would take too long to place.
_WIDEST_FULL = 700.0


def add_plants(draft: Draft, line: Lines) -> None:
    character, share = character_of(draft.seed), min(_WIDEST_FULL / draft.terrain.size, 1) ** 2
    reach = line.trees - line.foot

    def layer(name: str, asset: str, density: float, **keys: object) -> None:
        draft.layer(name, asset, max(density * share, 2e-4), **keys)

    def below(height: float, edge: float) -> dict[str, object]:
        top = min(line.foot + height * reach, 9000)
        return {"height": (-1000, round(max(top, -999), 1)), "height_edge": min(edge * reach, 900)}

    turf = dict(zip(("valley", "meadow", "sunny"), character.turf, strict=False))
    draft.biome(PASTURE, everywhere=True, complete=True, tint=float(bool(turf)), **turf)
    # This floor is nearly all in shade, where darker greens would be black.
    greens = {"valley": "#3c8c78", "meadow": "#509c70", "sunny": "#84b060"}
    draft.biome(FIR_WOOD, complete=True, blend=8.0, **greens)
    # They give a steep slope an outline, and faces that are crisp from near by.
    fell = np.clip(line.foot + reach * np.array([0.2, 1.15]), -999, 9000).round(1)
    steep = {"slope": (30, 58), "clumping": 0.9, "clump_size": 12.0, "path": (8, 10_000)}
    layer("Crags", "crag", 0.008, **steep, size=(0.8, 2.4), tilt=0.2, height=fell, height_edge=12.0)

    firs = {"give_way": True, "shrink": 0.55, "tint_variation": 0.3, "slope": (0, 34)}
    wood = {"biome": FIR_WOOD, "spacing": 3.2, "tree_form": "open", "size": (0.75, 1.55)}
    layer("Firs", character.woods, 0.027, **wood, **firs, **below(0.65, 0.5))
    strays = {"clumping": 0.97, "clump_size": 12.0, "size": (0.6, 1.3), "biome": PASTURE}
    layer("Lone Trees", character.strays, 0.0013, **strays, **firs, **below(0.7, 0.6))

    heaps = {"clumping": 0.95, "clump_size": 7.0, "slope": (0, 27), "size": (0.35, 1.5)}
    stones = 0.004 * character.stony
    layer("Boulders", "boulder: 2, slab: 2, rock: 3", stones, **heaps, **below(1.1, 0.4))
    shore = {"water": (-2.5, 2), "water_edge": 2.0, "clumping": 0.8, "clump_size": 7.0}
    layer("Shore Stones", "boulder, rock: 4, slab", 0.05, **shore, slope=(0, 28), size=(0.3, 1.1))
    spill = {"slope": (23, 36), "hollow": (0.15, 100), "hollow_size": 9.0, "size": (0.7, 1.6)}
    layer("Scree", "scree", 0.03, **spill, shrink=0.5)

    patches = {"noise_seed": 4, "noise_size": 16.0, "shrink": 0.5, "tint_variation": 0.25}
    flower, density, drifted = character.flower
    drifts = {"noise": (0, drifted), "noise_edge": 0.04, "slope": (0, 24), "water": (0.5, 60)}
    wet = {**drifts, "water_edge": 30.0} if np.min(draft.to_water) < 0 else {"noise": (0, 0.03)}
    layer("Flowers", flower, density, biome=PASTURE, **patches, **wet, **below(0.8, 0.3))
    slopes = {"noise": (0.86, 1), "slope": (10, 30), "size": (0.6, 1.3), "tint": "#a0c8b8"}
    layer("Juniper", "bush", 0.03, biome=PASTURE, **patches, **slopes, **below(1.2, 0.4))
