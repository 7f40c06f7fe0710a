"""Drivers that run with auto-run off: simple expressions, and curves used as tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bpy.types import ID, FCurve, Object

from ..blender.keys import set_linear_keys
from ..blender.typed import present
from ..geometry.digests import digest
from ..geometry.maths import Array
from . import tags
from .digests import plain
from .root import live_path

# What a driver reads: a block and a path from it. Never the scene, which an append would drag
# along.
Variable = tuple[ID, str]


@dataclass(frozen=True)
class Driver:
    """A driver's `expression`, and a `table` of inputs and outputs to look it up in, if any."""

    expression: str
    variables: Mapping[str, Variable] = field(default_factory=dict)
    table: Array | None = None
    # A path from whichever scene is being evaluated, which the expression calls `shared`.
    in_scene: str = ""

    def __repr__(self) -> str:
        return digest(
            self.expression + self.in_scene, plain(list(self.variables.items())), self.table
        )


# By data path: one driver, or one for each component that is driven.
Drivers = Mapping[str, Driver | Sequence[Driver | None]]


def live(root: Object, key: str, expression: str = "value") -> Driver:
    return Driver(expression, {"value": (root, live_path(key))})


def controls_of(obj: Object, expression: str) -> dict[str, Variable]:
    """A variable for each of the object's controls that the expression names."""
    names = re.findall(r"\w+", expression)
    return {name: (obj, f'["{name}"]') for name in names if name in obj[tags.CONTROLS]}


def write_drivers(owner: Any, drivers: Drivers) -> None:
    for path, described in drivers.items():
        owner.driver_remove(path)
        if isinstance(described, Driver):
            _fill(owner.driver_add(path), described)
        else:
            for index, component in enumerate(described):
                if component:
                    _fill(owner.driver_add(path, index), component)


def _fill(curve: FCurve, described: Driver) -> None:
    for modifier in list(curve.modifiers):
        curve.modifiers.remove(modifier)
    curve.keyframe_points.clear()
    if described.table is not None:
        curve.extrapolation = "CONSTANT"
        set_linear_keys(curve, described.table)
    driver = present(curve.driver)
    for name, (source, path) in described.variables.items():
        variable = driver.variables.new()
        variable.name = name
        variable.targets[0].id = source
        variable.targets[0].data_path = path
    if described.in_scene:
        variable = driver.variables.new()
        variable.name, variable.type = "shared", "CONTEXT_PROP"
        variable.targets[0].context_property = "ACTIVE_SCENE"
        variable.targets[0].data_path = described.in_scene
    # Blender would cut a longer one short without a word.
    assert len(described.expression) < 256, described.expression
    driver.type = "SCRIPTED"
    driver.expression = described.expression
