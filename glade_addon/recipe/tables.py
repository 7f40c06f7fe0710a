"""Reads a TOML file as a table, and writes a table's values as TOML."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import lists

MAX_BYTES = 2_000_000
_LINE_WIDTH = 100


def assignments(values: dict[str, object]) -> list[str]:
    return [f"{key} = {_written(value)}" for key, value in values.items()]


def _written(value: object) -> str:
    """A value as TOML, which spells these as JSON does. A long list gets a line for each item."""
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _LINE_WIDTH and isinstance(value, tuple):
        return "[\n" + "".join(f"  {json.dumps(item)},\n" for item in value) + "]"
    return text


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


def description_in(path: Path) -> str:
    """What the comment on the first line of one of Glade's own files says of it."""
    return path.read_text("utf-8").partition("\n")[0].lstrip("# ")


def _faulty_line(text: str, error: Exception) -> str:
    """The line that an error names, quoted so that a no-break space or a curly quote shows."""
    if not (found := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(found[1]) - 1]
    hint = " Put a path with backslashes in single quotes." if "\\" in line else ""
    if (found := re.match(r"\s*\[+\s*(\w+)\s*\]", line)) and found[1] in lists.LISTS:
        hint = f" Start every {found[1]} with [[{found[1]}]], in double brackets."
    return f" That line is {line[:100]!r}.{hint}"
