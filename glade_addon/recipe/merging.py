"""Decides which of a recipe's entries a glade already has, so that a second load doubles nothing.

Each feature and layer keeps a record for every recipe file that has given it, or that it was saved
into. A record has two digests of each part: as the file gave it, and as it was left in the glade.
A part follows the file until the artist changes it.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypedDict, TypeVar

from .biomes import Biome
from .entries import Feature, LayerEntry, free_id

Entry = Feature | LayerEntry
E = TypeVar("E", bound=Entry | Biome)
# Digests of an entry's kind, name, shape and each of its settings.
Parts = dict[str, str]
SHAPE = "(shape)"
_SHAPING = ("splines", "at", "radius", "turn", "size")
# The origin of a recipe that no file holds. Two such recipes cannot be told apart.
_NO_FILE = "none"


class Record(TypedDict):
    id: int
    given: Parts
    left: Parts


@dataclass(frozen=True)
class Held:
    """An entry that the glade has, and its records by the origins of their recipes."""

    entry: Entry
    records: Mapping[str, Record]


@dataclass(frozen=True)
class Outcome:
    """What one of a recipe's entries becomes: `entry`, which is new if `held` is None."""

    given: Entry
    entry: Entry
    held: Held | None = None
    earlier: Record | None = None
    updated: frozenset[str] = frozenset()

    def records(self, origin: str, result: Entry) -> dict[str, Record]:
        """The records to keep, once the glade holds `result`."""
        left = parts_of(result)
        if self.earlier:
            left |= {k: v for k, v in self.earlier["left"].items() if k not in self.updated}
        record = Record(id=self.given.id, given=parts_of(self.given), left=left)
        return {**(self.held.records if self.held else {}), origin or _NO_FILE: record}


def short_digest(value: object) -> str:
    return hashlib.sha1(ascii(value).encode(), usedforsecurity=False).hexdigest()[:10]


def parts_of(entry: Entry | Biome) -> Parts:
    if isinstance(entry, Feature):
        shape = tuple(getattr(entry, key) for key in _SHAPING)
        values = asdict(entry.settings) | {"kind": entry.kind, "name": entry.name, SHAPE: shape}
    else:
        values = {key: value for key, value in asdict(entry).items() if key != "id"}
    return {key: short_digest(value) if value != "" else "" for key, value in values.items()}


def merge(entries: Sequence[Entry], held: Sequence[Held], origin: str) -> list[Outcome]:
    """An outcome for each entry. Whatever else the glade holds stays as it is."""
    pairs = _paired(entries, held, origin)
    taken = {each.entry.id for each in held}
    # An entry that names its id has the first claim to it.
    claims = {entry.id for at, entry in enumerate(entries) if at not in pairs} - taken - {0}
    taken |= claims
    outcomes = []
    for index, entry in enumerate(entries):
        if index in pairs:
            outcomes.append(_updated(entry, *pairs[index]))
            continue
        number = entry.id if entry.id in claims else free_id(_basis(entry), taken)
        claims.discard(number)
        taken.add(number)
        outcomes.append(Outcome(entry, replace(entry, id=number)))
    return outcomes


def _basis(entry: Entry) -> object:
    if isinstance(entry, Feature):
        return entry.kind, entry.name or entry.at or [spline.points for spline in entry.splines]
    return entry.name or entry.asset


def _paired(
    entries: Sequence[Entry], held: Sequence[Held], origin: str
) -> dict[int, tuple[Held, Record]]:
    """What each entry became in the glade before, and its record, by the entry's index."""
    wanted = {at: _record_of(entry) for at, entry in enumerate(entries)}
    pairs: dict[int, tuple[Held, Record]] = {}
    used: set[int] = set()

    def pair(records: Iterable[tuple[int, Record]], key: Callable[[Record], Hashable]) -> None:
        waiting = defaultdict(list)
        for at, record in records:
            waiting[key(record)].append((at, record))
        waiting.pop(None, None)
        for index, record in [*wanted.items()]:
            free = (each for each in waiting.get(key(record), ()) if each[0] not in used)
            if found := next(free, None):
                pairs[index] = held[found[0]], found[1]
                used.add(found[0])
                del wanted[index]

    own = [(at, each.records[origin]) for at, each in enumerate(held) if origin in each.records]
    pair(own, lambda record: _with_kind(record, record["id"]))
    pair(own, _content)
    pair(((at, r) for at, each in enumerate(held) for r in each.records.values()), _content)
    pair(((at, _record_of(each.entry)) for at, each in enumerate(held)), _content)
    for part in ("name", SHAPE, "asset"):
        pair(own, lambda record, part=part: _with_kind(record, record["given"].get(part)))
    pair(own, lambda record: _with_kind(record, (record["id"], record["given"]["name"])))
    return pairs


def _record_of(entry: Entry) -> Record:
    parts = parts_of(entry)
    return Record(id=entry.id, given=parts, left=parts)


def _with_kind(record: Record, mark: Hashable) -> Hashable:
    return (record["given"].get("kind"), mark) if mark else None


def _content(record: Record) -> Hashable:
    """What makes two entries the same: a feature is so under any name, but a layer is not."""
    parts = record["given"]
    return frozenset((k, v) for k, v in parts.items() if k != "name" or SHAPE not in parts)


def _updated(given: Entry, held: Held, earlier: Record) -> Outcome:
    now, entry = parts_of(held.entry), held.entry
    updated = frozenset(
        key
        for key, digest in parts_of(given).items()
        if digest
        and digest != earlier["given"].get(key)
        and now[key] == earlier["left"].get(key, now[key])
    )
    return Outcome(given, with_parts(entry, given, updated), held, earlier, updated)


def with_parts(entry: E, given: E, keys: Collection[str]) -> E:
    """An entry with these parts as another has them."""
    if not (isinstance(entry, Feature) and isinstance(given, Feature)):
        return replace(entry, **{key: getattr(given, key) for key in keys})
    values = {key: value for key, value in asdict(given.settings).items() if key in keys}
    own = ["name"] * ("name" in keys) + [*_SHAPING] * (SHAPE in keys)
    changes = {key: getattr(given, key) for key in own}
    return replace(entry, settings=replace(entry.settings, **values), **changes)
