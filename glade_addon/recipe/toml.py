"""Recipes and presets as TOML."""

import dataclasses
import json
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from .model import FORMAT, SECTIONS, SETTINGS, Recipe, check_format, suggestion

DEFAULT_PRESET = "fairy_night"
PRESET_FOLDER = Path(__file__).parents[2] / "assets" / "presets"
MAX_BYTES = 1_000_000


@cache
def presets() -> dict[str, str]:
    """Each preset's name, and the description on its first line."""
    return {
        path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ")
        for path in sorted(PRESET_FOLDER.glob("*.toml"))
    }


def load_preset(name: object, source: str = "preset") -> Recipe:
    known = presets()
    found = str(name).lower()
    if found not in known:
        raise InputError(
            f"{source}: there is no preset {name!r}.{suggestion(found, known)} "
            f"The presets are {', '.join(known)}."
        )
    return _preset(found)


@cache  # Until Create, every field of the panel asks for it.
def _preset(name: str) -> Recipe:
    path = PRESET_FOLDER / f"{name}.toml"
    recipe = Recipe().changed(_flattened(read_table(path)), path.name)
    return dataclasses.replace(recipe, preset=name)


def load_recipe(path: Path) -> Recipe:
    table = read_table(path)
    check_format(table.pop("format", FORMAT), str(path))
    preset = load_preset(table.pop("preset", DEFAULT_PRESET), str(path))
    return _anchored(preset.changed(_flattened(table), str(path)), _file_keys(), path.parent)


def recipe_text(recipe: Recipe) -> str:
    """TOML that names every value, so that it outlasts any change to its preset."""
    lines = [
        f"format = {FORMAT}",
        f"preset = {json.dumps(recipe.preset or DEFAULT_PRESET)}",
        f"seed = {recipe.seed}",
    ]
    for section in SECTIONS:
        values = dataclasses.asdict(recipe.sections[section])
        lines += ["", f"[{section}]", *assignments(values)]
    return "\n".join(lines) + "\n"


def assignments(values: dict[str, Any]) -> list[str]:
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]


def apply_assignment(recipe: Recipe, assignment: str) -> Recipe:
    """Apply one `section.key=value`. The value is TOML, but a word needs no quotes."""
    key, equals, text = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise InputError(f"--set {assignment!r}: write section.key=value, as in grass.blades=1000.")
    return _anchored(recipe.changed({key: _typed(text)}, "--set"), _file_keys() & {key}, Path.cwd())


def _file_keys() -> set[str]:
    return {key for key, declared in SETTINGS.items() if declared.kind == "file"}


def _anchored(recipe: Recipe, keys: set[str], folder: Path) -> Recipe:
    """With the paths at `keys` made absolute. They may be written as on Windows."""
    given = {key: str(recipe.value(key)).replace("\\", "/") for key in keys}
    return recipe.changed({k: str((folder / name).absolute()) for k, name in given.items() if name})


def _typed(text: str) -> object:
    """Also takes what a shell user types and TOML does not: .5, 08, True, and bare words."""
    with suppress(ValueError, RecursionError):
        (value,) = tomllib.loads(f"value = {text}").values()
        return value
    with suppress(ValueError):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def read_table(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a recipe may have at most {MAX_BYTES:,} bytes.")
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot read the recipe: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: the recipe is not UTF-8 text. Save it as UTF-8.") from error
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        message = f"{path}: the recipe is not valid TOML: {error}.{_faulty_line(text, error)}"
        raise InputError(message) from error


def _faulty_line(text: str, error: Exception) -> str:
    """Quoted, so that a no-break space or a curly quote shows."""
    if not (found := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(found[1]) - 1]
    hint = " Put a path with backslashes in single quotes." if "\\" in line else ""
    return f" That line is {line[:100]!r}.{hint}"


def _flattened(table: dict[str, Any]) -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, entry in table.items():
        if isinstance(entry, dict) and (entry or name in SECTIONS):
            flat |= {f"{name}.{key}": value for key, value in entry.items()}
        else:
            flat[name] = entry
    return flat
