"""The assets as the panel offers them: in groups, by their pictures."""

from collections.abc import Callable
from typing import Any

from bpy.props import EnumProperty
from bpy.types import Scene

from ...node_groups.group import title
from ..systems.layers.asset import GROUPS
from ..systems.layers.assets import ASSETS
from ..systems.layers.own_species import all_species
from . import icons
from .views import lasting_items, view

# The group of the artist's species.
OWN = "yours"


def assets_by_group() -> dict[str, dict[str, str]]:
    """For each group that has any assets: their labels, by the names that a layer gives them."""
    groups = {
        group: {name: title(name) for name, asset in ASSETS.items() if asset.group == group}
        for group in GROUPS
    }
    groups[OWN] = {species.name: species.name for species in all_species().values()}
    return {group: names for group, names in groups.items() if names}


def adding_views(add: Callable[[Scene, str], object]) -> dict[str, object]:
    """For each group, a menu of pictures that calls `add` with the one that is clicked."""

    def one(group: str) -> object:
        def items(_group: object, _context: object) -> Any:
            labels = enumerate(assets_by_group().get(group, {}).items())
            return lasting_items(
                *((name, label, "", icons.asset_picture(name), at) for at, (name, label) in labels)
            )

        return view(
            EnumProperty,
            lambda _scene: 0,
            lambda scene, index: add(scene, [*assets_by_group()[group]][index]),
            items=items,
            name=f"Add {title(group)}",
            description="Scatter copies of one of these over the land, by rules",
        )

    return {group: one(group) for group in (*GROUPS, OWN)}
