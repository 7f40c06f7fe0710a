"""A recipe: the seed, one value for every setting, and the lists, such as the features."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import InputError
from .biomes import Biome
from .declaration import Setting, Value, setting, settings_of
from .entries import Feature, LayerEntry
from .pages import SECTION_PAGES, Page
from .watching import watch

if TYPE_CHECKING:
    from .routes import Route

FORMAT = 2
S = TypeVar("S")

# By name, the class of every section that has been declared.
SECTIONS: dict[str, type[Any]] = {}
_NAMES: dict[type[Any], str] = {}


def _default_sections() -> dict[str, Any]:
    return {name: declared() for name, declared in SECTIONS.items()}


@dataclass(frozen=True)
class Recipe:
    preset: str = ""
    seed: int = setting(1, "Seed", "Each seed grows a different glade", (0, 2**31 - 1))
    sections: Mapping[str, Any] = field(default_factory=_default_sections, hash=False)
    features: tuple[Feature, ...] = ()
    layers: tuple[LayerEntry, ...] = ()
    biomes: tuple[Biome, ...] = ()
    routes: "tuple[Route, ...]" = ()
    # Tells the file that it came from apart from others. Empty if there is none.
    origin: str = field(default="", compare=False, repr=False)

    def __getitem__(self, declared: type[S]) -> S:
        """The values of a section, as in `recipe[Grass].blades`."""
        return self.sections[_NAMES[declared]]

    def value(self, key: str) -> Value:
        """The value at a key of SETTINGS, such as "grass.blades"."""
        section_name, _, name = key.rpartition(".")
        return getattr(self.sections[section_name] if section_name else self, name)

    def values(self) -> dict[str, Value]:
        return {key: self.value(key) for key in SETTINGS}

    def changed(self, values: Mapping[str, object], source: str = "recipe") -> "Recipe":
        """A copy with `values` checked and set. Errors name `source` as the place of the fault."""
        changes: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for key, given in values.items():
            section_name, _, name = key.rpartition(".")
            changes[section_name][name] = checked(key, given, source)
        own = changes.pop("", {})
        changed = {name: replace(self.sections[name], **some) for name, some in changes.items()}
        return replace(self, sections={**self.sections, **changed}, **own)


# By key, such as "grass.blades", every setting that has been declared.
SETTINGS: dict[str, Setting] = dict(settings_of(Recipe))
watch(Recipe, {"seed": "seed", "layers": "layers", "biomes": "biomes"})


def section(name: str, page: Page = "place") -> Callable[[type[S]], type[S]]:
    """Declare a frozen dataclass of settings as `[name]`. Its docstring describes the section.

    `page` is where the Glade tab shows it.
    """

    def declare(declared: type[S]) -> type[S]:
        SECTIONS[name], _NAMES[declared], SECTION_PAGES[name] = declared, name, page
        SETTINGS.update({f"{name}.{key}": each for key, each in settings_of(declared).items()})
        # Drivers follow a live setting, so no rebuild depends on it.
        watch(declared, {k: f"{name}.{k}" for k, s in settings_of(declared).items() if not s.live})
        return declared

    return declare


def checked(key: str, given: object, source: str) -> Value:
    """A given value as the setting at `key` holds it. Raises InputError if it is not allowed."""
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
    spellings = {each.lower(): each for each in known}
    nearest = difflib.get_close_matches(word.lower(), spellings, n=1, cutoff=0.7)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""


def _help_with(key: str) -> str:
    name = key.partition(".")[0]
    if name in SECTIONS:
        allowed = f"[{name}] has {', '.join(settings_of(SECTIONS[name]))}"
    else:
        allowed = (
            "A recipe has preset, seed, the lists [[feature]], [[layer]], [[biome]] and [[route]], "
            "and the sections " + ", ".join(SECTIONS)
        )
    return (
        f"{suggestion(key, [*SETTINGS, 'preset', 'feature', 'layer', 'biome', 'route'])} {allowed}."
    )
