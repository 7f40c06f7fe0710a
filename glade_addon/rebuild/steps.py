"""The steps of a rebuild. Each runs again only if something that it last read has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import bpy

from ..geometry.digests import digest
from ..recipe import SETTINGS
from ..recipe.watching import recording
from .disposal import mark_unwanted
from .ledger import Ledger, code_digest
from .reads import Reader, Stage, fact
from .stepwise import Progress, Work

# On the root, by step: a digest of what it read when it last ran, and the names of those reads.
BUILT, READS = "glade_built", "glade_reads"
# In both records: the rebuild as a whole.
WHOLE = "whole"


class Builder(Reader, Protocol):
    root: bpy.types.Object
    ledger: Ledger


@dataclass(frozen=True)
class Step:
    stage: Stage
    run: Callable[[Any], object]


F = TypeVar("F", bound=Callable[[Any], object])
STEPS: dict[str, Step] = {}


def step(name: str, stage: Stage) -> Callable[[F], F]:
    """Declare a function of the build as a step. Saved files hold its name, which must stay.

    It says what should exist. Whatever it made before, and no longer asks for, goes.
    """

    def declare(run: F) -> F:
        STEPS[name] = Step(stage, run)
        return run

    return declare


def run_due_steps(build: Builder) -> Work[None]:
    root: Any = build.root
    ledger, reads = build.ledger, build.reads
    for record in (BUILT, READS):
        if record not in root:
            root[record] = {}
    # By name within a stage, so that the order of imports makes no difference.
    in_order = sorted(STEPS.items(), key=lambda named: (named[1].stage, named[0]))
    for number, (name, due) in enumerate(in_order):
        reads.enter(due.stage)
        if root[BUILT].get(name) == digest(code_digest(), reads.digest(_names(root, name))):
            continue
        yield Progress(number / len(in_order), name)
        root[BUILT][name] = ""  # It stays due if it fails.
        with ledger.working_for(name), recording() as names:
            due.run(build)
            _deleted_objects(build, name)
        mark_unwanted(ledger)
        reads.enter(due.stage)
        root[READS][name] = "\n".join(sorted(names))
        root[BUILT][name] = "" if ledger.postponed else digest(code_digest(), reads.digest(names))


def inputs_digest(build: Builder) -> str:
    """A digest of every build setting, and of all the facts that the last rebuild read."""
    settings = {key for key, declared in SETTINGS.items() if not declared.live}
    build.reads.enter(Stage.SHADING)
    return build.reads.digest(settings.union(*(_names(build.root, n) for n in (*STEPS, WHOLE))))


def _names(root: Any, name: str) -> list[str]:
    return [*filter(None, root.get(READS, {}).get(name, "").split("\n"))]


@fact(Stage.START)
def _deleted_objects(build: Builder, name: str) -> list[str]:
    """The keys of this step's objects that the artist has deleted, whose parts must go too."""
    return sorted(
        key for key in build.ledger.deleted_at_start if build.ledger.made.get(key) == name
    )
