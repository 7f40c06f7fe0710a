"""Keeps an edited tree or prop in view when the composer no longer has a site for it."""

from collections.abc import Mapping

import numpy as np

from ...rebuild import tags
from ...rebuild.disposal import dispose
from ..build import Build
from .ground import ground_of


def keep_strays(build: Build, counts: Mapping[str, int]) -> None:
    """Keep an edited tree or prop where it stands when a seed or a landmark takes its site.

    `counts` has how many are asked for, by the first word of their keys. Only a count that is too
    low to include one parks it.
    """
    ledger = build.ledger

    def strays() -> list[tuple[str, int]]:
        unasked = ((at[1], block) for at, block in ledger.blocks.items() if at not in ledger.wanted)
        ranked = ((key, block[tags.RANK]) for key, block in unasked if tags.RANK in block)
        return [(key, rank) for key, rank in ranked if key.partition("/")[0] in counts]

    dispose(ledger, {ledger.blocks["objects", key] for key, _ in strays()})
    for key, rank in strays():
        if rank < counts[key.partition("/")[0]]:
            obj = ledger.keep("objects", key)
            foot = ground_of(build).seat(np.array([obj.location.xy]))[0]
            if obj.parent == build.root and ledger.values(obj).write({"location": foot}):
                obj[tags.SEAT] = obj.location[:]
