"""How a setting is declared, and which values it takes."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

Range = tuple[float, float]
Value = bool | int | float | str | Range
Kind = Literal["switch", "integer", "number", "choice", "swatch", "file", "text", "range"]
Unit = Literal["", "m", "s", "h", "degrees", "W", "rpm"]
V = TypeVar("V", bool, int, float, str, Range)

LONGEST_TEXT = 255
_UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Setting:
    """All that the panel, the recipe check and the reference page know about one setting."""

    default: Value
    label: str
    tooltip: str
    limits: tuple[float, float]
    unit: Unit
    choices: Mapping[str, str]
    live: bool
    advanced: bool
    panel: str
    formerly: Value
    is_text: bool = False
    wraps: bool = False

    @property
    def kind(self) -> Kind:
        match self.default:
            case bool():
                return "switch"
            case int():
                return "integer"
            case float():
                return "number"
            case tuple():
                return "range"
            case str() if self.is_text:
                return "text"
            case str():
                return "choice" if self.choices else "swatch" if self.default else "file"

    @property
    def allowed(self) -> str:
        """The values this setting takes, in words."""
        low, high = self.limits
        match self.kind:
            case "switch":
                return "true or false"
            case "integer":
                return f"a whole number from {low:,} to {high:,}"
            case "number":
                return f"a number from {low:g} to {high:g} {self.unit}".strip()
            case "choice":
                return "one of " + ", ".join(map(json.dumps, self.choices))
            case "swatch":
                return 'an sRGB colour such as "#9fd05a"'
            case "file":
                return "a path, in single quotes if it has backslashes, or empty for none"
            case "text":
                return (
                    f"one line of text in quotes, of up to {max(high, LONGEST_TEXT):,} characters"
                )
            case "range":
                ends = "[from, to]" if self.wraps else "[low, high]"
                return f"{ends}, each from {low:g} to {high:g} {self.unit}".strip()

    def wrapped(self, value: float) -> float:
        """For a setting that wraps, the same value within its limits."""
        low, high = self.limits
        return value if low <= value <= high else low + (value - low) % (high - low)

    def accept(self, value: object) -> Value | None:
        """`value` in this setting's own type and spelling, or None if it is not allowed."""
        low, high = self.limits
        match self.kind, value:
            case "switch", bool():
                return value
            case _, bool():
                return None
            case "integer", int() | float() if low <= value <= high and value == int(value):
                return int(value)
            case "number", int() | float() if low <= value <= high:
                return float(value)
            case "choice", str() if value.lower() in self.choices:
                return value.lower()
            case "swatch", str() if re.fullmatch("#[0-9a-fA-F]{6}", value):
                return value.lower()
            case "file", str() if not _UNPRINTABLE.search(value):
                return value
            case "text", str() if value == as_text(value, int(max(high, LONGEST_TEXT))):
                return value
            case "range", [bool(), _] | [_, bool()]:
                return None
            case "range", [int() | float() as first, int() | float() as last]:
                is_within = low <= first <= high and low <= last <= high
                is_allowed = is_within and (self.wraps or first <= last)
                return (float(first), float(last)) if is_allowed else None
            case _:
                return None


def as_text(name: str, longest: int = LONGEST_TEXT) -> str:
    """The nearest that a text setting can hold."""
    return _UNPRINTABLE.sub(" ", name)[:longest]


def channels_of(swatch: str) -> list[float]:
    """A swatch's red, green and blue in sRGB, from 0 to 1."""
    return [byte / 255 for byte in bytes.fromhex(swatch[1:])]


def swatch_of(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * min(1, max(0, channel))) for channel in channels).hex()


def setting(
    default: V,
    label: str,
    tooltip: str,
    limits: tuple[float, float] = (0, 1),
    *,
    unit: Unit = "",
    choices: Mapping[str, str] | None = None,
    live: bool = False,
    advanced: bool = False,
    panel: str = "",
    formerly: V | None = None,
    text: bool = False,
    wraps: bool = False,
) -> V:
    """Declare a dataclass field as a setting. Its kind follows from the type of `default`.

    `choices` maps each allowed word to its tooltip. Any other string is `text`, or else a colour,
    or if its default is empty, the path of a file. A pair of numbers is a range.
    A text may have LONGEST_TEXT characters, or as many as its upper limit.
    A `live` setting can be keyframed and rebuilds nothing. The panel folds `advanced` ones away.
    One that `wraps` may be keyed past its limits, which are one and the same value.
    A range that wraps goes round a circle, so its first number may be the larger.
    One that names a `panel` is drawn there, and not with its section.
    A glade that was saved before the setting existed has the value `formerly`, or else the default.
    """
    earlier = default if formerly is None else formerly
    declared = Setting(
        *(default, label, tooltip, limits, unit, choices or {}, live, advanced, panel, earlier),
        is_text=text,
        wraps=wraps,
    )
    return dataclasses.field(default=default, metadata={"setting": declared})


@cache
def settings_of(section: type[Any]) -> dict[str, Setting]:
    """The settings that a dataclass declares, by key."""
    fields = dataclasses.fields(section)
    return {field.name: field.metadata["setting"] for field in fields if field.metadata}
