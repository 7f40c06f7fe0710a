"""What grows in the forest. The seed chooses its great trees, and what carpets its floor."""

from typing import NamedTuple

from ....recipe import Range
from ...composing.draft import Draft
from .landmarks import GLADE

DEEP = "deep_forest"
_FAR = 10_000
# Square metres of land up to which small plants have their full density.
_DENSE_AREA = 220.0**2


class Wood(NamedTuple):
    """A kind of forest: its great trees, those between them, and the young ones beneath."""

    giants: str
    density: float
    spacing: float
    size: Range
    middling: str
    young: str
    from_afar: tuple[str, str, str]


class Floor(NamedTuple):
    """The ground's three tones and its materials, and the plant that carpets it."""

    tones: tuple[str, str, str]
    materials: dict[str, float]
    carpet: str
    density: float
    size: Range


_OAKS, _BIRCHES = ("ancient_oak", "maple", "thick"), ("ancient_oak", "slender", "thick")
_CEDARS, _CHERRIES = ("cedar", "conifer", "pine"), ("cedar", "blossom", "beech")
_BEECHES = "beech", "maple", "thick"
WOODS = (
    Wood("ancient_oak", 0.0038, 11.5, (1.0, 1.5), "maple", "bush: 2, sapling", _OAKS),
    Wood("beech", 0.0058, 9.5, (0.95, 1.5), "maple", "sapling", _BEECHES),
    Wood("cedar", 0.0075, 8.0, (0.9, 1.6), "conifer", "bush, sapling", _CEDARS),
    Wood("ancient_oak", 0.0028, 13.5, (1.1, 1.6), "slender", "sapling: 2, bush", _BIRCHES),
    Wood("cedar, beech", 0.006, 9, (0.9, 1.5), "blossom", "bush", _CHERRIES),
)
FLOORS = (
    Floor(("#2c845c", "#5cac50", "#a8d05c"), {"moss": 0.45}, "bluebell", 2.4, (0.6, 0.85)),
    Floor(("#28805c", "#58a848", "#b0d450"), {"moss": 0.62}, "fern", 0.55, (0.55, 1.05)),
    Floor(("#4c8850", "#84b04c", "#ccd060"), {"moss": 0.38}, "bracken", 0.5, (0.6, 1.0)),
    Floor(("#348468", "#68ac60", "#b4d070"), {"moss": 0.45}, "heather", 0.9, (0.6, 0.95)),
)


def grow(draft: Draft) -> None:
    rng = draft.random("growth")
    wood, floor = WOODS[rng.integers(len(WOODS))], FLOORS[rng.integers(len(FLOORS))]
    tones = dict(zip(("valley", "meadow", "sunny"), floor.tones, strict=True))
    draft.biome(DEEP, everywhere=True, complete=True, grass_height=0.7, **tones, **floor.materials)
    draft.biome(GLADE, complete=True, blend=7, valley="#4ca058", meadow="#84c050", sunny="#c8dc64")
    draft.wood_species = wood.from_afar
    _plant_trees(draft, wood)
    _cover_floor(draft, floor, min(_DENSE_AREA / draft.terrain.size**2, 1))


def _plant_trees(draft: Draft, wood: Wood) -> None:
    trees = {"biome": DEEP, "tint_variation": 0.3, "slope": (0, 36)}
    spread = {"spacing": wood.spacing, "size": wood.size, "path": (1.8, _FAR), "water": (2, _FAR)}
    draft.layer("Great Trees", wood.giants, wood.density, tree_form="wood", **trees, **spread)
    apart = {"near": "Great Trees", "near_distance": (0, 5), "near_invert": True, **trees}
    density = 0.011 if wood.middling == "slender" else 0.005
    groves = {
        "clumping": 0.6,
        "clump_size": 18,
        "spacing": 3.5,
        "size": (0.8, 1.4),
        "tree_form": "wood",
    }
    draft.layer("Lesser Trees", wood.middling, density, path=(3, _FAR), **groves, **apart)
    thickets = {"clumping": 0.9, "clump_size": 8, "size": (0.6, 1.5), "path": (3.5, _FAR)}
    draft.layer("Thickets", wood.young, 0.009, give_way=True, **thickets, **trees)


def _cover_floor(draft: Draft, floor: Floor, thinning: float) -> None:
    def plants(name: str, asset: str, density: float, **keys: object) -> None:
        usual = {"shrink": 0.5, "tint_variation": 0.3, "give_way": True, "slope": (0, 40)}
        draft.layer(name, asset, density * thinning, **usual, **keys)

    lying = {"give_way": True, "tint_variation": 0.2}
    heaps = {"clumping": 0.85, "clump_size": 7, "size": (0.4, 1.3), "sink": 0.12}
    draft.layer("Mossy Rocks", "boulder, rock: 2", 0.005, biome=DEEP, **heaps, **lying)
    fallen = {"spacing": 9, "size": (1, 2), "slope": (0, 20), "sink": 0.05}
    draft.layer("Fallen Timber", "log: 2, stump", 0.002, biome=DEEP, **fallen, **lying)
    if (draft.to_water < 0).any():
        draft.layer("Brook Rocks", "rock: 2, boulder", 0.06, water=(0, 1.5), **heaps, **lying)
        plants("Bank Ferns", "fern", 0.5, water=(0.8, 3), clumping=0.7, size=(0.5, 1.0))
    drifts = {"noise_size": 13, "noise_seed": 7, "noise_edge": 0.12, "biome": DEEP}
    plants("Carpet", floor.carpet, floor.density, noise=(0.7, 1), size=floor.size, **drifts)
    plants("Ferns", "fern", 0.3, noise=(0, 0.14), size=(0.5, 1.0), **drifts)
    roots = {"near": "Great Trees", "near_edge": 1.5, "clumping": 0.6}
    plants("Ivy", "ivy: 3, fern", 0.45, near_distance=(0, 3), size=(0.6, 1.0), **roots)
    plants("Wood Sorrel", "clover", 0.2, biome=DEEP, clumping=0.9, size=(0.35, 0.6))
    beside = {"near": "Fallen Timber", "near_distance": (0, 2.5), "clumping": 0.6}
    plants("Toadstools", "toadstool", 0.1, size=(0.35, 0.7), **beside)
    sunny = {"biome": GLADE, "clumping": 0.85, "clump_size": 4, "size": (0.6, 0.95)}
    plants("Glade Flowers", "lupin, tall_grass: 2, dandelion", 0.3, **sunny)
