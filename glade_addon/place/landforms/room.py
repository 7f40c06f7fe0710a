"""Where a composer finds room for a site. Released seeds depend on these figures."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.neighbours import in_any_disc
from .composer import Composition

# Metres more that everything keeps from water and from trunks.
_BERTH = 0.14


def has_room(points: Array, composition: Composition, trunks: Array, margin: float) -> Array:
    """Whether each point is clear of the planned path and pond, the trunks and the fairy's home."""
    path, pond = composition.path_clearance(*points.T), composition.pond_clearance(*points.T)
    room = np.minimum(np.minimum(path, pond - _BERTH), outside_home(points, composition))
    return (room > margin) & ~in_any_disc(points, trunks, _BERTH)


def outside_home(points: Array, composition: Composition) -> Array:
    """Metres from the foot of the fairy's home, which its cap overhangs."""
    home = composition.home
    return home.clearance(points) + 0.3 * home.radius if home else np.full(len(points), np.inf)
