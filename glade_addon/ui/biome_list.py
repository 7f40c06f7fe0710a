"""`scene.glade.biomes`, and the biome that the artist has chosen."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict

from bpy.types import Scene

from ..errors import InputError
from ..rebuild.root import editable_root
from ..rebuild.stored_biomes import read_biomes
from ..recipe.biomes import Biome, biome_key
from ..recipe.lists import checked_biome
from ..scene.biomes import change_biome, remove_biome
from ..systems.biomes.library import biome_names, library_biome
from . import rebuilds, tool_settings
from .entry_lists import Entry, EntryList
from .roots import root_if_editable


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
        remove_biome(self._scene, editable_root(self._scene), self._name)
        rebuilds.rebuild_soon(self._scene)


class BiomeList(EntryList):
    def items(self) -> list[tuple[str, Entry]]:
        return [(name, BiomeView(self._scene, name)) for name in held_biomes(self._scene)]

    def add(self, name: str) -> BiomeView:
        (biome := BiomeView(self._scene, name)).update({})
        return biome
