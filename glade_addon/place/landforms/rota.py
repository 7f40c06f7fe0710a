"""Choices that the seeds take in turn, so that those on one page of Variations all differ."""

from collections.abc import Sequence
from typing import TypeVar

Choice = TypeVar("Choice")


def in_turn(seed: int, choices: Sequence[Choice]) -> Choice:
    """A seed's choice, which for seed 1 is the first.

    Lists whose lengths share no factor give each pairing before any repeats.
    """
    return choices[(seed - 1) % len(choices)]
