"""The designs that an artist plants by hand, and their TOML."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from .declaration import setting, settings_of
from .model import FORMAT, check_format, suggestion
from .tables import assignments, read_table

SPECIES = {
    "thick": "A broad oak with heavy limbs",
    "slender": "A tall birch with pale bark",
    "blossom": "A spreading cherry in flower",
    "conifer": "A fir in drooping tiers",
    "willow": "A weeping willow",
    "pine": "A tall pine with a bare red trunk",
    "maple": "A round maple in level sprays",
    "poplar": "A narrow, upright poplar",
    "ancient_oak": "A vast old oak with low, twisting limbs",
    "beech": "A great beech with a grey, upright trunk",
    "cedar": "A giant cedar on a massive red trunk",
    "sapling": "A young tree, twice a person's height",
    "windswept": "A low pine that the wind has bent toward the north",
    "dead_tree": "A dead tree, grey and bare",
}
LEAVES = {
    "oak": "Broad green leaves",
    "birch": "Small golden-green leaves",
    "blossom": "Pink blossom",
    "needles": "Dark needles",
    "willow": "Long hanging leaves",
    "shrub": "Small green leaves",
    "maple": "Pointed, five-lobed leaves",
    "poplar": "Small, round leaves",
    "pine": "Tufts of long needles",
}
SHARE = (0.4, 2.5)


@dataclass(frozen=True)
class TreeDesign:
    """A tree or a bush."""

    species: str = setting(
        "thick", "Species", "Its overall form", choices=SPECIES | {"bush": "A low, round bush"}
    )
    leaves: str = setting(
        "usual", "Leaves", "Its foliage", choices={"usual": "Those of its species"} | LEAVES
    )
    variant: int = setting(1, "Variant", "Each number grows other limbs and lobes", (1, 9999))
    height: float = setting(1.0, "Tree Height", "As a share of the species' own", SHARE)
    spread: float = setting(1.0, "Spread", "Width of the crown, as a share of the usual", SHARE)
    girth: float = setting(1.0, "Girth", "Width of the trunk, as a share of the usual", SHARE)
    lobes: float = setting(1.0, "Lobes", "Lobes in the crown, as a share of the usual", SHARE)
    in_wood: bool = setting(False, "In a Wood", "Grow it tall, on a long, clear trunk")


@dataclass(frozen=True)
class FlowerDesign:
    """A flower."""

    kind: str = setting(
        "garden",
        "Flower Kind",
        "How its head is made",
        choices={"garden": "Single petals, in layers", "polar": "One disc with a wavy rim"},
    )
    colour: str = setting("#ff7a5c", "Bloom Colour", "Its petals")
    size: float = setting(0.13, "Bloom Size", "Width of its head", (0.02, 1), unit="m")
    height: float = setting(0.55, "Stem Height", "Length of its stem", (0.05, 2), unit="m")
    petals: int = setting(6, "Petals", "Petals in a layer", (3, 16))
    layers: int = setting(2, "Petal Rows", "Layers of a garden flower's petals", (1, 4))
    petal_width: float = setting(0.62, "Petal Breadth", "As a share of its length", (0.1, 1.2))
    tilt: float = setting(15.0, "Tilt", "How far the outer petals rise", (-30, 75), unit="degrees")


Design = TreeDesign | FlowerDesign
DESIGNS: dict[str, type[Any]] = {"tree": TreeDesign, "flower": FlowerDesign}


def checked_design(kind: str, values: Mapping[str, object], source: str) -> Any:
    """A design of one of the kinds in DESIGNS. What `values` lacks has its default."""
    declared = settings_of(DESIGNS[kind])
    for key, given in values.items():
        if key not in declared:
            raise InputError(
                f"{source}: unknown key {key!r}.{suggestion(key, declared)} "
                f"A {kind} has {', '.join(declared)}."
            )
        if declared[key].accept(given) is None:
            raise InputError(f"{source}: {key} is {given!r}, but must be {declared[key].allowed}.")
    return DESIGNS[kind](**{key: declared[key].accept(given) for key, given in values.items()})


def kind_of(design: Design) -> str:
    return next(kind for kind, cls in DESIGNS.items() if isinstance(design, cls))


def design_text(design: Design) -> str:
    values = assignments(dataclasses.asdict(design))
    return "\n".join([f"format = {FORMAT}", "", f"[{kind_of(design)}]", *values]) + "\n"


def load_design(kind: str, path: Path) -> Any:
    table = read_table(path)
    check_format(table.pop("format", FORMAT), str(path))
    if list(table) != [kind] or not isinstance(table[kind], dict):
        raise InputError(f"{path}: a {kind} design has one section, [{kind}], and nothing else.")
    return checked_design(kind, table[kind], str(path))
