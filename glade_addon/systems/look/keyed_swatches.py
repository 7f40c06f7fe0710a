"""Which swatches are keyed, and which materials have them in their meshes' colours."""

from typing import TYPE_CHECKING

from ....node_groups.shell import Overrides
from ....node_groups.systems.look.keyed_swatches import following_keys
from ...geometry.maths import linear_rgb
from ...rebuild.reads import Stage, fact
from ...rebuild.root import keyed_swatches
from .settings import Look

if TYPE_CHECKING:
    from ..build import Build

_TURF = ("valley", "meadow", "sunny", "rock", "path", "sand")
_THINGS = ("rock", "path", "bark", "meadow", "leaf_low", "leaf_high")
# By the start of a material's key: the swatches that its meshes' colours are mixed from, and
# whether they have colours of their own too.
_MIXED = {
    **dict.fromkeys(("ground", "draped", "bank", "grass"), (_TURF, False)),
    **dict.fromkeys(("props", "paving", "stone"), (_THINGS, True)),
    "flowers": (("valley", "meadow", "sunny", "leaf_low", "leaf_high"), True),
    "petals": (
        ("leaf_low", "leaf_high", "leaf_gold", "meadow", "blossom_low", "blossom_high"),
        False,
    ),
}


@fact(Stage.START)
def keyed_names(build: "Build") -> list[str]:
    return [key.removeprefix("look.") for key in keyed_swatches(build.root)]


def keyed_overrides(build: "Build", key: str) -> tuple[Overrides, list[object]]:
    """What makes a material follow the keyed swatches, and plain values that tell it apart."""
    if not (keyed := keyed_names(build)):
        return {}, []
    found = (each for start, each in _MIXED.items() if key.startswith(start))
    mixed, has_own_colours = next(found, ((), False))
    look = build.recipe[Look]
    built = {name: tuple(linear_rgb(getattr(look, name)).tolist()) for name in mixed}
    return following_keys(built, keyed, mixed, has_own_colours), [keyed, [*built.values()]]
