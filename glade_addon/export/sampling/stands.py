"""Plants of one design, each of which may be made of several meshes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array, stream
from .inventory import Placed


@dataclass(frozen=True)
class Stand:
    """Like plants of one object. Each part has a copy for each plant, in the same order."""

    parts: Sequence[Placed]

    def __len__(self) -> int:
        return len(self.parts[0].matrices)

    @property
    def origins(self) -> Array:
        return self.parts[0].matrices[:, :3, 3]

    def chosen(self, plants: Array) -> "Stand":
        return Stand([part.chosen(plants) for part in self.parts])


def stands(parts: Iterable[Placed]) -> list[Stand]:
    by_owner: dict[Object, list[Placed]] = defaultdict(list)
    for part in parts:
        by_owner[part.owner].append(part)
    return [stand for own in by_owner.values() for stand in _stands(own)]


def _stands(parts: Sequence[Placed]) -> Iterator[Stand]:
    if not any(part.copies for part in parts):
        by_plant: dict[int, list[Placed]] = defaultdict(list)
        for part in parts:
            by_plant[part.plant].append(part)
        yield from map(Stand, by_plant.values())
        return
    plants = np.concatenate([part.plants for part in parts])
    counts = [len(part.plants) for part in parts]
    order = np.argsort(plants, kind="stable")
    sources = np.arange(len(parts)).repeat(counts)[order]
    rows = order - (np.cumsum(counts) - counts)[sources]
    _, starts, sizes = np.unique(plants[order], return_index=True, return_counts=True)
    # Plants are of one design if random numbers for their parts have the same sum.
    marks = stream(0, "designs").integers(2**48, size=len(parts), dtype=np.int64)
    designs = np.add.reduceat(marks[sources], starts)
    for first in np.sort(np.unique(designs, return_index=True)[1]):
        same = starts[designs == designs[first]]
        at = (same + part for part in range(sizes[first]))
        yield Stand([parts[int(sources[each[0]])].chosen(rows[each]) for each in at])
