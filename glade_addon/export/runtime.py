"""What a kit is given. docs/reference/export-format.md describes the index and its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...node_groups.translate.expressions import Function
from ...node_groups.translate.program import Program
from ..geometry.maths import Array
from .packing.blocks import Blocks
from .packing.cells import Cells


class Starter(bytes):
    """A file that is written only if it is missing, and is the user's from then on."""


@dataclass(frozen=True)
class Thing:
    """A building, a bridge, a creature or an object of the artist's.

    `path` has its matrix at each moment, or only one. `slots` are those of its parts and lamps. One
    that `is_fixed` is drawn among the scatters, where nothing can move it. `parent` is the key of
    the thing that carries it, if any does.
    """

    key: str
    group: str
    name: str
    path: Array
    slots: list[int]
    is_fixed: bool
    parent: str = ""


@dataclass(frozen=True)
class Line:
    """A path or a route."""

    key: str
    group: str
    name: str
    points: Array


@dataclass(frozen=True)
class Level:
    """What a game engine has nodes for. `start` is the matrix at which a walker begins."""

    things: Sequence[Thing]
    lines: Sequence[Line]
    start: Array


@dataclass(frozen=True)
class Runtime:
    """An export as a kit is given it. `materials` is in the order of the index's.

    `parting` is the formula by which pushers part the grass. `folder` is where the export will be
    written, and may hold an earlier one.
    """

    index: Mapping[str, Any]
    blocks: Blocks
    cells: Cells
    materials: Sequence[Program]
    sky: Program
    level: Level
    parting: Function
    folder: Path
