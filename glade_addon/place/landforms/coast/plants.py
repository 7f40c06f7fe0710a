"""What grows on a coast."""

from ...composing.draft import Draft
from ..rota import in_turn

# By name: the asset, and its copies on each m². A seed has two of them.
_FLOWERS = {
    "Heather": ("heather", 1.7),
    "Lupins": ("lupin", 1.3),
    "Poppies": ("poppy", 1.8),
}
# The three tones of the turf: the Look's own, and those of a dry summer, a wet spring, ripe hay and
# salt grass.
_TURFS = (
    (),
    ("#4c9858", "#9cc054", "#d8d870"),
    ("#388860", "#70b058", "#bcd870"),
    ("#64a058", "#c4b858", "#ecd480"),
    ("#48967c", "#80bc78", "#c8e098"),
)
_PATCHY = {"shrink": 0.5, "tint_variation": 0.25}


def add_plants(draft: Draft, level: float) -> None:
    rng = draft.random("plants")
    draft.wood_species = "windswept", "pine", "thick"
    turf = {"height": (min(level + 1.7, 10_000), 10_000), "slope": (0, 32)}
    if greens := in_turn(draft.seed, _TURFS):
        swatches = dict(zip(("valley", "meadow", "sunny"), greens, strict=True))
        draft.biome("downs", everywhere=True, complete=True, **swatches)
    draft.biome("beach", sand=1.0, blend=3, tint=0, complete=True)
    draft.biome("sea_pines", valley="#2c6e54", meadow="#54925a", sunny="#a3b85e", complete=True)
    bent: dict[str, object] = {
        "size": (0.75, 1.45),
        "tint_variation": 0.25,
        "water": (4, 10_000),
        **turf,
    }
    for landmark in draft.lines.keys() & {"Lighthouse", "Windmill"}:
        bent |= {"feature": landmark.lower(), "feature_distance": (24, 10_000)}
    copses = {"noise": (0.72, 1), "noise_size": 26, "spacing": 6.5, "shrink": 0.35}
    draft.layer("Bent Trees", "windswept", rng.uniform(0.004, 0.009), **copses, **bent)
    draft.layer("Brink Trees", "windswept", 0.003, spacing=14, **bent | {"water": (6, 13)})
    wood = {"biome": "sea_pines", **_PATCHY}
    draft.layer("Pines", "pine: 2, windswept", 0.015, spacing=5, size=(0.75, 1.15), **wood)
    draft.layer("Bracken", "bracken", 0.5, noise=(0.6, 1), noise_size=7, **wood)

    scrub = {"noise": (0.87, 1), "noise_size": 19, "noise_edge": 0.05, "clumping": 0.5}
    draft.layer("Gorse", "bush", 0.075, size=(0.7, 1.6), tint="#b8d8c8", **scrub, **_PATCHY, **turf)
    outcrops = {"clumping": 0.95, "clump_size": 9, "size": (0.45, 1.6), "sink": 0.15}
    draft.layer("Outcrops", "boulder, slab: 2, rock", 0.004, **outcrops, **turf)
    banks = {"slope": (29, 55), "clumping": 1.0, "clump_size": 5, "path": (5, 10_000), "tilt": 0.5}
    draft.layer("Tors", "crag", 0.004, size=(0.7, 1.5), sink=1.0, water=(7, 10_000), **banks)
    for name, share in zip(rng.permutation([*_FLOWERS])[:2], ((0.92, 1), (0, 0.03)), strict=True):
        asset, density = _FLOWERS[name]
        drifts = {
            "noise": share,
            "noise_size": 15,
            "noise_seed": 1,
            "noise_edge": 0.04,
            "give_way": True,
        }
        draft.layer(str(name), asset, density, **drifts, **_PATCHY, **turf)

    sand = {"biome": "beach", "water": (0.5, 10_000)}
    dunes = {"height": (level + 0.95, level + 2.6), "clumping": 0.85, "clump_size": 1.2}
    draft.layer("Marram", "tall_grass", 1.3, noise=(0.45, 1), noise_size=5, **dunes, **_PATCHY)
    draft.layer("Shore Rocks", "boulder, slab, rock", 0.005, **outcrops, **sand)
    wrack = {"height": (level + 0.35, level + 0.6), "noise": (0.4, 1), "noise_size": 5}
    draft.layer("Tide Line", "pebbles", 0.3, size=(0.5, 1), **wrack, **sand)
    draft.layer("Driftwood", "log", 0.002, spacing=12, size=(0.6, 1), **sand)
