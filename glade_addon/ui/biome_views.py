"""The properties by which the panels choose a biome and show its settings."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bpy.props import EnumProperty
from bpy.types import Scene

from ...node_groups.group import title
from ..errors import InputError
from ..rebuild.handles import read_settings
from ..recipe import Value
from ..recipe.biome_files import built_in_biomes, description_of
from ..recipe.biomes import Biome, biome_key
from ..systems.biomes.library import saved_biomes
from . import icons, tool_settings
from .active_entries import active_handle, entry_views
from .biome_list import BiomeView, choosable_biomes, chosen_biome
from .entry_lists import change_feature
from .views import lasting_items, view


def chosen_biome_views() -> dict[str, object]:
    """By key, a property for each setting of the chosen biome."""

    def read(scene: Scene, key: str) -> object:
        with suppress(InputError):
            return getattr(BiomeView(scene, chosen_biome(scene)), key)

    def write(scene: Scene, key: str, value: Value) -> None:
        if not (name := chosen_biome(scene)):
            raise InputError("Choose a biome first.")
        BiomeView(scene, name).update({key: value})

    return entry_views(Biome, read, write)


def biome_pickers() -> dict[str, object]:
    """The properties that choose a biome by its picture: the next area's, and the active one's."""

    def of_area(scene: Scene) -> str:
        with suppress(InputError):
            handle = active_handle(scene)
            return biome_key(getattr(handle and read_settings(handle)[1], "biome", ""))
        return ""

    return {
        "next_biome": _picker(
            chosen_biome,
            lambda scene, name: tool_settings.write(scene, "area", "biome", name),
            name="Biome",
            description="The biome to draw, paint or change",
        ),
        "area_biome": _picker(
            of_area,
            lambda scene, name: change_feature(scene, active_handle(scene), {"biome": name}),
            name="Grows",
            description="What grows in this area",
        ),
    }


def _picker(
    read: Callable[[Scene], str], write: Callable[[Scene, str], None], **options: Any
) -> Any:
    def names(scene: Scene) -> list[str]:
        return ["", *choosable_biomes(scene)]

    def items(group: Any, _context: Any) -> Any:
        return lasting_items(*((*_item(name), at) for at, name in enumerate(names(group.id_data))))

    return view(
        EnumProperty,
        lambda scene: names(scene).index(read(scene)) if read(scene) in names(scene) else 0,
        lambda scene, index: write(scene, names(scene)[index]),
        items=items,
        **options,
    )


def _item(name: str) -> tuple[str, str, str, int]:
    if not name:
        return "CLEARING", "Clearing", "Grass, with no trees", icons.kind_picture("area")
    if name in built_in_biomes():
        return name, title(name), description_of(name), icons.thumbnail(f"biome/{name}")
    label = saved_biomes().get(name, title(name))
    return name, label, "Your own biome", icons.kind_picture("area")
