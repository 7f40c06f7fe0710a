"""Long work that the interface can do a little at a time, and a script all at once."""

from collections.abc import Callable, Generator
from functools import update_wrapper
from typing import Generic, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Progress(NamedTuple):
    """The share of the work that is done, from 0 to 1, and what comes next."""

    share: float
    doing: str


# It yields wherever it may pause. While it is paused, Blender may evaluate and draw the scene.
Work = Generator[Progress, None, T]


def finished(work: Work[T]) -> T:
    """Do all that is left of the work, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


class Stepwise(Generic[P, T]):
    """A function that does all its work when it is called, or gives it out by `in_steps`."""

    def __init__(self, in_steps: Callable[P, Work[T]]) -> None:
        self.in_steps = in_steps
        update_wrapper(self, in_steps)

    def __call__(self, *arguments: P.args, **options: P.kwargs) -> T:
        return finished(self.in_steps(*arguments, **options))
