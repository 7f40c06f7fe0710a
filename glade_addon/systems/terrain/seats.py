"""Keeps trees, landmarks and handles on the ground, wherever the artist has moved them."""

import bpy
import numpy as np

from ...place.footprints import COMPOSED
from ...place.ground import Ground
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.placement import SEATED, glade_matrix, seat, spots, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ...recipe import FEATURE_KINDS
from ..build import Build
from .ground import ground_of

# Metres under its water at which a pond's filled curve lies, hidden but still to be clicked.
SUNK = 0.02


def _seated_spots(build: Build) -> object:
    places = spots(build.root, _seated(build)).round(3)
    return places[np.lexsort(places.T)], [obj.name for obj in _new_handles(build)]


@fact(compared_by=_seated_spots)
def _seated(build: Build) -> list[bpy.types.Object]:
    kinds = (name for name, kind in FEATURE_KINDS.items() if kind.is_filled or kind.form == "spot")
    return [obj for obj in with_roles(build.scene, *SEATED, *kinds) if tags.LENT not in obj]


@step("seats", Stage.SEATING)
def seat_all(build: Build) -> None:
    seated, new = _seated(build), _new_handles(build)
    if not (build.recipe[Terrain].enabled and (seated or new)):
        return
    ground = ground_of(build)
    for handle in new:
        _put_down(build, handle, ground)
    floors = ground.seat(spots(build.root, seated))
    for obj, floor in zip(seated, floors, strict=True):
        if obj[tags.ROLE] == "pond":
            level = ground.levels.get(obj.get(tags.FEATURE, COMPOSED), float(floor[2]))
            floor[2] = level - SUNK * (obj.type == "CURVE")
    seat(build.root, seated, floors)


def _new_handles(build: Build) -> list[bpy.types.Object]:
    unplaced = (obj for obj in build.scene.objects if tags.UNPLACED in obj)
    return [obj for obj in unplaced if obj.mode == "OBJECT" and not obj.library]


def _put_down(build: Build, handle: bpy.types.Object, ground: Ground) -> None:
    """Lay a new handle on the ground. A 3D curve's points are the artist's from then on."""
    del handle[tags.UNPLACED]
    matrix, curve = glade_matrix(build.root, handle), handle.data
    if not isinstance(curve, bpy.types.Curve):
        return
    if curve.dimensions == "2D":
        handle[tags.SEAT] = matrix.translation[:]
        return
    points = [point for each in curve.splines for point in (*each.bezier_points, *each.points)]
    places = np.reshape([(matrix @ point.co.xyz)[:] for point in points], (-1, 3))
    rises = ground.above(places * (1, 1, 0))[:, 2] - places[:, 2]
    for point, rise in zip(points, rises.tolist(), strict=True):
        if isinstance(point, bpy.types.BezierSplinePoint):
            point.handle_left.z += rise
            point.handle_right.z += rise
        point.co[2] += rise
