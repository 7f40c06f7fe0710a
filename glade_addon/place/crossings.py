"""What appears where two features meet, by a rule for that pair of kinds."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ..errors import InputError
from .footprints import COMPOSED, Footprint
from .ground import Ground

AUTO, NONE = "auto", "none"
_CHOICE = re.compile(r"(\w+ \d+\.\d+): *(\w+)")


@dataclass(frozen=True)
class Stretch:
    """A part of a course: one of its lines, from `start` to `end` metres along it."""

    line: int
    start: float
    end: float


@dataclass(frozen=True)
class Crossing:
    """A stretch of one feature where a rule says that something appears, such as a bridge.

    It is the `number`th such stretch of its `owner`, and `other` is what it meets.
    """

    rule: str
    owner: Footprint
    other: Footprint | None
    stretch: Stretch
    number: int = 1
    style: str = AUTO

    @property
    def name(self) -> str:
        """This crossing's name in the owner's setting `styles`, such as "bridge 7.1"."""
        return f"{self.rule} {(self.other or self.owner).id}.{self.number}"


# Given the owner, the feature that it meets or None, and the ground: where the rule applies.
Finding = Callable[[Footprint, Footprint | None, Ground], list[Stretch]]


@dataclass(frozen=True)
class Rule:
    owners: Collection[str]
    others: Collection[str | None]
    styles: Mapping[str, str]
    find: Finding


RULES: dict[str, Rule] = {}


def crossing_rule(
    name: str, owners: Collection[str], others: Collection[str | None], styles: Mapping[str, str]
) -> Callable[[Finding], Finding]:
    """Declare where something appears as a feature of the `owners` kinds meets one of `others`.

    None among `others` asks about the owner alone, as for a steep climb. `styles` gives a tooltip
    for each look that the artist can choose, besides "auto" and "none".
    """

    def declare(find: Finding) -> Finding:
        usual = {AUTO: "Whichever suits the place"}, {NONE: "Nothing appears here"}
        RULES[name] = Rule(owners, others, {**usual[0], **styles, **usual[1]}, find)
        return find

    return declare


def crossings_of(owner: Footprint, ground: Ground) -> list[Crossing]:
    """All the crossings that a feature owns, those whose style is "none" too."""
    return [
        c for other in (None, *ground.neighbours(owner)) for c in _between(owner, other, ground)
    ]


def _between(owner: Footprint, other: Footprint | None, ground: Ground) -> Iterator[Crossing]:
    """The crossings that a feature owns with one other, or with None, by itself."""
    # The composer's own features keep clear of one another, and never had any.
    if owner.id == COMPOSED and (other is None or other.id == COMPOSED):
        return
    chosen = chosen_styles(getattr(owner.settings, "styles", ""))
    for name, rule in RULES.items():
        if owner.kind in rule.owners and (other and other.kind) in rule.others:
            for number, stretch in enumerate(rule.find(owner, other, ground), 1):
                found = Crossing(name, owner, other, stretch, number)
                yield replace(found, style=chosen.get(found.name, AUTO))


def chosen_styles(text: str) -> dict[str, str]:
    """By a crossing's name, the style that a text such as "bridge 7.1: arch" gives it."""
    chosen = {}
    for entry in filter(None, (part.strip().lower() for part in text.split(","))):
        found = _CHOICE.fullmatch(entry)
        if not found or not (rule := RULES.get(found[1].split()[0])):
            raise InputError(
                f'styles: {entry!r} must be like "bridge 7.1: arch", for one of {", ".join(RULES)}.'
            )
        if found[2] not in rule.styles:
            raise InputError(f"styles: {entry!r} must end in one of {', '.join(rule.styles)}.")
        chosen[found[1]] = found[2]
    return chosen


def with_style(text: str, name: str, style: str) -> str:
    """The text of `styles` with one crossing's style changed."""
    chosen = chosen_styles(text) | {name: style}
    return ", ".join(f"{each}: {look}" for each, look in chosen.items() if look != AUTO)
