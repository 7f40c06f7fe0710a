"""Lets a step skip those of its many parts, such as features, whose inputs are unchanged."""

import json
from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any

from ..geometry.digests import digest
from ..recipe.watching import note, recording
from .ledger import code_digest
from .steps import BUILT, Builder

Run = Callable[[str, str, Callable[[], object]], None]


@contextmanager
def in_parts(build: Builder) -> Generator[Run]:
    """Gives `run(key, inputs, work)`, which calls `work` or else keeps all that it last made.

    `inputs` is a digest of what the work is handed. What it reads by itself is recorded.
    """
    root: Any = build.root
    ledger, reads, record = build.ledger, build.reads, f"{build.ledger.system} parts"
    before, now, known = json.loads(root[BUILT].get(record, "{}")), {}, {}

    def digest_of(names: list[str], inputs: str) -> str:
        if (joined := "\n".join(names)) not in known:
            known[joined] = reads.digest(names)
        return digest(code_digest(), inputs, known[joined])

    def run(key: str, inputs: str, work: Callable[[], object]) -> None:
        last, names, blocks = before.get(key, ("", [], []))
        if last == digest_of(names, inputs) and all(tuple(at) in ledger.blocks for at in blocks):
            for kind, block_key in blocks:
                ledger.keep(kind, block_key)
        else:
            start = len(ledger.asked)
            with recording() as read:
                work()
            names, blocks = sorted(read), [*dict.fromkeys(ledger.asked[start:])]
        note(*names)
        now[key] = "" if ledger.postponed else digest_of(names, inputs), names, blocks

    # If the step fails midway, some parts may be newer than the record.
    root[BUILT].pop(record, None)
    yield run
    root[BUILT][record] = json.dumps(now, separators=(",", ":"))
