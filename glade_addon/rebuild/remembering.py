"""Keeps the last result of each costly stage. Every stroke and most sliders need it again."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# By stage, its last inputs and result.
_last: dict[str, tuple[object, Any]] = {}


def remembered(stage: str, inputs: object, work: Callable[[], T]) -> T:
    if stage not in _last or _last[stage][0] != inputs:
        _last[stage] = inputs, work()
    return _last[stage][1]
