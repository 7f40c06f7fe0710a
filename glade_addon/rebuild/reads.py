"""What a step of a rebuild can read, and whether any of it has changed since.

A step reads settings, which note their own reads, and facts, which are all else that it learns
from the scene. Work that several steps share passes its own reads on to each of them.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from ..geometry.digests import deep_digest, digest
from ..recipe import SETTINGS, Recipe
from ..recipe.watching import note, recording


class Stage(IntEnum):
    """The parts of a rebuild, in order. A step may use what the earlier stages have made."""

    START = auto()  # No step runs here, so a fact that is fixed after it is the artist's own work.
    LOOK = auto()
    LAND = auto()
    HILLS = auto()
    FEATURES = auto()
    TREES = auto()
    PROPS = auto()
    SOWING = auto()
    PAINT = auto()
    LAYERS = auto()
    GROWING = auto()
    LIFE = auto()
    SWARMS = auto()
    SEATING = auto()
    FINISH = auto()
    SHADING = auto()


class Reader(Protocol):
    recipe: Recipe
    reads: "Reads"


B = TypeVar("B", bound=Reader)
P = ParamSpec("P")
T = TypeVar("T")
Reading = Callable[Concatenate[B, P], T]


@dataclass(frozen=True)
class _Fact:
    read: Callable[..., object]
    compared_by: Callable[..., object] | None
    fixed_after: Stage


@dataclass(frozen=True)
class _Result:
    value: Any
    names: set[str]
    inputs: str


_FACTS: dict[str, _Fact] = {}
_REMEMBERED: dict[str, dict[str, _Result]] = {}
# A fact's name is its function's, and then each of its arguments after this.
_ARGUMENT = "\t"


class Reads:
    """The facts and the shared work of one build."""

    def __init__(self, build: Reader) -> None:
        self._build, self._stage = build, Stage.START
        self._values: dict[str, Any] = {}
        self._digests: dict[str, str] = {}
        self.results: dict[str, dict[str, _Result]] = {}

    def value(self, name: str) -> Any:
        """The present value of a fact."""
        if name in self._values:
            return self._values[name]
        function, *arguments = name.split(_ARGUMENT)
        with recording():
            value = _FACTS[function].read(self._build, *arguments)
        if self._is_fixed(name):
            self._values[name] = value
        return value

    def digest(self, names: Iterable[str]) -> str:
        """A digest of the present values of these settings and facts."""
        with recording():
            return digest([(name, self._digest(name)) for name in sorted(names)])

    def enter(self, stage: Stage) -> None:
        """Forget the facts that may have changed, now that a step of this stage starts or ends."""
        self._digests = {name: held for name, held in self._digests.items() if self._is_fixed(name)}
        self._stage = stage

    def forget(self) -> None:
        """Forget every fact, after a change to the artist's own work."""
        self._values.clear()
        self._digests.clear()

    def assume(self, reading: Callable[..., object], value: object) -> None:
        """Give a fact that takes no arguments this value, whatever the scene says."""
        self._values[_name_of(reading)] = value
        self._digests.pop(_name_of(reading), None)

    def _is_fixed(self, name: str) -> bool:
        declared = _FACTS.get(name.partition(_ARGUMENT)[0])
        if not declared:
            return True
        return declared.fixed_after == Stage.START or declared.fixed_after < self._stage

    def _digest(self, name: str) -> str:
        if name not in self._digests:
            function, *arguments = name.split(_ARGUMENT)
            if name in SETTINGS or name in ("layers", "biomes"):
                value = self._build.recipe.value(name)
            elif function not in _FACTS:  # Another version of Glade recorded it.
                value = None
            elif compared_by := _FACTS[function].compared_by:
                value = compared_by(self._build, *arguments)
            else:
                value = self.value(name)
            self._digests[name] = deep_digest(value)
        return self._digests[name]


def fact(
    fixed_after: Stage = Stage.SHADING, compared_by: Callable[..., object] | None = None
) -> Callable[[Reading[B, P, T]], Reading[B, P, T]]:
    """Declare a function that reads the scene. A step that calls it runs again when it changes.

    It takes the build and any strings, and must be quick, since it is checked after every edit.
    It is read only once after the stage `fixed_after`. If its result is no plain data, give
    `compared_by`: a function of the same arguments whose result changes when this one's does.
    """

    def declare(read: Reading[B, P, T]) -> Reading[B, P, T]:
        @wraps(read)
        def noted(build: B, /, *arguments: P.args, **_: P.kwargs) -> T:
            note(name := _ARGUMENT.join([_name_of(read), *map(str, arguments)]))
            return build.reads.value(name)

        _FACTS[_name_of(read)] = _Fact(read, compared_by, fixed_after)
        return noted

    return declare


def shared(work: Reading[B, P, T]) -> Reading[B, P, T]:
    """Work out a function of settings and facts only once in a build."""
    return _reused(work, lambda build: build.reads.results.setdefault(_name_of(work), {}), 1000)


def remembered(most: int = 1) -> Callable[[Reading[B, P, T]], Reading[B, P, T]]:
    """Keep a costly function's results between builds, for its `most` latest sets of arguments.

    A result must hold none of Blender's data, which an undo would free.
    """

    def declare(work: Reading[B, P, T]) -> Reading[B, P, T]:
        return _reused(work, lambda _: _REMEMBERED.setdefault(_name_of(work), {}), most)

    return declare


def forget_remembered() -> None:
    """Free the results that are kept between builds."""
    _REMEMBERED.clear()


def _reused(
    work: Reading[B, P, T], results_of: Callable[[B], dict[str, _Result]], most: int
) -> Reading[B, P, T]:
    @wraps(work)
    def reusing(build: B, /, *arguments: P.args, **options: P.kwargs) -> T:
        results, key = results_of(build), deep_digest(arguments, options)
        last = results.pop(key, None)
        if not last or last.inputs != build.reads.digest(last.names):
            with recording() as names:
                value = work(build, *arguments, **options)
            last = _Result(value, names, build.reads.digest(names))
        results[key] = last
        if len(results) > most:
            del results[next(iter(results))]
        note(*last.names)
        return last.value

    return reusing


def _name_of(function: Callable[..., object]) -> str:
    """The same however Glade was installed, since saved files hold it."""
    return f"{function.__module__.rpartition('glade_addon.')[2]}.{function.__name__}"
