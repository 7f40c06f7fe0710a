"""What grows in the forest. The seed chooses its great trees, and what carpets its floor."""

from typing import NamedTuple

from ....geometry.grids import blurred
from ....geometry.maths import smoothstep
from ....recipe import Range
from ...composing.draft import Draft
from ...composing.regions import outlines
from .landmarks import GLADE

DEEP, CARPET = "deep_forest", "forest_carpet"
_FAR = 10_000
# Square metres of land up to which small plants have their full density.
_DENSE_AREA = 220.0**2
_MOST_DRIFTS = 16
# Undergrowth in the greens of a meadow would be bright spots all over the floor.
_SHADY, _SOMBRE = "#bcd8dc", "#c4d8dc"

Tones = tuple[str, str, str]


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
    """The ground's tones and materials, and the plant that carpets it in drifts of other tones."""

    tones: Tones
    materials: dict[str, float]
    carpet: str
    density: float
    size: Range
    carpet_tones: Tones


# Far firs would stand as a dark, coarse wall at the edge of the square.
# Each far wood is its main tree, broad masses of a darker one, and a few pale patches.
_OAKS, _BIRCHES = ("ancient_oak", "cedar", "maple"), ("ancient_oak", "cedar", "slender")
_CEDARS, _CHERRIES = ("cedar", "ancient_oak", "maple"), ("beech", "cedar", "blossom")
_BEECHES = "beech", "cedar", "slender"
WOODS = (
    Wood("ancient_oak", 0.0042, 11.0, (1.05, 1.5), "maple", "bush: 3, sapling", _OAKS),
    Wood("cedar", 0.0075, 8.0, (1.0, 1.9), "maple", "bush", _CEDARS),
    Wood("beech", 0.0058, 9.5, (1.05, 1.7), "maple", "bush, sapling", _BEECHES),
    Wood("cedar, beech", 0.006, 9, (1.0, 1.7), "blossom", "bush", _CHERRIES),
    Wood("ancient_oak", 0.0032, 12.5, (1.1, 1.55), "slender", "bush: 2, sapling", _BIRCHES),
)
FLOORS = (
    Floor(
        *(("#389078", "#4c9c64", "#70ac48"), {"moss": 0.15}),
        *("bluebell", 3.0, (0.75, 1.05), ("#4858a8", "#6870d0", "#9490e8")),
    ),
    Floor(
        *(("#388c74", "#4c9860", "#68a440"), {"moss": 0.25}),
        *("fern", 0.7, (0.8, 1.4), ("#388848", "#5ca444", "#90c04c")),
    ),
    Floor(
        *(("#408464", "#5c9458", "#88a040"), {"moss": 0.15, "litter": 0.1}),
        *("bracken", 0.7, (0.8, 1.25), ("#548840", "#7ca040", "#a8b448")),
    ),
    Floor(
        *(("#348878", "#48986c", "#74a858"), {"moss": 0.15}),
        *("heather", 1.5, (0.8, 1.25), ("#7c508c", "#a868a8", "#d090c0")),
    ),
)


def grow(draft: Draft) -> None:
    """Any twenty seeds in a row have each wood with each floor."""
    wood, floor = WOODS[draft.seed % len(WOODS)], FLOORS[draft.seed % len(FLOORS)]
    # The floor is deep in tone, so that the sunny gaps round the landmarks draw the eye.
    deep = _greens(floor.tones) | floor.materials
    draft.biome(DEEP, everywhere=True, complete=True, grass_height=0.8, **deep)
    draft.biome(GLADE, complete=True, blend=7, **_greens(("#489c54", "#78b848", "#acd054")))
    draft.biome(CARPET, complete=True, blend=3, tint=0.85, **_greens(floor.carpet_tones))
    draft.wood_species = wood.from_afar
    draft.wing_tree = wood.giants.partition(",")[0], 1.45
    _add_drifts(draft)
    _plant_trees(draft, wood)
    _cover_floor(draft, floor, min(_DENSE_AREA / draft.terrain.size**2, 1))


def _greens(tones: Tones) -> dict[str, object]:
    return dict(zip(("valley", "meadow", "sunny"), tones, strict=True))


def _add_drifts(draft: Draft) -> None:
    """One area in many parts. The ground takes the carpet's colour, so each reads as one shape."""
    liking = draft.noise("drifts", 15) - 0.24 + 0.16 * smoothstep(22, 6, draft.to_path)
    liking -= smoothstep(0.6, 0.3, draft.woods) + smoothstep(0.4, 0.7, draft.grades)
    liking -= smoothstep(4, 0, draft.to_water) + smoothstep(8, 0, draft.survey.inset)
    parts = outlines(draft.survey, blurred(liking), 40.0)[:_MOST_DRIFTS]
    if parts and draft.terrain.size**2 <= 4 * _DENSE_AREA:
        draft.add_outlines("area", "Drifts", [part[0] for part in parts], biome=CARPET)


