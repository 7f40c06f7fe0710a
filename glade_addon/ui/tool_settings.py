"""The brush and the chosen designs. They are kept on the scene, and need no glade."""

from dataclasses import asdict
from typing import Any

from bpy.types import Scene

from ..errors import InputError
from ..recipe import Value, settings_of
from ..recipe.brush import Brush
from ..recipe.designs import DESIGNS

TOOLS: dict[str, type[Any]] = {"brush": Brush, **DESIGNS}
_STORED = "glade_tools"


def read(scene: Scene, tool: str, name: str) -> Value:
    declared = settings_of(TOOLS[tool])[name]
    value = declared.accept(scene.get(_STORED, {}).get(f"{tool}.{name}"))
    return declared.default if value is None else value


def write(scene: Scene, tool: str, name: str, value: object) -> None:
    declared = settings_of(TOOLS[tool])[name]
    if declared.accept(value) is None:
        raise InputError(f"The {tool}'s {name} is {value!r}, but must be {declared.allowed}.")
    if _STORED not in scene:
        scene[_STORED] = {}
    scene[_STORED][f"{tool}.{name}"] = declared.accept(value)


def chosen(scene: Scene, tool: str) -> Any:
    return TOOLS[tool](**{name: read(scene, tool, name) for name in settings_of(TOOLS[tool])})


def choose(scene: Scene, tool: str, settings: Any) -> None:
    for name, value in asdict(settings).items():
        write(scene, tool, name, value)
