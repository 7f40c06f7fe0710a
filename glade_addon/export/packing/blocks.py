"""Rows of numbers, each rounded to a whole number of its column's step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array

# The whole numbers that a float32 holds exactly.
MOST_STEPS = 2**24
# As a step: keep all that a float32 would of the column's largest number.
FINEST = 0.0


@dataclass(frozen=True, eq=False)
class Block:
    """`wholes` is indexed [column, row]. `fold` and `grid` only help to make it smaller.

    Each `fold` rows belong together, as the corners of a card do. If the rows form a grid, `grid`
    is how many lie side by side.
    """

    wholes: Array
    steps: Array
    fold: int = 1
    grid: int | None = None

    @classmethod
    def of(
        cls, rows: Array, steps: Sequence[float] | float, fold: int = 1, grid: int | None = None
    ) -> "Block":
        """Each step becomes a power of two, so that 0, 1 and equal numbers stay as they are."""
        columns = np.ascontiguousarray(rows.T)
        if columns.dtype.kind in "iu" and np.all(np.equal(steps, 1)):
            return cls(columns, np.ones(len(columns)), fold, grid)
        columns = np.nan_to_num(columns.astype(np.float32))
        largest = np.abs(columns).max(axis=1, initial=0).astype(float)
        least = np.maximum(2 * largest / MOST_STEPS, 2.0**-100)
        powers = 2 ** np.floor(np.log2(np.maximum(steps, least)))
        wholes = np.rint(columns / powers[:, None].astype(np.float32)).astype(np.int32)
        return cls(wholes, powers, fold, grid)

    def numbers(self, dtype: str) -> Array:
        """What a reader gets, indexed [row, column]."""
        return (self.wholes.astype(dtype) * self.steps[:, None].astype(dtype)).T


# The numbers of some blocks, whose rows follow one another.
Table = list[int]


class Blocks(list[Block]):
    """All of an export's blocks. The index names each by its place here."""

    def table(self, *blocks: Block) -> Table:
        self.extend(blocks)
        return list(range(len(self) - len(blocks), len(self)))

    def numbers(self, table: Table, dtype: str) -> Array:
        return np.ascontiguousarray(np.vstack([self[number].numbers(dtype) for number in table]))