def _plant_trees(draft: Draft, wood: Wood) -> None:
    trees = {"biome": DEEP, "tint_variation": 0.3, "slope": (0, 36)}
    spread = {"spacing": wood.spacing, "size": wood.size, "path": (1.8, _FAR), "water": (8, _FAR)}
    # The sun falls on the brook, and between their groves, which are tallest in the middle.
    spread |= {"noise": (0.27, 1), "noise_size": 36, "noise_edge": 0.1, "shrink": 0.35}
    # They are the dark mass against which the glades, the lesser trees and a giant show.
    spread |= {"tint": _SOMBRE}
    draft.layer("Great Trees", wood.giants, wood.density, tree_form="wood", **trees, **spread)
    apart = {"near": "Great Trees", "near_distance": (0, 5), "near_invert": True, **trees}
    density = 0.011 if wood.middling == "slender" else 0.005
    # Low crowns put leaves among the bare trunks.
    form = "wood" if wood.middling == "slender" else "open"
    groves = {"clumping": 0.7, "clump_size": 18, "spacing": 3.5, "size": (0.8, 1.4)}
    groves |= {"water": (4, _FAR)}
    draft.layer(
        "Lesser Trees", wood.middling, density, path=(3, _FAR), tree_form=form, **groves, **apart
    )
    thickets = {"clumping": 0.95, "clump_size": 7, "size": (0.8, 2.0), "path": (3.5, _FAR)}
    draft.layer("Thickets", wood.young, 0.012, give_way=True, tint=_SHADY, **thickets, **trees)


def _cover_floor(draft: Draft, floor: Floor, thinning: float) -> None:
    def plants(name: str, asset: str, density: float, **keys: object) -> None:
        usual = {"shrink": 0.5, "tint_variation": 0.3, "give_way": True, "slope": (0, 40)}
        draft.layer(name, asset, density * thinning, **(usual | keys))

    lying = {"give_way": True, "tint_variation": 0.2}
    heaps = {"clumping": 0.85, "clump_size": 7, "size": (0.5, 1.5), "sink": 0.12}
    draft.layer("Mossy Rocks", "boulder, rock: 2", 0.004, biome=DEEP, **heaps, **lying)
    fallen = {"spacing": 9, "size": (1.3, 2.6), "slope": (0, 20), "sink": 0.05}
    draft.layer("Fallen Timber", "log: 2, stump", 0.002, biome=DEEP, **fallen, **lying)
    if (draft.to_water < 0).any():
        draft.layer("Brook Rocks", "rock: 2, boulder", 0.09, water=(0, 1.5), **heaps, **lying)
        plants("Bank Ferns", "fern", 0.6, water=(0.8, 3), clumping=0.7, size=(0.7, 1.3))
        plants("Bank Flowers", "lupin", 1.2, water=(0.8, 3.5), noise=(0.8, 1), noise_size=6)
    plants("Carpet", floor.carpet, floor.density, biome=CARPET, size=floor.size)
    beds = {"noise": (0.76, 1), "noise_size": 7, "noise_edge": 0.12, "biome": DEEP}
    plants("Ferns", "fern", 0.55, size=(0.6, 1.15), tint=_SHADY, **beds)
    # Grass thins out on a steep bank, which would be bald.
    plants("Slope Ferns", "fern", 0.45, slope=(24, 52), clumping=0.4, size=(0.7, 1.25))
    plants("Wood Sorrel", "clover", 0.3, biome=DEEP, clumping=0.8, size=(0.4, 0.7), tint=_SHADY)
    roots = {"near": "Great Trees", "near_edge": 1.5, "clumping": 0.6, "tint": _SHADY}
    plants("Ivy", "ivy, fern", 0.5, near_distance=(0, 3.5), size=(0.6, 1.1), **roots)
    beside = {"near": "Fallen Timber", "near_distance": (0, 2.5), "clumping": 0.6}
    plants("Toadstools", "toadstool", 0.1, size=(0.45, 0.9), **beside)
    sunny = {"biome": GLADE, "clumping": 0.95, "clump_size": 4, "size": (0.6, 0.95)}
    plants("Glade Flowers", "lupin, tall_grass, dandelion", 0.25, **sunny)
