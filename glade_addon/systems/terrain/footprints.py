"""Every feature on the map: those that the composer planned, and those that the artist drew.

A composed feature counts as drawn once the artist has changed its shape.
"""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import bpy
import numpy as np

from ...errors import InputError
from ...geometry.curves import Spline, flattened, rounded
from ...geometry.maths import Array, turns
from ...place.crossings import chosen_styles
from ...place.footprints import COMPOSED, Course, Footprint, Outline
from ...place.kinds import TREELESS, is_clear_of
from ...place.spots import Spot, aimed
from ...rebuild import tags
from ...rebuild.feet import frame_of
from ...rebuild.handle_curves import read_splines
from ...rebuild.handle_spots import Stance
from ...rebuild.handles import Drawn, read_handles, read_settings, resting_matrix
from ...rebuild.ledger import is_edited
from ...rebuild.reads import Stage, fact, shared
from ...recipe import FEATURE_KINDS, Feature, settings_of
from ...recipe.lists import MOST_FEATURES
from ..build import Build
from ..paths.settings import PathFeature
from ..water.settings import PondFeature
from .composition import composition_of

FOLDER = "Features"
# On the root of a glade from 0.1.0, where deleting the pond's water left its basin.
DRY_POND = "glade_dry_pond"
OUTLINE_POINTS = 96
_UNSTRETCHED = [[1.0, 0.0], [0.0, 1.0]]


def composed_footprints(build: Build) -> list[Footprint]:
    """The features that are just as the composer planned them."""
    composition, found = composition_of(build), []
    if composition.has_pond and _pond_stretch(build) == _UNSTRETCHED:
        found.append(Footprint(COMPOSED, "pond", PondFeature(), composition.pond))
    if composition.path_width and _path_edit(build) is None:
        found.append(_path(build, (composition.path,)))
    return found


@shared
def drawn_footprints(build: Build) -> list[Footprint]:
    """The artist's features, and the composed ones that they have reshaped."""
    composition = composition_of(build)
    found = [*handle_footprints(build)]
    if composition.has_pond and (stretch := _pond_stretch(build)) not in (None, _UNSTRETCHED):
        pond = composition.pond
        ring = pond.centre + (pond.edge(turns(OUTLINE_POINTS)) - pond.centre) @ np.transpose(
            stretch
        )
        found.append(Footprint(COMPOSED, "pond", PondFeature(), Outline.through([ring])))
    if composition.path_width and (splines := _path_edit(build)):
        found.append(_path(build, splines))
    if any(isinstance(each.shape, Spot) for each in found):
        return aimed(found, composed_footprints(build))
    return found


def footprints_of(build: Build, kind: str) -> list[Footprint]:
    """All the features of one kind."""
    return [f for f in (*composed_footprints(build), *drawn_footprints(build)) if f.kind == kind]


def is_clear_of_drawn(
    build: Build, points: Array, margin: float | Array, masks: Sequence[str] = TREELESS
) -> Array:
    """Whether each 2D point is more than `margin` from all drawn features with these masks."""
    return is_clear_of(drawn_footprints(build), points, margin, masks)


def composed_path_settings(build: Build) -> PathFeature:
    """The settings of the composer's path, which lies on the land as it finds it."""
    narrowest = settings_of(PathFeature)["width"].limits[0]
    width = max(composition_of(build).path_width, narrowest)
    return PathFeature(width, levelling=0.0, styles=_path_styles(build))


@fact(Stage.START)
def _path_styles(build: Build) -> str:
    """The one setting on the composed path's handle that is the artist's."""
    handle = build.ledger.blocks.get(("objects", "path"))
    if not handle or tags.FEATURE not in handle:
        return ""
    styles = read_settings(handle)[1].styles
    try:
        chosen_styles(styles)
    except InputError as error:
        raise InputError(f"The feature {handle.name!r}, {error}") from None
    return styles


def mark_as_composed(handle: bpy.types.Object, settings: Any) -> None:
    """Give a composed handle all that a duplicate of it needs to be a feature of its own."""
    handle[tags.FEATURE], handle[tags.FEATURE_SETTINGS] = COMPOSED, asdict(settings)


def _drawn_digests(build: Build) -> list[str]:
    return [each.digest for each in handle_footprints(build)]


@fact(Stage.START, compared_by=_drawn_digests)
def handle_footprints(build: Build) -> list[Footprint]:
    found = read_handles(build.scene, build.root)
    return [_footprint(each) for each in found if not each.is_empty]


def footprint_of(feature: Feature) -> Footprint:
    """The footprint that a recipe's feature will have, once it has a handle."""
    if FEATURE_KINDS[feature.kind].form == "spot":
        stance = Stance(feature.at, feature.turn, feature.size)
        return _footprint(Drawn(feature.id, feature.kind, feature.settings, (), stance))
    return _footprint(Drawn(feature.id, feature.kind, feature.settings, feature.outlined()))


@lru_cache(2 * MOST_FEATURES)  # Every handle is read at every rebuild, and few have changed.
def _footprint(drawn: Drawn) -> Footprint:
    try:
        chosen_styles(getattr(drawn.settings, "styles", ""))
    except InputError as error:
        raise InputError(f"The {drawn.kind} with the id {drawn.id}, {error}") from None
    if stance := drawn.stance:
        shape = Spot(stance.at, float(np.radians(stance.turn)), stance.size)
    elif drawn.closed:
        shape = Outline.through(drawn.lines)
    else:
        shape = Course.along(drawn.lines, getattr(drawn.settings, "width", 0))
    return Footprint(drawn.id, drawn.kind, drawn.settings, shape)


def _path(build: Build, splines: tuple[Spline, ...]) -> Footprint:
    course = _course(splines, composition_of(build).path_width)
    return Footprint(COMPOSED, "path", composed_path_settings(build), course)


@lru_cache(2)
def _course(splines: tuple[Spline, ...], width: float) -> Course:
    return Course.along([flattened(spline) for spline in splines], width)


@fact(Stage.START)
def _path_edit(build: Build) -> tuple[Spline, ...] | None:
    """The composed path as the artist has left it, or None if they have not touched it."""
    handle = build.ledger.blocks.get(("objects", "path"))
    if not handle:
        return () if build.ledger.was_deleted("path") else None
    matrix, curve = resting_matrix(build.root, handle), handle.data
    splines = read_splines(handle, matrix, False)
    if tags.ID not in curve or is_edited(curve, "spline") or any(s.radii for s in splines):
        return splines
    rows = np.array(matrix)[:2]
    if np.allclose(rows, np.eye(4)[:2], atol=1e-5):
        return None
    # The curve is still Glade's, and this rebuild may be about to write it anew.
    planned, turn = composition_of(build).path, rows[:, :2].T
    handles = (planned.handle_offsets().reshape(-1, 2) @ turn).reshape(-1, 4)
    return (Spline(rounded(planned.points @ turn + rows[:, 3]), handles=rounded(handles)),)


@fact(Stage.START)
def _pond_stretch(build: Build) -> list[list[float]] | None:
    """The 2×2 matrix by which the composed pond is scaled and turned, or None if it is gone."""
    handle = build.ledger.blocks.get(("objects", "pond"))
    if not handle:
        is_gone = build.ledger.was_deleted("pond") and DRY_POND not in build.root
        return None if is_gone else _UNSTRETCHED
    stretch = np.array(resting_matrix(build.root, handle))[:2, :2] @ frame_of(handle)
    return (stretch.round(4) + 0.0).tolist() if abs(np.linalg.det(stretch)) > 1e-4 else None
