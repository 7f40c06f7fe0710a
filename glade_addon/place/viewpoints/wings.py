"""Where a near tree can close one side of a picture, as a stage's wing does."""

from collections.abc import Callable, Sequence

import numpy as np

from ...geometry.maths import Array, distance, polar
from .clearance import glances, in_the_way
from .scenery import HALF_SENSOR, Scenery, View

# Metres ahead of the eye, the best first.
_DEPTHS = (11.0, 14.0, 8.5, 18.0)
# Places across the picture, whose edge is at 1.
_ACROSS = (0.82, 0.95, 1.15, 1.4)


def wing_points(
    scenery: Scenery, views: Sequence[View], sizes: Array, is_free: Callable[[Array], Array]
) -> dict[int, Array]:
    """By the index of each view that has room for one, the 2D point of a tree in no view's way.

    `sizes` are the tree's last four columns of `Scenery.bodies`.
    """
    found: dict[int, Array] = {}
    depths, across = (each.ravel() for each in np.meshgrid(_DEPTHS, _ACROSS))
    kept = [
        *views,
        *(g for view in views for g in glances(view, scenery.subjects, scenery.surface)),
    ]
    for index, view in enumerate(views):
        eye, (ahead, left) = np.array(view.eye[:2]), polar(view.bearing + np.array([0, np.pi / 2]))
        side = -np.sign((view.subject.at - eye) @ left) * left * HALF_SENSOR / view.lens
        points = eye + depths[:, None] * (ahead + across[:, None] * side)
        bodies = np.c_[points, scenery.surface(points), np.tile(sizes, (len(points), 1))]
        is_fit = is_free(points) & ~np.any([in_the_way(each, bodies) for each in kept], axis=0)
        # A crown that stayed below the eye would be a blot in the corner, and no frame.
        is_fit &= bodies[:, 2] + 0.6 * sizes[3] > view.eye[2]
        is_fit &= distance(points, view.subject.at) > view.subject.radius + sizes[1]
        for x, y, *_ in (*found.values(), *scenery.tall_bodies):
            is_fit &= distance(points, (x, y)) > sizes[1] + 3
        if is_fit.any():
            found[index] = points[is_fit.argmax()]
    return found
