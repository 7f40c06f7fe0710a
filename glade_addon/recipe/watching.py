"""Notes which settings and facts some code reads, so that nobody has to list them by hand."""

from collections.abc import Generator
from contextlib import contextmanager

# The innermost recording is the last, and only it is told of a read.
_recordings: list[set[str]] = []


@contextmanager
def recording() -> Generator[set[str]]:
    """Collect the names of what is read in this block. An outer recording does not see them."""
    _recordings.append(names := set())
    try:
        yield names
    finally:
        _recordings.pop()


def note(*names: str) -> None:
    if _recordings:
        _recordings[-1].update(names)


def watch(declared: type, keys: dict[str, str]) -> None:
    """Have each read of one of the class's attributes in `keys` noted under its key."""

    def read(values: object, name: str) -> object:
        if _recordings and name in keys:
            _recordings[-1].add(keys[name])
        return object.__getattribute__(values, name)

    setattr(declared, "__getattribute__", read)  # noqa: B010
