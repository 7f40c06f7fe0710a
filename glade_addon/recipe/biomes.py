"""The entries of [[biome]]."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import InputError
from .declaration import setting

MOST_BIOMES = 30


@dataclass(frozen=True)
class Biome:
    """A kind of country: the colours of its ground, and the layers that name it as their biome."""

    name: str = setting("", "Biome Name", "What areas and layers call it", text=True)
    everywhere: bool = setting(
        False, "Everywhere", "Cover all the land that no area or painted biome covers"
    )
    blend: float = setting(
        5.0, "Blend", "Width of the band in which it fades at an area's edge", (0, 8), unit="m"
    )
    rows: float = setting(
        0.0,
        "Rows",
        "Metres between rows of its plants, along an area's length. Zero gives no rows",
        (0, 20),
        unit="m",
    )
    stripes: float = setting(
        0.0,
        "Stripes",
        "Metres between pale and dark stripes along an area's length, as mowing leaves them",
        (0, 20),
        unit="m",
    )
    grass_height: float = setting(
        1.0,
        "Its Grass Height",
        "Height of its grass. 1 is the same as in the meadow",
        (0.1, 3),
    )
    tint: float = setting(1.0, "Ground Tint", "How far its greens replace those of the Look")
    valley: str = setting("#2f8458", "Dark Green", "Its ground and grass in hollows")
    meadow: str = setting("#62ab46", "Main Green", "Most of its ground and grass")
    sunny: str = setting("#b2cf52", "Light Green", "Its ground and grass on rises")
    dirt: float = setting(0.0, "Dirt Share", "The share of its ground that is bare earth")
    sand: float = setting(0.0, "Sand Share", "The share of its ground that is sand")
    rock: float = setting(0.0, "Rock Share", "The share of its ground that is bare rock")
    moss: float = setting(0.0, "Moss Share", "The share of its ground that is moss")
    litter: float = setting(0.0, "Litter Share", "The share of its ground under fallen leaves")
    needles: float = setting(0.0, "Needle Share", "The share of its ground under pine needles")
    complete: bool = setting(
        False,
        "Complete",
        "The recipe lists all its layers. If not, it also gets those of the biome of this name "
        "that is built in or saved",
    )


def biome_key(name: str) -> str:
    """The one spelling of a biome's name: "Pine Wood" and "pine_wood" are the same biome."""
    return "_".join(name.casefold().split())


def joined_biomes(held: Iterable[Biome], given: Iterable[Biome]) -> tuple[Biome, ...]:
    """Both lists as one. A given biome replaces a held one of its name.

    Only one can be everywhere, which is the last that is given so.
    """
    given = tuple(given)
    biomes = {biome.name: biome for biome in (*held, *given)}
    if len(biomes) > MOST_BIOMES:
        raise InputError(f"{len(biomes)} biomes are too many. The most is {MOST_BIOMES}.")
    last = [biome.name for biome in (*biomes.values(), *given) if biome.everywhere][-1:]
    return tuple(dataclasses.replace(b, everywhere=b.name in last) for b in biomes.values())
