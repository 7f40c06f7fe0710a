"""The biomes that can be chosen: the built-in ones, and those that the user has saved."""

from ...errors import InputError
from ...rebuild.user_presets import preset_folder
from ...recipe.biome_files import WholeBiome, built_in_biomes, load_biome
from ...recipe.biomes import biome_key
from ...recipe.model import suggestion


def saved_biomes() -> dict[str, str]:
    """The name of each biome that the user has saved, by the name that a glade gives it."""
    return {biome_key(name): name for name in preset_folder("biome").names()}


def biome_names() -> list[str]:
    return [*{**built_in_biomes(), **saved_biomes()}]


def library_biome(name: str) -> WholeBiome:
    """The biome of this name. The user's goes first, so that no new built-in one takes its name."""
    if saved := saved_biomes().get(name):
        return load_biome(preset_folder("biome").find(saved))
    if name not in built_in_biomes():
        known = biome_names()
        raise InputError(
            f"there is no biome {name!r}.{suggestion(name, known)} "
            f"The choices are {', '.join(known)}."
        )
    return built_in_biomes()[name]
