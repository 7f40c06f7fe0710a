"""The brush, the chosen designs and the next feature, which are kept on the scene."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bpy.types import Scene

from ..errors import InputError
from ..recipe import FEATURE_KINDS, LayerEntry, Value, settings_of
from ..recipe.brush import Brush
from ..recipe.designs import DESIGNS
from ..systems.creatures.routes.settings import ROUTE_KINDS

TOOLS: dict[str, type[Any]] = {"brush": Brush, **DESIGNS}
# All that the Draw tool can make, by name.
DRAWN_KINDS = FEATURE_KINDS | ROUTE_KINDS
_STORED = "glade_tools"


def read(scene: Scene, tool: str, name: str) -> Value:
    declared = settings_of(_declared(tool))[name]
    value = declared.accept(scene.get(_STORED, {}).get(f"{tool}.{name}"))
    return declared.default if value is None else value


def write(scene: Scene, tool: str, name: str, value: object) -> None:
    declared = settings_of(_declared(tool))[name]
    if declared.accept(value) is None:
        raise InputError(f"The {tool}'s {name} is {value!r}, but must be {declared.allowed}.")
    _store(scene, f"{tool}.{name}", declared.accept(value))


def chosen(scene: Scene, tool: str) -> Any:
    return _declared(tool)(
        **{name: read(scene, tool, name) for name in settings_of(_declared(tool))}
    )


def choose(scene: Scene, tool: str, settings: Any) -> None:
    for name, value in asdict(settings).items():
        write(scene, tool, name, value)


def follow_layers(scene: Scene, before: Sequence[LayerEntry], after: Sequence[LayerEntry]) -> None:
    """Keep the brush on its layer through a rename, and take it off one that is removed."""
    name, names = read(scene, "brush", "layer_name"), {layer.id: layer.name for layer in after}
    for layer in before:
        if layer.name == name != names.get(layer.id):
            write(scene, "brush", "layer_name", names.get(layer.id, ""))


def drawn_kind(scene: Scene) -> str:
    """The kind of feature or route that the Draw tool makes."""
    kind = scene.get(_STORED, {}).get("draw.kind")
    return kind if kind in DRAWN_KINDS else next(iter(FEATURE_KINDS))


def choose_kind(scene: Scene, kind: str) -> None:
    _store(scene, "draw.kind", kind)


def _store(scene: Scene, key: str, value: object) -> None:
    if _STORED not in scene:
        scene[_STORED] = {}
    scene[_STORED][key] = value


def _declared(tool: str) -> type[Any]:
    """The settings of one of TOOLS, or of the next feature of a kind."""
    return TOOLS.get(tool) or DRAWN_KINDS[tool].settings
