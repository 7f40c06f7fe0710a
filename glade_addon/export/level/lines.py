"""Paths and routes as polylines."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ...errors import InputError
from ...geometry.curves import flattened
from ...geometry.maths import Array, interpolated, lifted
from ...geometry.space_curves import metres_along
from ...rebuild import tags
from ...rebuild.handle_curves import read_splines
from ...rebuild.handles import resting_matrix
from ...rebuild.route_handles import read_curve, route_handles
from ..runtime import Line
from ..sampling.snapshot import Snapshot
from .owners import feature_name
from .solids import Solids

PATHS, ROUTES = "Paths", "Routes"
# Metres between a path's points, and from its ends to the edge of the land.
_SPACING, _INSET = 0.5, 1.0


def lines_of(snapshot: Snapshot, solids: Solids) -> list[Line]:
    """A curve that a rebuild would refuse has made nothing, so it is left out."""
    found = []
    for handle in snapshot.scene.objects:
        if handle.get(tags.ROLE) == "path" and tags.FEATURE in handle:
            with suppress(InputError):
                splines = read_splines(handle, resting_matrix(snapshot.root, handle), False)
                parts = (part for each in splines for part in _walked(flattened(each), solids))
                key, name = f"path/{handle[tags.FEATURE]}", feature_name(handle)
                for number, points in enumerate(parts, 1):
                    suffix = f"-{number}" * (number > 1)
                    found.append(Line(key + suffix, PATHS, name + suffix, points))
    for handle in route_handles(snapshot.scene):
        with suppress(InputError):
            if (curve := read_curve(snapshot.root, handle)).points:
                found.append(Line(f"route/{handle.name}", ROUTES, handle.name, curve.traced()[0]))
    return found


def _walked(line: Array, solids: Solids) -> Iterator[Array]:
    """Each stretch of a path that is on the land, at the height of what one walks on there."""
    along = metres_along(flat := line[:, :2])
    points = interpolated(np.linspace(0, along[-1], int(along[-1] / _SPACING) + 2), along, flat)
    is_on = solids.is_near(points, -_INSET)
    for rows in np.split(np.arange(len(points)), np.flatnonzero(np.diff(is_on)) + 1):
        if is_on[rows[0]] and len(rows) > 1:
            yield lifted(points[rows], solids.floor(points[rows]))
