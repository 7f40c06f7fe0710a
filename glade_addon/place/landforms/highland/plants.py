"""The highland's biomes and layers: firs up to the tree line, then shrubs, flowers and stones."""

import numpy as np

from ...composing.draft import Draft
from ...country import Lines

PASTURE, FIR_WOOD = "high_pasture", "fir_wood"
# Metres. On a wider land the layers thin out, or they would take too long to place.
_WIDEST_FULL = 700.0
# Each seed's pasture has one of these in flower, with its density.
_FLOWERS = (("lupin", 1.1), ("heather", 0.9), ("dandelion", 1.5))


def add_plants(draft: Draft, line: Lines) -> None:
    rng, share = draft.random("plants"), min(_WIDEST_FULL / draft.terrain.size, 1) ** 2
    reach = line.trees - line.foot

    def layer(name: str, asset: str, density: float, **keys: object) -> None:
        draft.layer(name, asset, max(density * share, 2e-4), **keys)

    def below(height: float, edge: float) -> dict[str, object]:
        top = min(line.foot + height * reach, 9000)
        return {"height": (-1000, round(max(top, -999), 1)), "height_edge": min(edge * reach, 900)}

    draft.biome(PASTURE, everywhere=True, complete=True, tint=0.0)
    greens = {"valley": "#27684f", "meadow": "#3f8450", "sunny": "#7aa652"}
    draft.biome(FIR_WOOD, complete=True, blend=8.0, **greens)
    firs = {"shrink": 0.55, "tint_variation": 0.3, "slope": (0, 39)}
    trees = f"conifer: 9, {'pine' if rng.random() < 0.5 else 'slender'}: {rng.integers(1, 3)}"
    wood = {"biome": FIR_WOOD, "spacing": 3.2, "tree_form": "open", "size": (0.75, 1.55)}
    layer("Firs", trees, 0.027, **wood, **firs, **below(0.65, 0.5))
    strays = {"clumping": 0.9, "clump_size": 13.0, "size": (0.35, 1.15), "biome": PASTURE}
    layer("Lone Firs", "conifer", 0.0016, **strays, **firs, **below(0.7, 0.6))

    heaps = {"clumping": 0.8, "clump_size": 11.0, "slope": (0, 33), "size": (0.4, 1.7)}
    layer("Boulders", "boulder: 2, slab: 2, rock: 3", 0.0028, **heaps, **below(1.1, 0.4))
    # Half buried, they break the smooth outline of the bare rock.
    fell = np.clip(line.foot + reach * np.array([1.0, 1.6]), -999, 9000).round(1)
    buried = {
        "clumping": 0.7,
        "clump_size": 9.0,
        "slope": (0, 47),
        "size": (0.6, 1.9),
        "sink": 0.35,
    }
    layer("Crags", "slab: 3, boulder, scree: 4", 0.022, **buried, height=fell, height_edge=6.0)
    shore = {"water": (-2.5, 2), "water_edge": 2.0, "clumping": 0.8, "clump_size": 7.0}
    layer("Shore Stones", "boulder, rock: 4, slab", 0.05, **shore, slope=(0, 28), size=(0.3, 1.1))
    spill = {"slope": (23, 36), "hollow": (0.15, 100), "hollow_size": 9.0, "size": (0.7, 1.6)}
    layer("Scree", "scree", 0.03, **spill, shrink=0.5)

    patches = {"noise_seed": 4, "noise_size": 16.0, "shrink": 0.5, "tint_variation": 0.25}
    flower, density = _FLOWERS[rng.integers(len(_FLOWERS))]
    drifts = {"noise": (0, 0.06), "noise_edge": 0.05, "slope": (0, 22), "water": (0.5, 70)}
    wet = {**drifts, "water_edge": 30.0} if np.min(draft.to_water) < 0 else {"noise": (0, 0.03)}
    layer("Flowers", flower, density, biome=PASTURE, **patches, **wet, **below(0.8, 0.3))
    slopes = {"noise": (0.86, 1), "slope": (14, 38), "size": (0.45, 1.0), "tint": "#b8d8c0"}
    layer("Juniper", "bush", 0.03, biome=PASTURE, **patches, **slopes, **below(1.2, 0.4))
