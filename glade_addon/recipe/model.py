"""A recipe: the seed and one value for every setting."""

import dataclasses
import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from ..errors import InputError
from .sections import (
    Butterflies,
    Dragon,
    Dressing,
    Fairy,
    Fireflies,
    Flowers,
    Grass,
    Look,
    Magic,
    Pond,
    Sky,
    Snake,
    Terrain,
    Timeline,
    Trees,
    Weather,
    Wind,
    Windmill,
)
from .setting import Setting, Value, setting, settings_of

FORMAT = 2


@dataclass(frozen=True)
class Recipe:
    preset: str = ""
    seed: int = setting(1, "Seed", "Each seed grows a different glade", (0, 2**31 - 1))
    terrain: Terrain = Terrain()
    grass: Grass = Grass()
    trees: Trees = Trees()
    flowers: Flowers = Flowers()
    pond: Pond = Pond()
    fairy: Fairy = Fairy()
    fireflies: Fireflies = Fireflies()
    dragon: Dragon = Dragon()
    butterflies: Butterflies = Butterflies()
    snake: Snake = Snake()
    windmill: Windmill = Windmill()
    magic: Magic = Magic()
    dressing: Dressing = Dressing()
    wind: Wind = Wind()
    sky: Sky = Sky()
    weather: Weather = Weather()
    look: Look = Look()
    timeline: Timeline = Timeline()

    def value(self, key: str) -> Value:
        """The value at a key of SETTINGS, such as "grass.blades"."""
        found: Any = reduce(getattr, key.split("."), self)
        return found

    def values(self) -> dict[str, Value]:
        return {key: self.value(key) for key in SETTINGS}

    def changed(self, values: Mapping[str, object], source: str = "recipe") -> "Recipe":
        """A copy with `values` checked and set. Errors name `source` as the place of the fault."""
        recipe = self
        for key, given in values.items():
            value = checked(key, given, source)
            section, _, name = key.rpartition(".")
            if section:
                value = dataclasses.replace(getattr(recipe, section), **{name: value})
            recipe = dataclasses.replace(recipe, **{section or name: value})
        return recipe


SECTIONS: dict[str, type[Any]] = {
    field.name: type(field.default)
    for field in dataclasses.fields(Recipe)
    if dataclasses.is_dataclass(field.default)
}
SETTINGS: dict[str, Setting] = settings_of(Recipe) | {
    f"{name}.{key}": declared
    for name, section in SECTIONS.items()
    for key, declared in settings_of(section).items()
}


def checked(key: str, given: object, source: str) -> Value:
    """`given` as the setting at `key` holds it."""
    if key not in SETTINGS:
        raise InputError(f"{source}: unknown key {key!r}.{_help_with(key)}")
    value = SETTINGS[key].accept(given)
    if value is None:
        raise InputError(f"{source}: {key} is {given!r}, but must be {SETTINGS[key].allowed}.")
    return value


def check_format(version: object, source: str, newest: int = FORMAT) -> None:
    """Refuse what a newer Glade wrote."""
    if type(version) is not int or version < 1:
        raise InputError(f"{source}: format is {version!r}, but must be a whole number from 1.")
    if version > newest:
        raise InputError(
            f"{source} has format {version}, and this Glade reads up to {newest}. Update Glade."
        )


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, if one is near."""
    nearest = difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=0.7)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def _help_with(key: str) -> str:
    section = key.partition(".")[0]
    if section in SECTIONS:
        allowed = f"[{section}] has {', '.join(settings_of(SECTIONS[section]))}"
    else:
        allowed = f"A recipe has preset, seed and the sections {', '.join(SECTIONS)}"
    return f"{suggestion(key, [*SETTINGS, 'preset'])} {allowed}."
