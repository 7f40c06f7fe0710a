"""The settings reference, written from the declarations."""

import inspect
import json

from . import lists, routes, splines, spots
from .biomes import MOST_BIOMES, Biome
from .declaration import Setting, settings_of
from .entries import FEATURE_KINDS, layer_class
from .model import SECTIONS, Recipe

INTRODUCTION = """\
# Settings

`python3 tools/write_reference.py` writes this page. [Recipes](recipes.md) says how to use it.
Recipes and scripts use a setting's key, and the Glade tab shows its label.
A **live** setting can be keyframed and rebuilds nothing.
"""


def reference_page() -> str:
    parts = [INTRODUCTION, _table(settings_of(Recipe))]
    for name, section in SECTIONS.items():
        parts += [f"## [{name}]\n\n{inspect.getdoc(section)}\n", _table(settings_of(section))]
    return "\n".join([*parts, *_features(), *_layers(), *_biomes(), *_routes()])


def _features() -> list[str]:
    kinds = ", ".join(f'`"{name}"`' for name in FEATURE_KINDS)
    parts = [
        f"## [[feature]]\n\nSomething drawn on the land. Its `kind` is one of {kinds}."
        f"\nA glade holds up to {lists.MOST_FEATURES} features, whose curves have up to "
        f"{splines.MOST_POINTS:,} points and {lists.LONGEST / 1000:g} km in all.\n",
        _table(settings_of(lists.Identity)),
    ]
    for name, kind in FEATURE_KINDS.items():
        ring = settings_of(lists.Ring) if kind.closed else {}
        rerouting = settings_of(lists.Rerouting) if kind.can_be_rerouted else {}
        note = " In place of `points`, `at = [x, y]` gives a round outline." * kind.closed
        note += " It stands at [a spot](#its-spot)." * (kind.form == "spot")
        parts += [
            f'### kind = "{name}"\n\n{kind.tooltip}{note}\n',
            _table(settings_of(kind.settings) | ring | rerouting),
        ]
    rows = "".join(f"| `{key}` | | | a list | {text} |\n" for key, text in splines.LISTS.items())
    return [
        *parts,
        "### Its curve\n\n`points` is enough for a smooth curve. The other keys let a saved preset "
        "keep any curve that was drawn.\nFor several curves in one feature, put these keys under a "
        "`[[feature.spline]]` for each.\n",
        _table(settings_of(splines.Options), rows),
        "### Its spot\n\nA building has no curve. `at = [x, y]` says where it stands.\n",
        _table(settings_of(spots.Placing)),
    ]


def _layers() -> list[str]:
    return [
        f"## [[layer]]\n\n{inspect.getdoc(layer_class())} "
        f"A glade holds up to {lists.MOST_LAYERS} layers.\n",
        _table(settings_of(layer_class()) | {"id": settings_of(lists.Identity)["id"]}),
    ]


def _biomes() -> list[str]:
    return [
        f"## [[biome]]\n\n{inspect.getdoc(Biome)} A glade holds up to {MOST_BIOMES} biomes.\n",
        _table(settings_of(Biome)),
    ]


def _routes() -> list[str]:
    rows = "".join(f"| `{key}` | | | a list | {text} |\n" for key, text in routes.LISTS.items())
    actions = (
        f"A {who} can " + ", ".join(f"`{name}`" for name in names)
        for who, names in routes.ACTIONS.items()
    )
    return [
        f"## [[route]]\n\n{inspect.getdoc(routes.Route)} It has up to {routes.MOST_POINTS} points, "
        f"{routes.MOST_STOPS} stops and {routes.LONGEST / 1000:g} km.\nIt also takes `curve`, "
        "`order` and `knots`, as [a feature does](#its-curve), and `closed`, "
        "which follows `loop`.\n",
        _table(settings_of(routes.Route), rows),
        f"### A stop\n\n{inspect.getdoc(routes.Stop)}\n"
        + "".join(f"{each}.\n" for each in actions),
        _table(settings_of(routes.Stop)),
    ]


def _table(settings: dict[str, Setting], first_rows: str = "") -> str:
    rows = [("Key", "Label", "Default", "Takes", "Meaning"), ("---",) * 5]
    for key, declared in settings.items():
        takes = "a colour" if declared.kind == "swatch" else declared.allowed
        name = f"`{key}`" + " (live)" * declared.live
        default = f"`{json.dumps(declared.default)}`"
        rows.append((name, declared.label, default, takes, declared.tooltip))
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    return "".join([*lines[:2], first_rows, *lines[2:]])
