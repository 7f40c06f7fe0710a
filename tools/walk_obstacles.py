"""The built things in which the walker of `tools/walk.py` may not stand."""

import numpy as np

from ..glade_addon.geometry.maths import Array
from ..glade_addon.place.ground import Ground
from ..glade_addon.place.spots import Spot
from ..glade_addon.systems.paths.spans import spans_of


def structures(ground: Ground) -> Array:
    """Rows of x, y and radius, for discs that cover each building, bridge and flight of steps."""
    found = [np.empty((0, 3))]
    for each in ground.footprints:
        if isinstance(each.shape, Spot):
            low, high = each.shape.box
            found.append(np.array([[*(low + high) / 2, (high - low).max() / 2]]))
        elif each.kind == "path":
            for span in spans_of(each, ground):
                # Parapets and rails stand outside the path.
                found.append(np.c_[span.way.at(span.along), span.way.half(span.along) + 0.8])
    return np.vstack(found)
