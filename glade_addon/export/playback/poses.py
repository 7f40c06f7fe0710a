"""Slots: the matrix and tint of each object, joint, camera and lamp, in clips."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array
from ..packing.blocks import FINEST, Block, Blocks

WHITE = np.ones((1, 4))
# Of what moves: the step of its axes, as a share of their length, of its place in metres, and of
# its tint. A camera's are the finest, since the whole picture would shake with it.
_AXIS, _PLACE, _TINT = 2**-12, 2**-11, 2**-10


@dataclass(eq=False)
class Run:
    """Slots that stay together. `first` is known once the clips are written."""

    owners: Sequence[Object]
    rows: Array
    reach: float
    first: int = -1

    def block(self) -> Block:
        """Each slot's samples in turn."""
        rows = self.rows.swapaxes(0, 1).reshape(-1, 16)
        if len(self.rows) == 1 or any(owner.type == "CAMERA" for owner in self.owners):
            return Block.of(rows, FINEST)
        # By the slot that is smallest at its largest, as one may shrink to nothing on the way.
        sizes = np.abs(self.rows[..., :12].reshape(-1, len(self.owners), 3, 4)[..., :3])
        axis = _AXIS * float(sizes.max(axis=(0, 2, 3)).min(initial=1)) / max(self.reach, 1)
        return Block.of(rows, [axis, axis, axis, _PLACE] * 3 + [_TINT] * 4)


class Poses:
    def __init__(self) -> None:
        self._clips: dict[tuple[str, int], list[Run]] = defaultdict(list)

    def add(
        self,
        owners: Sequence[Object],
        paths: Sequence[Array],
        tints: Sequence[Array],
        by: str = "time",
        reach: float = 1,
    ) -> Run:
        """Add a run of slots, each with its owner, matrices and tints.

        Either may have one sample. `reach` is how far from their origin the slots carry a vertex.
        """
        samples = max(map(len, (*paths, *tints)))
        rows = np.empty((samples, len(owners), 16), "<f4")
        for slot, (path, tint) in enumerate(zip(paths, tints, strict=True)):
            rows[:, slot, :12], rows[:, slot, 12:] = path[:, :3].reshape(-1, 12), tint
        run = Run(owners, np.nan_to_num(rows), reach)
        self._clips[by, samples].append(run)
        return run

    def write(self, blocks: Blocks) -> dict[str, object]:
        clips, slots = [], 0
        for (by, samples), runs in self._clips.items():
            first = slots
            for run in runs:
                run.first, slots = slots, slots + len(run.owners)
            span = {"first": first, "count": slots - first}
            table = blocks.table(*(run.block() for run in runs))
            stored = {"table": table, "runs": [len(run.owners) for run in runs]}
            clips.append({"by": by, **span, "samples": samples, **stored})
        return {"slots": slots, "clips": clips}

    def owners(self) -> dict[int, Object]:
        """The object that each slot belongs to, once the clips are written."""
        runs = (run for runs in self._clips.values() for run in runs)
        return {run.first + at: owner for run in runs for at, owner in enumerate(run.owners)}
