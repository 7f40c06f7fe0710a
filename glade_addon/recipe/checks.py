"""Checks the keys of one entry of a list. `where` names the entry, as in "my.toml: feature 3"."""

import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from ..errors import InputError
from .declaration import Setting, Value, settings_of
from .model import suggestion

S = TypeVar("S")


def refusal(where: str, key: str, given: object, allowed: str, hint: str = "") -> InputError:
    return InputError(f"{where}, {key}: must be {allowed}, not {reprlib.repr(given)}.{hint}")


def check_keys(where: str, keys: Iterable[str], known: Collection[str], noun: str) -> None:
    for key in keys:
        if key in ("preset", "seed", "format"):
            raise InputError(f"{where}, {key}: move this line above the first that starts with [.")
        if key not in known:
            raise InputError(
                f"{where}, {key[:60]}: unknown key.{suggestion(key, known)} "
                f"A {noun} has {', '.join(known)}."
            )


def checked_value(where: str, key: str, given: object, declared: Setting) -> Value:
    value = declared.accept(given)
    if value is None:
        hint = suggestion(given, declared.choices) if isinstance(given, str) else ""
        raise refusal(where, key, given, declared.allowed, hint)
    return value


def checked_settings(where: str, declared: type[S], table: Mapping[str, object]) -> S:
    """The dataclass, with those of its settings that `table` names. The rest have defaults."""
    named = ((key, each) for key, each in settings_of(declared).items() if key in table)
    return declared(**{key: checked_value(where, key, table[key], each) for key, each in named})
