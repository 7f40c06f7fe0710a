"""Keeps the sward that Blender holds within a number of plants."""

from collections.abc import Iterator, Sequence
from itertools import count

from ...geometry.maths import Array
from .growing import Bed, Thrift

# A flower has the vertices of about this many blades.
BLADES_FOR_A_FLOWER = 40


def thrift_for(beds: Sequence[tuple[Bed, Array]], most: int) -> Thrift:
    """The least thrift that fits. Each bed comes with its map of the distance from any eye."""
    return next(
        thrift
        for thrift in _ever_thriftier()
        if sum(int(bed.shown(away, thrift).sum()) for bed, away in beds) <= most
    )


def _ever_thriftier() -> Iterator[Thrift]:
    """The distance thins first, and the foreground last. With few steps, most edits change none."""
    yield from (Thrift(reach) for reach in (1, 0.85, 0.72, 0.6))
    yield from (Thrift(0.6, 0.8**step) for step in count(1))
