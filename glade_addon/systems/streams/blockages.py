"""Where land that a stream cannot dig stands in its way."""

import numpy as np

from ...place.footprints import Footprint
from ...place.ground import Ground
from ...place.horizon import NEAR_HORIZON
from .runs import current_of

_MOST_NAMED = 3


def blockage_notice(stream: Footprint, ground: Ground) -> str:
    """Words for the artist, or none if the water is nowhere under the ground."""
    places = []
    for run in current_of(stream).runs:
        cover = ground.heights_at(run.centres) - run.levels
        for lip, foot in run.falls:
            cover[lip : foot + 1] = 0
        cover[np.abs(run.centres).max(axis=1) > _watched(ground)] = 0
        buried = np.flatnonzero(cover > 0.02)
        for group in np.split(buried, np.flatnonzero(np.diff(buried) > 5) + 1) * bool(len(buried)):
            deepest = group[cover[group].argmax()]
            places.append((cover[deepest] + 0.1, *run.centres[deepest].round().astype(int)))
    if not places:
        return ""
    worst = sorted(places, reverse=True)[:_MOST_NAMED]
    named = ", and ".join(f"{depth:.1f} m at x {x}, y {y}" for depth, x, y in worst)
    if ground.covered is not None or ground.drawn:
        cause, cure = "Glade never cuts ground that you made", "Lower it there"
    else:
        cause, cure = "The land is too coarse to dig", "Raise the terrain's Size or Resolution"
    return (
        f"The stream runs underground, and would need to dig {named}. "
        f"{cause}. {cure}, or move the stream."
    )


def _watched(ground: Ground) -> float:
    """How far out a blockage matters. In open country, rivers only run on past the square."""
    is_open = ground.axis[-1] > ground.half_size + 2 * NEAR_HORIZON
    return ground.half_size if is_open else np.inf
