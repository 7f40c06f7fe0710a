"""A glade's layers with their assets, in an order that has each after those that it depends on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from ...errors import InputError
from ...place.spacing import most_at
from ...rebuild.reads import Stage, fact
from ...recipe.mixes import mix_of
from ...recipe.model import suggestion
from ..build import Build
from .asset import Asset, OwnSpecies
from .assets import ASSETS
from .mix import Mix
from .own_species import species_as_assets
from .rule_keys import rules_in_use
from .settings import Layer

ROLE = "layer"
MOST_ASSETS = 16


@dataclass(frozen=True, eq=False)
class Listed:
    layer: Layer
    mix: Mix
    # What a message calls it.
    label: str
    # The layer that it is near, those whose crowns shade it, and those that it gives way to.
    near: "Listed | None" = None
    shading: tuple["Listed", ...] = ()
    solid: tuple["Listed", ...] = ()

    @property
    def key(self) -> str:
        """The key of its object and of its mesh."""
        return f"{ROLE}/{self.layer.id}"


def listed_layers(build: Build) -> list[Listed]:
    layers = cast(tuple[Layer, ...], build.recipe.layers)
    labelled = ((layer, f"layer {number}") for number, layer in enumerate(layers, 1))
    listed = [Listed(layer, mix_for(build, layer, label), label) for layer, label in labelled]
    return _in_order(listed)


def mix_for(build: Build, layer: Layer, label: str) -> Mix:
    own = _own_assets(build)
    # A species' name may look like a list.
    named = {layer.asset: 1.0} if layer.asset in own else mix_of(layer.asset)
    if len(named) > MOST_ASSETS:
        raise InputError(f"{label}, asset: {len(named)} are too many. The most is {MOST_ASSETS}.")
    assets = tuple(_asset(own, name, label) for name in named)
    if not (total := sum(named.values())):
        raise InputError(f"{label}, asset: every share is 0. Give one of them more.")
    mixed = tuple(share / total for share in named.values())
    trees = sum(share for asset, share in zip(assets, mixed, strict=True) if asset.role == "tree")
    density = trees * min(layer.density, most_at(layer.spacing))
    return Mix(tuple(asset.among(density, layer.size, layer.tree_form) for asset in assets), mixed)


@fact(Stage.START)
def _own_assets(_build: Build) -> dict[str, OwnSpecies]:
    return species_as_assets()


def _asset(own: dict[str, OwnSpecies], name: str, label: str) -> Asset:
    """The asset with this name.

    The artist's species goes first, so that a new built-in asset takes no name from one.
    """
    if found := own.get(name) or ASSETS.get(name.lower().replace(" ", "_")):
        return found
    known = (*ASSETS, *own)
    raise InputError(
        f"{label}, asset: there is no asset or species {name!r}.{suggestion(name, known)} "
        f"The choices are {', '.join(known)}."
    )


def _in_order(listed: list[Listed]) -> list[Listed]:
    """The layers, linked to those that they depend on.

    Where shade or giving way would go round in a circle, the layer further up takes no notice.
    """
    nears = _nears(listed)
    # For each layer: itself, and all that it depends on, however indirectly.
    below = [set(_chain(listed, nears, at)) for at in range(len(listed))]

    def depend(at: int, others: Sequence[int]) -> list[int]:
        free = [other for other in others if at not in below[other]]
        gained = set[int]().union(*(below[other] for other in free))
        for each in below if gained else ():
            each |= gained if at in each else set()
        return free

    trees = [at for at, each in enumerate(listed) if each.mix.role == "tree"]
    solids = [at for at, each in enumerate(listed) if any(a.foot for a in each.mix.assets)]
    links = {}
    for at, each in reversed([*enumerate(listed)]):
        shading = depend(at, trees if "shade" in rules_in_use(each.layer) else ())
        links[at] = shading, depend(at, [n for n in solids if n < at and each.layer.give_way])
    done: dict[int, Listed] = {}
    for at in sorted(links, key=lambda at: (len(below[at]), at)):
        shading, solid = (tuple(done[other] for other in others) for others in links[at])
        near = done[nears[at]] if at in nears else None
        done[at] = replace(listed[at], near=near, shading=shading, solid=solid)
    return [*done.values()]


def _nears(listed: list[Listed]) -> dict[int, int]:
    """By a layer's place in the list, the place of the one that it is near."""
    names, found = [each.layer.name for each in listed], {}
    for at, each in enumerate(listed):
        if not (name := each.layer.near):
            continue
        alike = [n for n, other in enumerate(names) if other.lower() == name.lower()]
        if not alike:
            raise InputError(
                f"{each.label}, near: {each.layer.name!r} is to stand near {name!r}, but there is "
                f"no such layer.{suggestion(name, names)} The layers are {', '.join(names)}."
            )
        found[at] = names.index(name) if name in names else alike[0]
    return found


def _chain(listed: list[Listed], nears: dict[int, int], first: int) -> list[int]:
    """A layer, the one that it is near, and so on."""
    chain = [first]
    while (at := nears.get(chain[-1])) is not None:
        if at in chain:
            names = [repr(listed[n].layer.name) for n in (*chain[chain.index(at) :], at)]
            raise InputError(
                f"{listed[at].label}, near: {names[0]} is near "
                f"{', which is near '.join(names[1:])}. That goes round in a circle, so take "
                "the rule off one layer."
            )
        chain.append(at)
    return chain
