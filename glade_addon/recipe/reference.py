"""The settings reference, written from the declarations."""

import inspect
import json

from .declaration import Setting, settings_of
from .model import SECTIONS, Recipe

INTRODUCTION = """\
# Settings

`python3 tools/write_reference.py` writes this page. [Recipes](recipes.md) says how to use it.
A **live** setting can be keyframed and rebuilds nothing.
"""


def reference_page() -> str:
    parts = [INTRODUCTION, _table(settings_of(Recipe))]
    for name, section in SECTIONS.items():
        parts += [f"## [{name}]\n\n{inspect.getdoc(section)}\n", _table(settings_of(section))]
    return "\n".join(parts)


def _table(settings: dict[str, Setting]) -> str:
    rows = [("Key", "Default", "Takes", "Meaning"), ("---",) * 4]
    for key, declared in settings.items():
        takes = "a colour" if declared.kind == "swatch" else declared.allowed
        name = f"`{key}`" + " (live)" * declared.live
        rows.append((name, f"`{json.dumps(declared.default)}`", takes, declared.tooltip))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
