"""What a reader hands on: a file's numbers, and all that the file says about them."""

from dataclasses import dataclass

from ...geometry.maths import Array


class UnreadableError(Exception):
    """A height map cannot be read. The message completes "The height map is NAME, but ..."."""


@dataclass(frozen=True)
class Samples:
    """The numbers in a height map's file, with all that the file says about them.

    `values` is indexed [y, x] from the south, and is NaN where the file has no height.
    """

    values: Array
    # The value of white: the largest of an integer type, and 1 for floating point.
    white: float = 1.0
    # Whether its type or its tags show that it holds real heights.
    is_surveyed: bool = False
    white_is_zero: bool = False
    no_data: float | None = None
    # The length of one step of `values`, if they are real heights.
    metres: float = 1.0
    # The sides of a pixel on the ground, east and north, in metres. Zero if the file does not say.
    pixel: tuple[float, float] = (0, 0)
    # What had to be guessed, as whole sentences.
    notes: tuple[str, ...] = ()
