"""The copies that have been taken out of a layer for good, which it keeps by their ids."""

import re

import numpy as np

from ...errors import InputError
from ...geometry.maths import Array
from .settings import MOST_PICKED, Layer

# The attribute of a layer's points that holds each copy's id: 32 bits, stored as signed.
COPY_ID = "copy_id"


def picked_ids(layer: Layer) -> Array:
    words = layer.picked.split()
    if faulty := next((word for word in words if not re.fullmatch("[0-9a-f]{8}", word)), None):
        raise InputError(
            f"The layer {layer.name!r}, picked: {faulty[:20]!r} is no copy's id. "
            "Leave this key as Glade wrote it, or take it out to bring the copies back."
        )
    return np.array([int(word, 16) for word in words], np.uint32)


def with_picked(layer: Layer, copy_id: int) -> str:
    """The value of `picked` that also hides this copy."""
    ids = {*picked_ids(layer).tolist(), copy_id % 2**32}
    if len(ids) > MOST_PICKED:
        raise InputError(f"{MOST_PICKED:,} copies of {layer.name!r} are picked, which is the most.")
    return " ".join(f"{each:08x}" for each in sorted(ids))
