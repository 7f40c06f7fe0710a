"""`scene.glade.biomes`, and the properties by which the panels choose and show a biome."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from bpy.props import EnumProperty
from bpy.types import Scene

from ...node_groups.group import title
from ..errors import InputError
from ..rebuild.handles import read_settings
from ..rebuild.root import editable_root
from ..rebuild.stored_biomes import read_biomes
from ..recipe import Value
from ..recipe.biome_files import built_in_biomes, description_of
from ..recipe.biomes import Biome, biome_key
from ..recipe.lists import checked_biome
from ..scene.biomes import change_biome, reset_biome
from ..systems.biomes.library import biome_names, library_biome, saved_biomes
from . import icons, rebuilds, tool_settings
from .active_entries import active_handle, entry_views
from .entry_lists import Entry, EntryList, change_feature
from .roots import root_if_editable
from .views import lasting_items, view


def held_biomes(scene: Scene) -> dict[str, Biome]:
    """The glade's own copies of biomes, by name."""
    root = root_if_editable(scene)
    return {biome.name: biome for biome in read_biomes(root)} if root else {}


def choosable_biomes(scene: Scene) -> list[str]:
    with suppress(InputError):
        return [*dict.fromkeys([*biome_names(), *held_biomes(scene)])]
    return biome_names()


def chosen_biome(scene: Scene) -> str:
    """The biome that the Biomes panel shows, and that the next area gets. Empty for a clearing."""
    return biome_key(str(tool_settings.read(scene, "area", "biome")))


class BiomeView(Entry):
    """A biome by its name. One that the glade lacks is copied in when it is changed."""

    _name: str

    def __init__(self, scene: Scene, name: str) -> None:
        super().__init__(scene, 0)
        vars(self).update(_name=biome_key(name))

    def _settings(self) -> Biome:
        return held_biomes(self._scene).get(self._name) or library_biome(self._name).ground

    def update(self, changes: Mapping[str, object]) -> None:
        where, old = f"The biome {self._name!r}", self._settings()
        if (new := checked_biome(where, {**asdict(old), **changes}, {})).name != old.name:
            raise InputError(f"{where}, name: to give a biome another name, save it under that.")
        change_biome(editable_root(self._scene), new)
        rebuilds.rebuild_soon(self._scene)

    def delete(self) -> None:
        reset_biome(self._scene, editable_root(self._scene), self._name)
        rebuilds.rebuild_soon(self._scene)


class BiomeList(EntryList):
    def items(self) -> list[tuple[str, Entry]]:
        return [(name, BiomeView(self._scene, name)) for name in held_biomes(self._scene)]

    def add(self, name: str) -> BiomeView:
        (biome := BiomeView(self._scene, name)).update({})
        return biome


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
