"""Parses the values of options. Each error names the option and says what it takes."""

import re
from collections.abc import Collection

from ..errors import InputError
from ..recipe import SETTINGS
from ..recipe.model import suggestion
from .farm.job import MOST_TASKS

LAST_FRAME = 1_048_574  # Blender's own limit.
MOST_SEEDS = 1000
SMALLEST_SIDE, LARGEST_SIDE = 4, 16_384

# Python refuses to convert thousands of digits, and any limit here has fewer than twenty.
_NUMBER = r"\s*([0-9]{1,20})\s*"
_LAST_SEED = int(SETTINGS["seed"].limits[1])


def parse_frames(text: str) -> list[int]:
    allowed = f"all, or frames from 0 to {LAST_FRAME:,} such as 1,10-20"
    return _number_list("--frames", text, LAST_FRAME, LAST_FRAME + 1, allowed)


def parse_seeds(text: str) -> list[int]:
    allowed = f"at most {MOST_SEEDS:,} seeds from 0 to {_LAST_SEED:,}, such as 1-50 or 3,7"
    return _number_list("--seeds", text, _LAST_SEED, MOST_SEEDS, allowed)


def parse_seed(text: str) -> int:
    found = re.fullmatch(_NUMBER, text)
    if not found or int(found[1]) > _LAST_SEED:
        raise _refusal("--seed", text, SETTINGS["seed"].allowed)
    return int(found[1])


def parse_tasks(text: str) -> int:
    found = re.fullmatch(_NUMBER, text)
    if not found or not 1 <= int(found[1]) <= MOST_TASKS:
        raise _refusal("--tasks", text, f"a number from 1 to {MOST_TASKS:,}")
    return int(found[1])


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(f"{_NUMBER}[xX×]{_NUMBER}", text)
    if not found or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in found.groups()):
        allowed = f"a width and a height from {SMALLEST_SIDE} to {LARGEST_SIDE:,}, such as 1280x720"
        raise _refusal("--size", text, allowed)
    return int(found[1]), int(found[2])


def parse_choice(option: str, text: str, choices: Collection[str]) -> str:
    word = text.strip().lower()
    if word not in choices:
        raise _refusal(option, text, f"one of {', '.join(choices)}", suggestion(word, choices))
    return word


def _number_list(option: str, text: str, largest: int, most: int, allowed: str) -> list[int]:
    """Numbers and rising ranges between commas, as a sorted list without repeats."""
    numbers: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(f"{_NUMBER}(?:-{_NUMBER})?", part)
        if not found:
            raise _refusal(option, text, allowed)
        first, last = int(found[1]), int(found[2] or found[1])
        if not first <= last <= min(largest, first + most - 1):
            raise _refusal(option, text, allowed)
        numbers.update(range(first, last + 1))
    if len(numbers) > most:
        raise _refusal(option, text, allowed)
    return sorted(numbers)


def _refusal(option: str, text: str, allowed: str, hint: str = "") -> InputError:
    return InputError(f"{option} is {text!r}, but must be {allowed}.{hint}")
