"""A biome with its layers as a file of its own: the built-in ones, and those that users save."""

import dataclasses
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .biomes import Biome, biome_key
from .entries import LayerEntry
from .lists import checked_biome, checked_layers, layer_table
from .model import FORMAT, check_format
from .tables import assignments, description_in, read_table

BIOME_FOLDER = Path(__file__).parents[2] / "assets" / "biomes"
# The keys that belong to a glade's list, and not to a biome's own file.
LIST_KEYS = ("name", "everywhere", "complete")


class WholeBiome(NamedTuple):
    ground: Biome
    layers: tuple[LayerEntry, ...]


@cache
def built_in_biomes() -> dict[str, WholeBiome]:
    return {path.stem: load_biome(path) for path in sorted(BIOME_FOLDER.glob("*.toml"))}


@cache
def description_of(name: str) -> str:
    """What the first line of a built-in biome's file says of it."""
    return description_in(BIOME_FOLDER / f"{name}.toml")


def load_biome(path: Path) -> WholeBiome:
    """The biome in a file, which is named after the file."""
    table, name = read_table(path), biome_key(path.stem)
    check_format(table.pop("format", FORMAT), str(path))
    ground = table.pop("biome", {})
    if set(table) - {"layer"} or not isinstance(ground, dict):
        raise InputError(f"{path}: a biome has one section, [biome], then its [[layer]]s.")
    layers = checked_layers(table.get("layer", []), str(path))
    return WholeBiome(
        checked_biome(f"{path}: biome", ground | {"name": name}, {}),
        tuple(dataclasses.replace(layer, biome=name) for layer in layers),
    )


def biome_text(ground: Biome, layers: Iterable[LayerEntry]) -> str:
    values = {k: v for k, v in dataclasses.asdict(ground).items() if k not in LIST_KEYS}
    lines = [f"format = {FORMAT}", "", "[biome]", *assignments(values)]
    for layer in layers:
        table = {key: value for key, value in layer_table(layer).items() if key != "biome"}
        lines += ["", "[[layer]]", *assignments(table)]
    return "\n".join(lines) + "\n"
