"""Slots: the matrix and tint of each object, joint, camera and lamp, in clips."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array

POSE_FILE = "runtime/poses.bin"
WHITE = np.ones((1, 4))


@dataclass(eq=False)
class Run:
    """Slots that stay together. `first` is known once the clips are written."""

    owners: Sequence[Object]
    rows: Array
    first: int = -1


class Poses:
    def __init__(self) -> None:
        self._clips: dict[tuple[str, int], list[Run]] = defaultdict(list)

    def add(
        self,
        owners: Sequence[Object],
        paths: Sequence[Array],
        tints: Sequence[Array],
        by: str = "time",
    ) -> Run:
        """Add a run of slots, each with its owner, matrices and tints.

        Either may have one sample.
        """
        samples = max(map(len, (*paths, *tints)))
        rows = np.empty((samples, len(owners), 16), "<f4")
        for slot, (path, tint) in enumerate(zip(paths, tints, strict=True)):
            rows[:, slot, :12], rows[:, slot, 12:] = path[:, :3].reshape(-1, 12), tint
        run = Run(owners, np.nan_to_num(rows))
        self._clips[by, samples].append(run)
        return run

    def write(self, files: dict[str, bytes]) -> dict[str, object]:
        clips, content, slots = [], b"", 0
        for (by, samples), runs in self._clips.items():
            first = slots
            for run in runs:
                run.first, slots = slots, slots + len(run.owners)
            span = {"first": first, "count": slots - first}
            clips.append({"by": by, **span, "samples": samples, "offset": len(content)})
            content += np.concatenate([run.rows for run in runs], axis=1).tobytes()
        files[POSE_FILE] = content
        return {"file": POSE_FILE, "slots": slots, "clips": clips}

    def owners(self) -> dict[int, Object]:
        """The object that each slot belongs to, once the clips are written."""
        runs = (run for runs in self._clips.values() for run in runs)
        return {run.first + at: owner for run in runs for at, owner in enumerate(run.owners)}
