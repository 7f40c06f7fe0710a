"""The kinds of land, and the composers that fill them."""

import importlib
from typing import Protocol, cast

from ...geometry.maths import Array
from ..composing.draft import Draft
from ..horizon import Country
from ..settings import LANDFORM_NAMES, Terrain
from . import clearing, flat

# These are shaped round the clearing's staged composition. Each gives the heights at the nodes.
STAGED_LANDFORMS = {"clearing": clearing.heights, "flat": flat.heights}
# Each of these is the module of its name, and has a composer that reads the land.
COMPOSED_LANDFORMS = tuple(name for name in LANDFORM_NAMES if name not in STAGED_LANDFORMS)


class Landform(Protocol):
    def heights(self, seed: int, terrain: Terrain, axis: Array) -> Array:
        """The land out to the horizon, indexed [y, x]. It is the same land on any `axis`."""
        ...

    def compose(self, draft: Draft) -> None:
        """Plan a place on the draft's land, which may be any height map."""
        ...


def landform_named(name: str) -> Landform:
    return cast(Landform, importlib.import_module(f"{__name__}.{name}"))


def country_of(name: str) -> Country:
    """The character of a landform's far land: its `COUNTRY`, or else wooded hills."""
    return getattr(landform_named(name), "COUNTRY", Country())
