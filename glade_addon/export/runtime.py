"""What a kit is given. docs/reference/export-format.md describes the index and its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...node_groups.translate.program import Program
from .packing.blocks import Blocks
from .packing.cells import Cells


class Starter(bytes):
    """A file that is written only if it is missing, and is the user's from then on."""


@dataclass(frozen=True)
class Runtime:
    """An export as a kit is given it. `materials` is in the order of the index's."""

    index: Mapping[str, Any]
    blocks: Blocks
    cells: Cells
    materials: Sequence[Program]
    sky: Program
